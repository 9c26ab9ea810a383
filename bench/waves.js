// The example's standard stage, against the same game played frame by frame.
import { exampleInput } from '../tests/support/waves-example.js';
import { plainGame } from '../tests/support/waves-plain.js';
import { againstPlain, SEED } from './against-plain.js';

export function waves() {
  const { inputs, params } = exampleInput('standard');
  const play = plainGame({ inputs, params: { overflow: 'wait', boostsStack: false, ...params } }, SEED);
  againstPlain({
    name: 'A wave run, against frame by frame',
    atLeast: 10,
    scenario: ['example:waves', 'standard'],
    metric: 'survive',
    tolerance: 0,
    playPlain: (trial) => play(trial).deathFrame === null,
    trials: 100_000,
    plainTrials: 2000,
  });
}
