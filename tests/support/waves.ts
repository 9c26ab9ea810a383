// Small wave games for tests. Unless a test says otherwise, nobody is hurt and nothing is left to chance.
import { resolveParams } from '../../src/core/binding/field-values';
import { TrialRunner } from '../../src/core/runner/trial-runner';
import { waves } from '../../src/models/waves';
import { defaultsOf, measureModel } from './models';

const PLAIN = {
  phases: { startSec: 0 },
  triggers: { triggerSec: 0, enemyType: 'A', density: 1 },
  enemies: { hp: 1e9, damage: 0 },
  player: { hp: 100, damage: 1 },
};

function rowsOf(input, rows) {
  return rows.map((row, at) => ({
    ...defaultsOf(waves.inputs[input]),
    key: input === 'enemies' ? 'ABCDEFGH'[at] : `#${at + 1}`,
    ...(input === 'phases' && { name: `P${at + 1}` }),
    ...PLAIN[input],
    ...row,
  }));
}

/** A model's input from only the values that matter. Enemies are called A, B, C… */
export function gameOf({ seconds = 10, player = {}, director = {}, params = {}, ...lists } = {}) {
  const tables = {
    stage: [{ durationSec: seconds }],
    player: [player],
    director: [director],
    phases: [{}],
    triggers: [],
    enemies: [{}],
    levels: [],
    ...lists,
  };
  return {
    inputs: Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rowsOf(name, rows)])),
    params: resolveParams(waves, [{ avoid: 0, collect: 1 }, params]),
  };
}

export const measure = (input, trials, seed) => measureModel(waves, input, trials, seed);

/** A replay's log, as frames and names. */
export function eventsOf(input, trial = 0, seed = 1) {
  const { fps } = input.inputs.director[0];
  const { events } = new TrialRunner(waves, input, seed).replay(trial).logs[0];
  return events.map(({ x, cells }) => [Math.round(x * fps), cells[0]]);
}
