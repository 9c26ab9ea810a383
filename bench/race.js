// The example's four-lap race, against a version with plain objects.
import { exampleRace } from '../tests/support/race-example.js';
import { plainRace } from '../tests/support/race-plain.js';
import { againstPlain, SEED } from './against-plain.js';

export function race() {
  const play = plainRace(exampleRace(), SEED);
  againstPlain({
    name: 'A race, against plain objects',
    atLeast: 5,
    scenario: ['example:race', 'race'],
    metric: 'win.Runner',
    // The model's boost is from a table, which sends a few races another way.
    tolerance: 0.02,
    playPlain: (trial) => play(trial).order[0]?.type === 'Runner',
    trials: 40_000,
    plainTrials: 2000,
  });
}
