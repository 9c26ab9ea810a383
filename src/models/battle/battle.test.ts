import { describe, expect, test } from 'vitest';
import { refusalOf, snapshotOf, tableOf } from '../../../tests/support/memory';
import { bindInputs } from '../../core/binding/binding';
import { resolveParams } from '../../core/binding/field-values';
import { TrialRunner } from '../../core/runner/trial-runner';
import { toMeasurements } from '../../core/runner/result';
import { battle } from '.';

const COLUMNS = [
  'id',
  'hp',
  'shield',
  'attackMin',
  'attackMax',
  'cooldown',
  'critChance',
  'dodgeMelee',
  'dodgeRanged',
  'attackType',
];
const PLAIN = {
  hp: 10,
  shield: 0,
  attackMin: 1,
  cooldown: 1,
  critChance: 0,
  dodgeMelee: 0,
  dodgeRanged: 0,
  attackType: 'melee',
};
const HERO = {
  hp: 58,
  shield: 6,
  attackMax: 4,
  cooldown: 2.4,
  critChance: 0.026,
  dodgeMelee: 0.05,
  dodgeRanged: 0.05,
};
const MONSTERS = [
  [11001, 6, 0, 1, 2, 1.6],
  [11002, 6, 0, 1, 3, 1.9],
  [11007, 5, 0, 2, 4, 2.7],
  [14003, 8, 0, 3, 5, 2.1],
  [14014, 11, 0, 2, 7, 2.2],
  [10001, 20, 15, 4, 6, 2.3],
  [10002, 33, 23, 6, 8, 1.9],
].map((values) => Object.fromEntries(values.map((value, at) => [COLUMNS[at], value])));
const NODE = '11001,11002,11007,14003';

function compile(hero, monsters, params) {
  const cells = (unit, at) => {
    const filled = { id: `m${at + 1}`, ...PLAIN, attackMax: unit.attackMin ?? 1, ...unit };
    return COLUMNS.map((name) => filled[name]);
  };
  const tables = [
    tableOf('Heroes', [COLUMNS, cells({ id: 'h', ...hero })]),
    tableOf('Monsters', [COLUMNS, ...monsters.map(cells)], [0], 2),
  ];
  const fields = Object.fromEntries(COLUMNS.slice(1).map((name) => [name, name]));
  const everyMonster = { monsters: tables[1].rows.map((row) => row.cells[0]).join() };
  const input = bindInputs(
    snapshotOf(...tables),
    battle,
    { hero: { table: 'Heroes', fields }, monster: { table: 'Monsters', fields } },
    resolveParams(battle, [everyMonster, params]),
  );
  return new TrialRunner(battle, input, 1);
}

function fight(hero, monsters, params = {}, trials = 1) {
  const player = compile(hero, monsters, params);
  const result = toMeasurements(
    { ...player.simulation, declared: player.declared },
    player.play({ first: 0, count: trials }),
    [],
    [],
  );
  const metrics = Object.fromEntries(result.metrics.map((metric) => [metric.name, metric]));
  const means = Object.fromEntries(result.metrics.map(({ name, mean }) => [name, mean.value]));
  return { ...means, metrics, result, blows: (trial = 0) => player.replay(trial).logs[0].events };
}

const expectShare = (found, exact, trials) =>
  expect(Math.abs(found - exact)).toBeLessThanOrEqual(
    4 * Math.sqrt((exact * (1 - exact)) / trials) + 1 / trials,
  );

