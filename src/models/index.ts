import type { Model } from 'steelyard/model';
import { battle } from './battle';
import { race } from './race';
import { waves } from './waves';

export const models: readonly Model[] = [battle, waves, race];
