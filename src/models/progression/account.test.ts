import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { progression } from '.';

const count = (length, make) => Array.from({ length }, (_, at) => make(at));
const BASE = {
  rules: { baseAttack: 22, baseHp: 100 },
  heroLevel: count(60, (at) => ({
    level: at + 1,
    cost: 0.5 * (at + 1) ** 3 + 4.5 * (at + 1) ** 2,
    attack: 2 * (at + 1),
    hp: 8 * (at + 1),
  })),
  promotion: count(12, (star) => ({
    star,
    cost: (star + 1) ** 3 * (star + 50),
    levelCap: 5 * (star + 1),
    attackRatio: 0.02 * star,
    hpRatio: 0.02 * star,
    defence: 0.02 * star,
  })),
  income: [{ gold: 1000 }],
};
const play = (tables, params = {}, trials = 1) =>
  playTables(progression, { ...BASE, ...tables }, params, trials);
const diary = ({ player }) =>
  player
    .replay(0)
    .logs[0].events.map(({ x, cells: [what, result] }) => `${x} ${what.en} ${result.en ?? result}`);
const expectFigures = ({ mean }, figures) => {
  for (const [name, figure] of Object.entries(figures)) expect(mean(name), name).toBeCloseTo(figure, 9);
};

describe('the stat formula', () => {
  const tables = {
    item: [
      { slot: 'a', attack: 18, hp: 70 },
      { slot: 'a', attack: 40, hp: 160 },
    ],
    upgrade: [
      { item: 1, level: 1, attack: 12, hp: 50, cost: 1 },
      { item: 2, level: 1, attack: 58, hp: 260, cost: 1 },
    ],
    preset: [
      { id: 'new' },
      { id: 'mid', level: 30, star: 5, equipment: '1', equipLevel: 1 },
      { id: 'max', level: 60, star: 11, equipment: '2', equipLevel: 1 },
    ],
  };
  const compare = (params) => play(tables, { play: 'stats', ...params });

  test('gives (base + flat) × (1 + ratio), layer by layer', () => {
    expectFigures(compare(), {
      'new.attack': 22,
      'new.hp': 100,
      'new.skillScale': 1,
      'mid.attack': 123.2,
      'mid.hp': 506,
      'mid.skillScale': 5.6,
      'max.attack': 292.8,
      'max.hp': 1220,
      'max.skillScale': 13.3090909091,
      'mid.layer.base.attack': 22,
      'mid.layer.level.attack': 60,
      'mid.layer.equipment.attack': 18,
      'mid.layer.upgrades.attack': 12,
      'mid.layer.promotion.attack': 11.2,
    });
  });

  test.each([
    [0.3, 'mid', 0.4, 0.37, 1.66666666667, 1.5873015873],
    [0.7, 'max', 0.8, 0.766, 5, 4.2735042735],
    [0.9, 'max', 0.8, 0.844, 5, 6.41025641026],
  ])('defence of %d in a run, for %s', (runDefence, who, shared, separate, sharedHp, separateHp) => {
    const at = Math.round(runDefence * 100);
    const figures = {
      shared,
      separate,
      reduction: separate,
      switch: separateHp / sharedHp - 1,
      [`sharedAt${at}`]: sharedHp,
      [`separateAt${at}`]: separateHp,
    };
    expectFigures(
      compare({ runDefence }),
      Object.fromEntries(Object.entries(figures).map(([name, figure]) => [`${who}.${name}`, figure])),
    );
    expect(compare({ runDefence, clamp: 'shared' }).mean(`${who}.reduction`)).toBeCloseTo(shared, 9);
  });

  test('says where shared defence stops helping, and whom a switch hurts', () => {
    expectFigures(compare(), { 'max.worthlessFrom': 0.58, 'max.switchHurtsBelow': 0.58 / 0.78 });
  });

  test('levels and unlocks multiply, and a weak unlock thins the draft', () => {
    // One card of four is offered: 2 / 4 with one skill and three passives, and 2.1 / 5 with the weak one too.
    const more = {
      rules: { ...BASE.rules, offers: 1, passiveCards: 3 },
      skill: [{ damage: 2 }, { damage: 0.1, cost: 5 }],
    };
    const damage = (unlocks) =>
      play({ ...tables, ...more }, { play: 'stats', unlocks }).mean('mid.skillDamage');
    expect([damage('bought'), damage('all')]).toEqual([
      expect.closeTo(5.6 * 0.5, 9),
      expect.closeTo(5.6 * 0.42, 9),
    ]);
  });

  test('a stat counts where the power formula names it, and is flagged where not', () => {
    const mastery = [{ node: 1, level: 1, stat: 'mastery_pierce', value: 0.5, cost: 1 }];
    const judge = (power) => play({ mastery, preset: [{ masteryLevel: 1 }] }, { play: 'stats', power });
    expect(judge('attack * (1 + mastery_pierce)').mean('1.power')).toBe(33);
    expect(judge('attack * (1 + mastery_pierce)').player.warnings).toEqual([]);
    expect(judge('attack').player.warnings).toMatchObject([{ place: 'mastery[1].stat' }]);
    expect(refusalOf(() => judge('mastery_pierc'))).toMatchObject([
      { place: '@power', suggestion: 'mastery_pierce' },
    ]);
  });
});