describe('against exact values from a Markov chain', () => {
  const TRIALS = 400_000;

  // Monsters, guard; win; time to clear and its deviation; HP left and its deviation; p50 and p90 of the time.
  test.each([
    ['11001', 0, 1.0, 6.67528, 1.814, 59.13267, 2.076, 7.2, 9.6],
    ['11001', 1, 1.0, 6.67528, 1.814, 61.56634, 1.038, 7.2, 9.6],
    ['14014', 0, 0.999999994003, 11.42105, 2.385, 43.65625, 5.985, 12.0, 14.4],
    ['14014', 1, 1, 11.42105, 2.385, 53.82813, 2.992, 12.0, 14.4],
    ['10001', 0, 0.339862713327, 30.57751, 2.665, 6.48343, 4.672, 31.2, 33.6],
    ['10001', 1, 0.999999669457, 34.21592, 4.125, 30.14049, 4.812, 33.6, 38.4],
    ['10002', 0, 2.11236109841e-12, 36.14254, 2.218, 2.898944, 2.19, 36.0, 38.4],
    ['10002', 1, 0.00100233904906, 42.52451, 2.67, 2.520064, 2.126, 43.2, 45.6],
    ['11001,11002,11007,14003', 0, 0.0389917737123, 21.98858, 1.901, 4.53359, 3.626, 21.6, 24.0],
    ['11001,11002,11007,14003', 1, 0.997199354318, 27.71292, 3.583, 21.93087, 6.158, 26.4, 31.2],
  ])('%s with guard %i', (monsters, guard, win, seconds, secondsSd, left, leftSd, p50, p90) => {
    const found = fight(HERO, MONSTERS, { monsters, guard }, TRIALS);
    const { count: wins, distribution } = found.metrics.clearSeconds;
    expectShare(found.win, win, TRIALS);
    if (win < 1e-9)
      return expect([found.clearSeconds, found.metrics.win.mean.high > 0]).toEqual([null, true]);
    expect(Math.abs(found.clearSeconds - seconds)).toBeLessThan((4 * secondsSd) / Math.sqrt(wins));
    expect(Math.abs(found.hpLeft - left)).toBeLessThan((4 * leftSd) / Math.sqrt(wins));
    expect(Math.abs(distribution.percentiles.p50.value - p50)).toBeLessThan(2.401);
    expect(Math.abs(distribution.percentiles.p90.value - p90)).toBeLessThan(2.401);
  });

  test.each([
    [{ monsters: NODE, firstHit: 'immediate' }, 0.0543, 19.712],
    [{ monsters: NODE, ties: 'monsters' }, 0.0297, 21.818],
    [{ monsters: NODE, guard: 0.5 }, 0.5395],
    [{ monsters: '10001', guard: 0.5 }, 0.9286],
  ])('another reading of the rules: %j', (params, win, seconds) => {
    const found = fight(HERO, MONSTERS, params, TRIALS);
    expectShare(found.win, win, TRIALS);
    if (seconds) expect(found.clearSeconds).toBeCloseTo(seconds, 1);
  });

  test('the paper method says that boss 10001 is never beaten unguarded', () => {
    const { metrics } = fight(HERO, MONSTERS, { monsters: '10001' });
    const seconds = 35 / ((2.5 * 1.013) / 2.4);
    expect([metrics.win.estimate, metrics.clearSeconds.estimate, metrics.hpLeft.estimate]).toEqual([
      0,
      expect.closeTo(seconds, 9),
      expect.closeTo(64 - (5 / 2.3) * seconds, 9),
    ]);
  });
});

