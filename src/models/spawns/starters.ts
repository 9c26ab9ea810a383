// The tables for a project that has no waves yet. Their values are illustrative.
import type { Starter } from 'steelyard/model';

export const starters = {
  triggers: {
    name: 'Spawns',
    rows: [
      { triggerSec: 0, enemyType: 'bat', density: 30, interval: 2 },
      { triggerSec: 60, enemyType: 'bat', density: 60, interval: 1 },
      { triggerSec: 90, enemyType: 'ogre', density: 4, interval: 10 },
    ],
  },
  enemies: {
    name: 'Enemies',
    key: 'name',
    rows: [
      { name: 'bat', hp: 10, exp: 1, gold: 1 },
      { name: 'ogre', hp: 150, exp: 10, gold: 20 },
    ],
  },
} satisfies Record<string, Starter>;