describe('an account over time', () => {
  test('level 60 costs 2,006,595 gold, and 2,260,013 with its promotions', () => {
    const result = play({}, { policy: 'priority', days: 2300 });
    expectFigures(result, {
      'gold.spent': 2_260_013,
      'gold.held': 39_987,
      'days.level30': 163,
      'days.level60': 2261,
      'days.allBought': 2261,
    });
    expect(result.player.simulation.sheets[0].rows.at(-1).map((cell) => cell.value ?? cell)).toEqual([
      60,
      124_200,
      2_006_595,
      '★11',
      2_260_013,
    ]);
    // Level 59 is paid for on day 2136, and level 60 on day 2261.
    expect(result.mean('longestWait')).toBe(124);
  });

  test('the days after the last purchase are no wait', () => {
    expect(play({}, { policy: 'priority', days: 2600 }).mean('longestWait')).toBe(124);
  });

  test('a milestone that is not reached has no day', () => {
    const { mean } = play({}, { days: 10 });
    expect(['reached.level10', 'reached.level60', 'days.level60'].map(mean)).toEqual([1, 0, null]);
  });

  test('income follows its days, its spread and the hero’s level', () => {
    const income = [{ gold: 1000, gems: 10, spread: 0.5, playChance: 0.8 }];
    expect(agrees(play({ income }, { days: 20 }, 2000).metrics['gold.earned'], 16_000)).toBe(true);
    // 5 gold buys level 1 on the first day.
    expect(play({ income: [{ gold: 5, goldPerLevel: 2 }] }, { days: 3 }).mean('gold.earned')).toBe(5 + 7 + 7);
  });

  const CHOICE = {
    heroLevel: [{ level: 1, cost: 10, attack: 1 }],
    promotion: [
      { star: 0, cost: 30, levelCap: 1 },
      { star: 1, cost: 0, levelCap: 1, attackRatio: 1 },
    ],
    mastery: [{ node: 'm', level: 1, stat: 'idle', value: 1, cost: 20 }],
    income: [{ gold: 10 }],
  };
  test.each([
    [{ policy: 'cheapest' }, ['1 Hero level 1', '3 Mastery m +1', '6 Promotion ★1']],
    [{ policy: 'power' }, ['3 Promotion ★1', '4 Hero level 1', '6 Mastery m +1']],
    [{ policy: 'priority', priority: 'mastery, level' }, ['2 Mastery m +1', '3 Hero level 1']],
  ])('%j', (params, bought) => expect(diary(play(CHOICE, { days: 9, ...params }))).toEqual(bought));

  /** One copy a day from the gacha. The first is upgraded at once, and the third can fuse. */
  const FUSING = {
    heroLevel: [{ level: 1, cost: 1e9 }],
    promotion: [{ star: 0, cost: 0, levelCap: 1 }],
    item: [
      { slot: 'a', grade: 1, attack: 1, fusesInto: 2, forgeFailure: 0.6 },
      { slot: 'a', grade: 2, attack: 10 },
    ],
    upgrade: [{ item: 1, level: 1, attack: 3, cost: 7 }],
    option: [{ stat: 'luck', grade: 1, value: 0.25 }],
    pool: [{ item: 1, grade: 1, weight: 1 }],
    ticket: [{ gems: 5, gold: 5 }],
    income: [{ gold: 10, gems: 5 }],
  };
  const fusing = (params, trials) => play(FUSING, { days: 3, policy: 'cheapest', ...params }, trials);

  test('fusing an upgraded item is blocked, or else loses what went into it', () => {
    expectFigures(fusing({ fusion: 'blocked' }), {
      fusions: 0,
      orphanedGold: 0,
      attack: 26,
      'stat.luck': 0.25,
      pulls: 3,
    });
    expectFigures(fusing({ fusion: 'allowed' }), { fusions: 1, orphanedGold: 7, attack: 32, 'stat.luck': 0 });
  });

  test('forging fails at its rate, and the copies are gone', () => {
    expect(agrees(fusing({ fusion: 'allowed', forging: true }, 3000).metrics.attack, 22 + 0.4 * 10)).toBe(
      true,
    );
  });

  test('pulls can be paid in gold, and the shop sells what would be worn', () => {
    expectFigures(fusing({ currency: 'gold', goldShare: 0.25, days: 4 }), { pulls: 2, 'gems.spent': 0 });
    const shop = [
      { item: 2, gold: 20 },
      { item: 1, gold: 25 },
    ];
    expect(diary(play({ ...FUSING, shop }, { days: 9, gemShare: 0, policy: 'cheapest' }))).toEqual([
      '2 Shop 2',
    ]);
  });

  test('currency is conserved, and no level passes its cap', async () => {
    const params = fc.record({
      policy: fc.constantFrom('power', 'cheapest', 'priority'),
      fusion: fc.constantFrom('blocked', 'allowed', 'off'),
      currency: fc.constantFrom('gold', 'gems'),
      forging: fc.boolean(),
      days: fc.integer({ min: 1, max: 40 }),
    });
    await fc.assert(
      fc.property(
        params,
        fc.integer({ min: 0, max: 3000 }),
        fc.integer({ min: 0, max: 20 }),
        (own, gold, gems) => {
          const tables = {
            ...FUSING,
            heroLevel: BASE.heroLevel,
            promotion: BASE.promotion,
            shop: [{ item: 2, gold: 500 }],
            income: [{ gold, gems, spread: 0.4, playChance: 0.7 }],
          };
          const { mean, player } = play(tables, own);
          const events = player.replay(0).logs[0].events.map(({ cells }) => cells);
          for (const currency of ['gold', 'gems']) {
            const bought = currency === 'gold' ? events.reduce((sum, cells) => sum + Number(cells[2]), 0) : 0;
            expect(mean(`${currency}.spent`)).toBe(
              bought + (currency === own.currency ? 5 * mean('pulls') : 0),
            );
            expect(mean(`${currency}.earned`)).toBe(mean(`${currency}.spent`) + mean(`${currency}.held`));
            expect(mean(`${currency}.held`)).toBeGreaterThanOrEqual(0);
          }
          let star = 0;
          for (const [{ en }, result] of events) {
            if (en === 'Promotion') star++;
            if (en === 'Hero level') expect(Number(result)).toBeLessThanOrEqual(5 * (star + 1));
          }
        },
      ),
      { seed: 5, numRuns: 60 },
    );
  });

  test('a gap in the levels is refused at its cell', () => {
    expect(refusalOf(() => play({ heroLevel: BASE.heroLevel.toSpliced(3, 1) }))).toMatchObject([
      { place: 'heroLevel[4].level' },
    ]);
  });

  describe('from a save file', () => {
    const tables = { ...FUSING, ...BASE, skill: [{ id: 'bolt', damage: 2, cost: 9 }] };
    const V1 = {
      Version: 1,
      Owned: { 1: 2 },
      Equipped: [1, 0, 0, 0, 0, 0],
      DailyPurchase: null,
      LastDailyReset: '',
    };
    const from = (save, params = {}) =>
      play(tables, { save: JSON.stringify(save), days: 0, unlocks: 'bought', ...params });

    test('version 1 starts at 0, with every active skill', () =>
      expectFigures(from(V1), { level: 0, attack: 23, skillDamage: (2 * 23) / 22 }));

    test('version 2 keeps what it has, and is told if that is no skill', () => {
      const result = from({
        ...V1,
        Version: 2,
        HeroLevel: 7,
        PromotionStar: 1,
        EquipLevel: { 1: 1 },
        UnlockedActiveCardIds: null,
      });
      expectFigures(result, { level: 7, attack: (22 + 14 + 1 + 3) * 1.02, skillDamage: 0 });
      expect(result.player.warnings.map(({ place }) => place)).toContain('@save');
    });

    test('a field that is not known is named, as it may be a level in another spelling', () => {
      const [{ details }] = from({ ...V1, heroLevel: 3 }).player.warnings.filter(
        ({ place }) => place === '@save',
      );
      expect(details.message.en).toMatch(/not read: heroLevel\.$/);
    });

    test('its pity count carries on', () => {
      const pool = [
        { item: 1, grade: 1, weight: 1e12 },
        { item: 2, grade: 2, weight: 1 },
      ];
      const save = JSON.stringify({ Version: 2, GachaPityCount: 47 });
      expect(
        play({ ...FUSING, pool, pity: [{ pulls: 50, grade: 2 }] }, { save, days: 9 }).mean('days.topGrade'),
      ).toBe(3);
    });

    test.each([
      [{ Version: 3 }],
      [{ Version: 2, HeroLevel: 6 }],
      [{ Version: 2, Owned: { 9: 1 } }],
      [{ Version: 2, Equipped: [1] }],
      [{ Version: 2, HeroLevel: '3' }],
      [[]],
    ])('%j is refused', (save) => {
      expect(refusalOf(() => from(save))).toMatchObject([{ place: '@save' }]);
    });
  });
});