describe('each rule, worked out on paper', () => {
  test('timers meet exactly, though 0.1 × 3 is not 0.3 in binary', () => {
    const duel = (ties) => fight({ hp: 1, cooldown: 0.1 }, [{ hp: 3, cooldown: 0.3 }], { ties });
    expect([duel('hero').win, duel('hero').clearSeconds, duel('monsters').win]).toEqual([1, 0.3, 0]);
  });

  test('overkill is lost, and a new target does not delay the hero', () => {
    expect(fight({ hp: 99, attackMin: 5 }, [{ hp: 6 }, { hp: 4 }])).toMatchObject({
      clearSeconds: 3,
      hpLeft: 99 - 1 - 2,
    });
  });

  test('a long fight stays on time after its first monster has died', () => {
    const { clearSeconds, hpLeft } = fight(
      { hp: 9000 },
      [
        { hp: 100, cooldown: 0.3 },
        { hp: 400, cooldown: 0.7 },
      ],
      {},
      2,
    );
    expect([clearSeconds, hpLeft]).toEqual([500, 9000 - 333 - 714]);
  });

  test('ten blows of 0.1 finish 1 HP', () => {
    expect(fight({ hp: 99, attackMin: 0.1 }, [{ hp: 1 }]).clearSeconds).toBe(10);
  });

  test('a guard with a cooldown of 2 s catches the hits at 1, 3 and 5 s', () => {
    const { hpLeft } = fight({ hp: 100 }, [{ hp: 7, attackMin: 10 }], {
      guard: 1,
      guardReduction: 0.8,
      guardCooldown: 2,
    });
    expect(hpLeft).toBeCloseTo(100 - 3 * 2 - 3 * 10, 9);
  });

  test('melee and ranged dodge each apply to their own attackers', () => {
    const against = (attackType) => fight({ hp: 20, dodgeRanged: 1 }, [{ attackType }]).hpLeft;
    expect([against('Normal_Range'), against('Normal_Melee')]).toEqual([20, 11]);
  });

  test.each([
    ['listed', ['m1', 'm2', 'm3']],
    ['weakest', ['m2', 'm3', 'm1']],
    ['strongest', ['m3', 'm1', 'm2']],
  ])('targeting %s', (targeting, order) => {
    const { blows } = fight(
      { hp: 99, attackMin: 9 },
      [{ hp: 3, attackMin: 2 }, { hp: 1 }, { hp: 2, attackMin: 3 }],
      { targeting },
    );
    expect(
      blows()
        .filter(({ cells }) => cells[0].en === 'Hero')
        .map(({ cells }) => cells[1]),
    ).toEqual(order);
  });

  test('random targeting starts on each monster as often', () => {
    expectShare(
      fight({ hp: 1 }, [{ hp: 1 }, { hp: 1, attackMin: 0 }], { targeting: 'random' }, 20_000).win,
      0.5,
      20_000,
    );
  });

  test('a random first hit comes half a cooldown in, on average', () => {
    expect(
      fight({ cooldown: 2 }, [{ hp: 1, attackMin: 0 }], { firstHit: 'random' }, 20_000).clearSeconds,
    ).toBeCloseTo(1, 1);
  });

  test('an attack range with decimals is rolled over all of it', () => {
    const { win } = fight({ hp: 1, attackMin: 0.5, attackMax: 2.5 }, [{ hp: 2 }], {}, 20_000);
    expectShare(win, 0.25, 20_000);
  });

  test('two sides that cannot hurt each other time out, and are counted', () => {
    expect(fight({ attackMin: 0 }, [{ attackMin: 0 }], {}, 5)).toMatchObject({
      win: 0,
      timeout: 1,
      clearSeconds: null,
    });
  });

  test('a replay is the trial that was counted', () => {
    const { result, metrics, blows } = fight(HERO, MONSTERS, { monsters: '10001' }, 5000);
    const heroLeft = (trial) => blows(trial).findLast(({ cells }) => cells[1].en === 'Hero').cells[4];
    expect(heroLeft(result.replays.worst)).toBe(0);
    expect(heroLeft(result.replays.best)).toBeGreaterThanOrEqual(
      metrics.hpLeft.distribution.percentiles.p99.value,
    );
  });
});

describe('bad input stops the run at its cell', () => {
  test.each([
    [{ hp: 'TBD(P3)' }, 'tbdInput', 'Monsters[m1].hp'],
    [{ hp: 'lots' }, 'notANumber', 'Monsters[m1].hp'],
    [{ shield: '' }, 'emptyInput', 'Monsters[m1].shield'],
    [{ cooldown: 0 }, 'notAbove', 'Monsters[m1].cooldown'],
    [{ attackMin: 5, attackMax: 2 }, 'minAboveMax', 'Monsters[m1].attackMin'],
    [{ critChance: 25 }, 'notAShare', 'Monsters[m1].critChance'],
  ])('%j', (monster, code, place) => {
    expect(refusalOf(() => compile({}, [monster], {}))).toMatchObject([
      { code, place, cell: { table: 2, row: 1 } },
    ]);
  });

  test('all bad cells are named at once, and rows that the fight does not use are left alone', () => {
    const monsters = [{ hp: 'TBD' }, {}, { cooldown: -1 }];
    expect(refusalOf(() => compile({ hp: 0 }, monsters, {}))).toHaveLength(3);
    expect(fight({}, monsters, { monsters: 'm2' }).win).toBe(1);
  });
});
