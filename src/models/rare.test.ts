// Each game has an outcome that its trials never meet. The interval has to hold the true mean all the same.
import { describe, expect, test } from 'vitest';
import fishing from '../../resources/examples/fishing/models/fishing/fishing';
import { playTables } from '../../tests/support/bound-model';
import { gameOf, measure } from '../../tests/support/waves';
import { battle } from './battle';
import { progression } from './progression';

const TRIALS = 100;
/** One in a million, as a chance and as two weights. */
const [CHANCE, COMMON, SELDOM] = [1e-6, 999_999, 1];

function expectCovered({ mean: { value, low, high, doubt } }, seen, truth) {
  expect(value).toBeCloseTo(seen, 9);
  expect(doubt).toBe('rareOutcomes');
  const slack = Math.abs(truth - seen) * 1e-6;
  expect(low).toBeLessThanOrEqual(truth + slack);
  expect(high).toBeGreaterThanOrEqual(truth - slack);
}

test('a fish that is worth a fortune', () => {
  const fish = [
    { weight: COMMON, strength: 10, price: 0 },
    { weight: SELDOM, strength: 10, price: 1e9 },
  ];
  const { metrics } = playTables(fishing, { fish, rod: [{ power: 10 }] }, { casts: 10, skill: 1 }, TRIALS);
  expectCovered(metrics.gold, 0, 10 * CHANCE * 0.5 * 1e9);
});

describe('waves', () => {
  test('a filler with a huge reward and EXP', () => {
    // Fillers come at 3, 6 and 9 s, and each dies of the next attack.
    const game = gameOf({
      seconds: 11.5,
      director: { fillerSec: 3 },
      enemies: [
        { hp: 1, exp: 0, fillerWeight: COMMON },
        { hp: 1, exp: 1e6, fillerWeight: SELDOM, isBoss: true, reward: 1e9 },
      ],
      levels: Array.from({ length: 21 }, () => ({ expToNext: 10 })),
    });
    const { metrics } = measure(game, TRIALS);
    expectCovered(metrics.reward, 0, 3 * CHANCE * 1e9);
    expectCovered(metrics.level, 1, 1 + 20 * (1 - (1 - CHANCE) ** 3));
  });

  test('a boss that only the best build kills', () => {
    // The one attack deals from 0.5 to 1.5.
    const game = (hp) =>
      gameOf({
        seconds: 1.5,
        player: { buildSpread: 0.5 },
        triggers: [{}],
        enemies: [{ hp, isBoss: true, reward: 1e6 }],
      });
    expectCovered(measure(game(1.4999), TRIALS).metrics.reward, 0, 1e-4 * 1e6);
    expect(measure(game(0.1), TRIALS).metrics.reward.mean).toEqual({ value: 1e6, low: 1e6, high: 1e6 });
  });
});

describe('an account', () => {
  // Ten pulls, on its one day.
  const tables = {
    rules: { baseAttack: 10, baseHp: 100 },
    heroLevel: [{ level: 1, cost: 1e9 }],
    income: [{ gold: 0, gems: 10 }],
    ticket: [{ gems: 1 }],
    pool: [
      { item: 1, grade: 1, weight: COMMON },
      { item: 2, grade: 2, weight: SELDOM },
    ],
  };
  const play = (more) =>
    playTables(progression, { ...tables, ...more }, { days: 1, currency: 'gems', gemShare: 1 }, TRIALS)
      .metrics;
  const pulled = 1 - (1 - CHANCE) ** 10;
  const item = (attack) => [
    { slot: 'a', grade: 1, attack: 0 },
    { slot: 'a', grade: 2, attack },
  ];

  test('an item with huge stats', () => {
    const metrics = play({ item: item(1e9) });
    expectCovered(metrics.attack, 10, 10 + pulled * 1e9);
    expectCovered(metrics['layer.equipment.attack'], 0, pulled * 1e9);
    expect(metrics.power.mean.doubt).toBe('rareOutcomes');
    expect(metrics.hp.mean).toEqual({ value: 100, low: 100, high: 100 });
  });

  test('names the pool that it pulls from, where there are others', () => {
    const pool = tables.pool.map((row) => ({ ...row, pool: `P${row.item}` }));
    const { player } = playTables(progression, { ...tables, pool, item: item(0) }, { currency: 'gems' });
    expect(player.simulation.assumptions[0].en).toMatch(/^Only the pool “P1” is played, the first of 2/);
  });

  test('a huge option', () =>
    expectCovered(
      play({ item: item(0), option: [{ grade: 2, stat: 'luck', value: 1e9 }] })['stat.luck'],
      0,
      pulled * 1e9,
    ));
});

