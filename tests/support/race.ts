// Small races for tests. Unless a test says otherwise, all run at a speed of 2.5, and nothing is left to chance.
import { resolveParams } from '../../src/core/binding/field-values';
import { RandomStream } from '../../src/core/stats/random';
import { race } from '../../src/models/race';
import { Race } from '../../src/models/race/race';
import { defaultsOf } from './models';

const PLAIN = {
  types: { inZoneRate: 1, outZoneRate: 2, activeRate: 5, peakBoost: 0 },
  racers: { type: 'A' },
  settings: {
    hpSpeedCompress: 0,
    raceSpeedLerp: 20,
    lapLength: 10,
    hpBase: 40,
    leadPaceTaxRate: 0,
    formationCorrectionStrength: 0,
    universalSlipstreamBonus: 0,
    noiseFactor: 0,
    luckCritChance: 0,
    luckDodgeChance: 0,
  },
};

/** Types are called A, B, C…, and racers r1, r2, r3… Each has 100 HP, at up to three laps. */
export function raceInput({ types = [{}], racers = [{}], settings = {}, ...params } = {}) {
  const rowsOf = (input, rows, keyAt) =>
    rows.map((row, at) => ({ ...defaultsOf(race.inputs[input]), key: keyAt(at), ...PLAIN[input], ...row }));
  return {
    inputs: {
      types: rowsOf('types', types, (at) => 'ABCDEFGH'[at]),
      racers: rowsOf('racers', racers, (at) => `r${at + 1}`),
      settings: rowsOf('settings', [settings], () => ''),
    },
    params: resolveParams(race, [{ laps: 2, field: racers.length, collisions: false }, params]),
  };
}

/** Plays one race, and keeps every entrant's state at the end of each tick. The first is tick 1. */
export function watchRace({ inputs, params }, trial = 0, seed = 1) {
  const played = new Race(inputs, params, (name) => {
    const stream = new RandomStream(seed, name);
    stream.startTrial(trial);
    return stream;
  });
  const ticks = [];
  played.play({
    burst() {},
    passed() {},
    ticked: () => ticks.push(played.entrants.map((each) => ({ ...each }))),
  });
  return { race: played, ticks, finish: played.passing.at(-1) };
}