describe('at the edges', () => {
  const PULLS = { item: [{ slot: 'a' }], pool: [{ item: 1, grade: 1, weight: 1 }], ticket: [{ gems: 10 }] };

  test('fractions of a daily income are carried, and not rounded each day', () => {
    const earned = (gold) => play({ income: [{ gold }] }, { days: 100 }).mean('gold.earned');
    expect([0.4, 2.5].map(earned)).toEqual([40, 250]);
  });

  test('a quarter of 10 gems a day is 250 in 100 days', () => {
    const { mean } = play({ ...PULLS, income: [{ gold: 0, gems: 10 }] }, { days: 100, gemShare: 0.25 });
    expect(mean('pulls')).toBe(25);
  });

  test('one coin pays for twenty levels of 0.05', () => {
    const heroLevel = count(21, (at) => ({ level: at + 1, cost: 0.05 }));
    expect(play({ heroLevel, promotion: [], income: [{ gold: 1 }] }, { days: 1 }).mean('level')).toBe(20);
  });

  test('a day’s gold buys all that it pays for, also past 10,000 levels', () => {
    const heroLevel = count(10_001, (at) => ({ level: at + 1, cost: 1 }));
    expect(play({ heroLevel, promotion: [], income: [{ gold: 1e6 }] }, { days: 1 }).mean('level')).toBe(
      10_001,
    );
  });

  test('an income that buys pulls without end is refused by its cell', () => {
    const [problem] = refusalOf(() => play({ ...PULLS, income: [{ gold: 0, gems: 1e15 }] }));
    expect(problem.place).toBe('income[1].gems');
  });

  test('a loss of more than all attack and HP is refused by its cell, and is not multiplied into power', () => {
    const tables = { item: [{ slot: 'a', attack: -50, hp: -200 }], preset: [{ equipment: '1' }] };
    expect(refusalOf(() => play(tables, { play: 'stats' }))[0].place).toBe('item[1].attack');
  });

  test('an item level of 2^32 is past its cap', () => {
    const tables = { item: [{ slot: 'a' }], preset: [{ equipment: '1', equipLevel: 2 ** 32 }] };
    expect(refusalOf(() => play(tables, { play: 'stats' }))[0].place).toMatch(/^preset\[1\]/);
  });

  // Each fusion takes three copies and gives one back, so 99,999 come down to one in 49,999.
  test('a large bundle of an item that fuses into itself is fused to the end', () => {
    const tables = { item: [{ slot: 'a', fusesInto: 1 }], shop: [{ item: 1, count: 99_999, gold: 1 }] };
    expect(play(tables, { days: 1, policy: 'cheapest' }).mean('fusions')).toBe(49_999);
  });
});