describe('battle', () => {
  /** One fight of 3 s, in which the hero is bitten twice for 10. */
  const WORLD = {
    hero: [{ hp: 100, attackMin: 10 }],
    monster: [{ hp: 30, attackMin: 10, exp: 4 }],
    stage: [{}],
    subMap: [{ stage: 1, nodesMin: 1 }],
    nodeType: [{ id: 'fight', kind: 'fight', gold: 5, seconds: 0 }],
    nodeOdds: [{ nodeType: 'fight', weight: 1 }],
    pattern: [{ front: '1' }],
    patternOdds: [{ pattern: 1, weight: 1 }],
  };
  const play = (tables, params) =>
    playTables(battle, { ...WORLD, ...tables }, { play: 'run', ...params }, TRIALS).metrics;
  const critical = (critMultiplier) => ({ hero: [{ ...WORLD.hero[0], critChance: CHANCE, critMultiplier }] });
  const rareGrade = (card) => ({
    grade: [{ weight: COMMON }, { weight: SELDOM }],
    card: [
      { grade: 1, action: 'stat', stat: 'hp', value: 0 },
      { grade: 2, ...card },
    ],
  });

  test.each([
    ['run', 'gold'],
    ['rewards', 'gold'],
    ['campaign', 'stage.1.gold'],
  ])('a node with much gold, in the play %s', (name, metric) => {
    const nodeType = [...WORLD.nodeType, { id: 'hoard', kind: 'camp', gold: 1e9 }];
    const nodeOdds = [
      { nodeType: 'fight', weight: COMMON },
      { nodeType: 'hoard', weight: SELDOM },
    ];
    expectCovered(play({ nodeType, nodeOdds }, { play: name })[metric], 5, 5 + CHANCE * (1e9 - 5));
  });

  test('a pattern that takes long and gives much EXP', () => {
    const metrics = play({
      monster: [...WORLD.monster, { hp: 500, attackMin: 0, exp: 1e9 }],
      pattern: [{ front: '1' }, { front: '2' }],
      patternOdds: [
        { pattern: 1, weight: COMMON },
        { pattern: 2, weight: SELDOM },
      ],
      level: [{ exp: 10 }, { exp: 10 }],
    });
    expectCovered(metrics.exp, 4, 4 + CHANCE * (1e9 - 4));
    expectCovered(metrics.level, 1, 1 + CHANCE * 2);
    expectCovered(metrics.runSeconds, 3, 3 + CHANCE * (50 - 3));
  });

  test('a card that seldom gives gold', () => {
    const card = [{ grade: 1, trigger: 'kill', chance: CHANCE, action: 'gold', value: 1e9 }];
    expectCovered(play({ grade: [{ weight: 1 }], card }, { deck: '1' }).gold, 5, 5 + CHANCE * 1e9);
  });

  test('a card that is seldom drawn', () => {
    const random = { policy: 'random', picks: 1 };
    const rich = rareGrade({ trigger: 'kill', action: 'gold', value: 1e9 });
    expectCovered(play(rich, { ...random, cards: 1 }).gold, 5, 5 + CHANCE * 1e9);
    const strong = rareGrade({ action: 'stat', stat: 'attackRatio', value: 1e9 });
    expectCovered(play(strong, { ...random, play: 'growth' })['gain.cards'], 0, CHANCE * 1e9);
    expectCovered(
      play(strong, { play: 'draft', policy: 'power', picks: 1 })['cards.2'],
      0,
      1 - (1 - CHANCE) ** 3,
    );
  });

  test('a sure reward for a clear that takes luck', () => {
    // The hero has one blow, and only a critical kills.
    const tables = {
      ...critical(3),
      monster: [{ hp: 30, attackMin: 100 }],
      reward: [{ stage: 1, gold: 1e9 }],
    };
    expectCovered(play(tables).gold, 0, CHANCE * (1e9 + 5));
  });

  test('a huge critical in a fight', () => {
    // It ends the fight at the first or the second blow.
    const metrics = play(critical(1e9), { play: 'fight' });
    expectCovered(metrics.clearSeconds, 3, 3 - CHANCE * (2 + 1));
    expectCovered(metrics.hpLeft, 80, 80 + CHANCE * (20 + 10));
  });

  test('a huge critical in a DPS', () => {
    // Half of the bare hero's DPS is from criticals, and a bare hero gains nothing.
    expectCovered(play(critical(1 + 1 / CHANCE), { play: 'growth' })['gain.loadout'], -0.5, 0);
  });

  test('what is common widens nothing', () => {
    const { gold, exp } = play({ reward: [{ stage: 1, gold: 1000 }] });
    expect([gold.mean, exp.mean]).toEqual([1005, 4].map((value) => ({ value, low: value, high: value })));
  });
});
