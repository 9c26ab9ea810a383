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
  director: { hardCap: 30 },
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

/** The plan of a stage that has only single triggers, made straight from its rows. */
function planOfTriggers({ stage, phases, triggers, enemies, director }) {
  return {
    lengthSec: stage[0].durationSec,
    countTimes: director[0]?.unitsPerDensity ?? 1,
    has: { hp: true, speed: false, exp: true, gold: false },
    phases: phases.map((values, row) => ({ row, values })),
    waves: [],
    groups: triggers.map((values, row) => ({
      id: `triggers ${row}`,
      part: 'triggers',
      row,
      role: 'normal',
      countField: 'density',
      values: { ...defaultsOf(waves.inputs.triggers), ...values },
      mix: enemies
        .filter(({ key }) => key === values.enemyType)
        .map((enemy) => ({
          name: enemy.key,
          enemy: { ...defaultsOf(waves.inputs.enemies), ...enemy },
          share: 1,
        })),
    })),
    rates: [],
    mixKeys: [],
    hpKeys: [],
  };
}

export const inputOf = (inputs, params) => ({
  inputs,
  plan: planOfTriggers(inputs),
  params: resolveParams(waves, [params]),
});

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
  const inputs = Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rowsOf(name, rows)]));
  return inputOf(inputs, { avoid: 0, collect: 1, ...params });
}

export const measure = (input, trials, seed) => measureModel(waves, input, trials, seed);

/** A replay's log, as frames and names. */
export function eventsOf(input, trial = 0, seed = 1) {
  const { fps } = input.inputs.director[0];
  const { events } = new TrialRunner(waves, input, seed).replay(trial).logs[0];
  return events.map(({ x, cells }) => [Math.round(x * fps), cells[0]]);
}
