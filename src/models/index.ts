import type { Model } from 'steelyard/model';
import { battle } from './battle';

export const models: readonly Model[] = [battle];
