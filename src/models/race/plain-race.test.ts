import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { raceInput, watchRace } from '../../../tests/support/race';
import { exampleRace } from '../../../tests/support/race-example.js';
import { plainRace } from '../../../tests/support/race-plain.js';
import { TrialRunner } from '../../core/runner/trial-runner';
import { race } from '.';

const whole = (min, max) => fc.integer({ min, max });
// Never round, so that no racer lands exactly on a phase's end, where the last bit would decide.
const between = (min, max) => whole(0, 996).map((step) => min + ((max - min) * (step + Math.SQRT1_2)) / 997);
const list = (fields, minLength, maxLength) =>
  fc.array(fc.record(fields), { minLength, maxLength, size: 'max' });
const stat = between(1, 20);

// The boost curves are straight, as the model's table of a bent one is a little off, and a race magnifies that.
const races = fc
  .record({
    laps: whole(1, 4),
    field: whole(1, 14),
    collisions: fc.boolean(),
    strategy: fc.boolean(),
    types: list(
      {
        group: fc.constantFrom('front', 'rear'),
        alwaysSprints: fc.boolean(),
        ignoresRank: fc.boolean(),
        growsInLongRaces: fc.boolean(),
        spurtNeedsHP: fc.boolean(),
        heldBackLike: fc.constantFrom('', 'A', 'C'),
        spurtStart: fc.oneof(fc.constant(0), between(0, 1)),
        activeRate: between(1, 20),
        inZoneRate: between(0, 5),
        outZoneRate: fc.oneof(fc.constant(0), between(0, 8)),
        targetZone: between(0, 1),
        posTarget: between(0, 1),
        peakBoost: between(0, 0.4),
        exhaustionFloor: between(-0.3, 0),
        earlyBonus: between(0, 0.2),
        formationTarget: between(0, 1),
        slipstreamMult: between(0, 2),
      },
      3,
      3,
    ),
    racers: list(
      {
        type: fc.constantFrom('A', 'B', 'C'),
        speed: stat,
        power: stat,
        brave: stat,
        calm: stat,
        endurance: stat,
        luck: stat,
      },
      1,
      12,
    ),
    settings: fc.record({
      dt: fc.constantFrom(0.05, 0.1),
      maxSeconds: fc.constantFrom(6, 300, 300),
      powerAccelCoeff: fc.constant(0),
      hpSpeedCompress: between(0, 1),
      raceSpeedLerp: between(1, 25),
      hpBase: between(5, 50),
      hpLapReference: whole(1, 3),
      leadPaceTaxRank: whole(0, 3),
      leadPaceTaxRate: between(0, 10),
      positioningLapEnd: between(0, 1),
      formationHoldLapEnd: between(0.5, 2),
      formationGapMax: between(0, 0.2),
      formationGapMin: between(0, 0.1),
      formationCorrectionStrength: between(0, 0.3),
      universalSlipstreamBonus: between(0, 0.1),
      cpMultiplier: between(0.5, 10),
      noiseFactor: between(0.05, 0.5),
      luckCheckInterval: between(0, 3),
      luckCritChance: between(0, 0.03),
      luckCritDuration: between(0, 2),
      luckDodgeChance: between(0, 0.06),
      collisionSettlingTime: between(0, 3),
      collisionRange: between(0, 1.5),
      collisionChance: between(0, 1),
      collisionCooldown: between(0, 3),
      crowdThreshold: whole(1, 5),
      winnerPenaltyDuration: between(0, 0.6),
      loserPenaltyDuration: between(0, 1),
      slingshotDuration: between(0, 1.5),
    }),
  })
  .map(raceInput);

const forRandomRaces = (numRuns, check) =>
  fc.assert(fc.property(races, whole(1, 1000), check), { seed: 20_260_226, numRuns });

test('any race ends as the plain version’s does', () => {
  forRandomRaces(400, (input, seed) => {
    const { finish, race: played } = watchRace(input, 3, seed);
    const plain = plainRace(input, seed)(3);
    expect(finish.map(({ row, x, hp }) => [input.inputs.racers[row].key, x, hp])).toEqual(
      plain.order.map(({ key, x, hp }) => [key, expect.closeTo(x, 6), expect.closeTo(hp, 6)]),
    );
    expect(played.collisions.count).toBe(plain.collisions);
  });
});

test('with the example’s bent curves, most races still end in the same order', () => {
  const input = exampleRace();
  const playPlain = plainRace(input, 1);
  const isSame = (_, trial) => {
    const { order } = playPlain(trial);
    return watchRace(input, trial).finish.every(
      ({ row }, at) => input.inputs.racers[row].key === order[at].key,
    );
  };
  expect(Array.from({ length: 40 }).filter(isSame).length).toBeGreaterThan(30);
});

test('neither tracing nor the races before change a race', () => {
  forRandomRaces(60, (input, seed) => {
    const chunk = { first: 2, count: 2 };
    const used = new TrialRunner(race, input, seed);
    used.play({ first: 0, count: 2 });
    expect(used.replay(7)).toEqual(new TrialRunner(race, input, seed).replay(7));
    expect(used.play(chunk)).toEqual(new TrialRunner(race, input, seed).play(chunk));
  });
});
