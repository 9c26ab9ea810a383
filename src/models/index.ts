import type { Model } from 'steelyard/model';
import { battle } from './battle';
import { loot } from './loot';
import { progression } from './progression';
import { race } from './race';
import { spawns } from './spawns';
import { waves } from './waves';

export const models: readonly Model[] = [battle, waves, race, progression, loot, spawns];
