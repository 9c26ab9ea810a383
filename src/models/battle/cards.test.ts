import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { battle } from '.';

const HERO = { hp: 100, attackMin: 10 };
const HARMLESS = { hp: 100, attackMin: 0 };
const BITER = { hp: 100, attackMin: 5 };
const keys = (rows) => rows.map((_, at) => at + 1).join();

/** Everyone attacks once a second, the hero first. Bare, the hero needs 10 s for 100 HP. */
function fight(cards, { hero = {}, monsters = [HARMLESS], rules = {}, trials = 1, ...params } = {}) {
  const card = cards.map((own) => ({ grade: 1, ...own }));
  const withCards = cards.length > 0 && { grade: [{ weight: 1 }], archetype: [{}], card };
  const tables = { hero: [{ ...HERO, ...hero }], monster: monsters, rules, ...withCards };
  return playTables(
    battle,
    tables,
    { play: 'node', monsters: keys(monsters), deck: keys(cards), ...params },
    trials,
  );
}
const outcome = (...args) => ['clearSeconds', 'hpLeft'].map(fight(...args).mean);
const damage = (trigger, value, more = {}) => ({ trigger, action: 'damage', value, ...more });
const stat = (name, value, more = {}) => ({ action: 'stat', stat: name, value, ...more });
const biting = { monsters: [BITER] };
const several = (count, hp) => ({ monsters: Array.from({ length: count }, () => ({ ...HARMLESS, hp })) });

describe('triggers and actions, as worked out on paper', () => {
  test.each([
    ['always: twice the damage', stat('attackRatio', 1), {}, 5, 100],
    ['fight start: 30 damage leaves 70', damage('fightStart', 3), {}, 7, 100],
    ['first hit: 20 more, once', damage('firstHit', 2), {}, 8, 100],
    ['hit: 15 a second', damage('hit', 0.5), {}, 7, 100],
    ['critical: 15 and 10 a second', damage('critical', 1), { hero: { critChance: 1 } }, 4, 100],
    ['no critical, no effect', damage('critical', 1), {}, 10, 100],
    ['kill: the second dies with the first', damage('kill', 5), several(2, 50), 5, 100],
    ['dodge: 10 back for each', damage('dodge', 1), { ...biting, hero: { dodgeMelee: 1 } }, 5, 100],
    [
      'being hit: nine bites of 5, each healed by 3',
      { trigger: 'beingHit', action: 'heal', value: 0.03 },
      biting,
      10,
      82,
    ],
    [
      'shield break: 40 at the second bite',
      damage('shieldBreak', 4),
      { ...biting, hero: { shield: 8 } },
      6,
      83,
    ],
    [
      'potion: drunk at 75 HP, with 50 to go at 20 a second',
      stat('attackRatio', 1, { trigger: 'potion' }),
      { ...biting, rules: { potions: 1, potionBelow: 0.8, potionHeal: 0.1 } },
      8,
      75,
    ],
    ['timer: at 2.5, 5 and 7.5 s', damage('timer', 1, { every: 2.5 }), {}, 7.5, 100],
    ['damage to two of three', damage('fightStart', 3, { count: 2 }), several(3, 30), 3, 100],
    [
      'chain: the second is worn down beside the first',
      { trigger: 'hit', action: 'chain', value: 1 },
      { ...several(2, 30), depth: 1 },
      3,
      100,
    ],
    ['chain: nothing to jump to', { trigger: 'hit', action: 'chain', value: 1 }, {}, 10, 100],
    [
      'stun: the first three of nine bites are lost',
      { trigger: 'firstHit', action: 'stun', value: 3 },
      biting,
      10,
      70,
    ],
    ['shield: 20 on top', { trigger: 'fightStart', action: 'shield', value: 0.2 }, biting, 10, 75],
    ['heal: never past the maximum', { trigger: 'hit', action: 'heal', value: 0.5 }, biting, 10, 100],
    [
      'missiles: two of 5 each second',
      { trigger: 'timer', every: 1, action: 'missile', value: 0.5, count: 2 },
      {},
      5,
      100,
    ],
    [
      'missiles can be critical: 15 at the start, then 15 a second',
      { trigger: 'fightStart', action: 'missile', value: 1 },
      { hero: { critChance: 1 } },
      6,
      100,
    ],
    [
      'stacks stop at their count: 10, 20, 30, 30, 30',
      stat('attackRatio', 1, { trigger: 'hit', count: 2 }),
      {},
      5,
      100,
    ],
    ['flat attack', stat('attack', 15), {}, 4, 100],
    ['attack speed', stat('speed', 1), {}, 5, 100],
    ['critical damage', stat('critDamage', 1), { hero: { critChance: 1 } }, 4, 100],
    ['defence', stat('defence', 0.4), biting, 10, 73],
    ['defence is capped', stat('defence', 0.95), biting, 10, 91],
    ['maximum HP comes filled', stat('hpRatio', 0.5), biting, 10, 105],
    ['a larger shield', stat('shield', 7), biting, 10, 62],
  ])('%s', (_, card, setting, seconds, left) => {
    expect(outcome([card], setting)).toEqual([seconds, expect.closeTo(left, 9)]);
  });

  test.each([
    ['hpBelow', 0.8, biting, 8],
    ['hpAbove', 0.9, biting, 8],
    ['shielded', 0, { ...biting, hero: { shield: 15 } }, 7],
    ['enemyBelow', 0.5, {}, 8],
    ['enemyBoss', 0, { monsters: [{ ...HARMLESS, attackType: 'Boss_Melee' }] }, 5],
    ['enemyBoss', 0, {}, 10],
    ['enemyRanged', 0, { monsters: [{ ...HARMLESS, attackType: 'Range' }] }, 5],
    ['archetypeCards', 1, {}, 5],
    ['archetypeCards', 2, {}, 10],
  ])('double damage while %s %d', (condition, threshold, setting, seconds) => {
    expect(outcome([stat('attackRatio', 1, { condition, threshold, archetype: 1 })], setting)[0]).toBe(
      seconds,
    );
  });

  test('a conditional defence is looked at before each blow', () => {
    // Bites of 5 down to 75, then four of 2.5.
    expect(outcome([stat('defence', 0.5, { condition: 'hpBelow', threshold: 0.8 })], biting)).toEqual([
      10, 65,
    ]);
  });

  test('a chance of a quarter kills at once in a quarter of the fights', () => {
    const { metrics } = fight([damage('fightStart', 10, { chance: 0.25 })], { trials: 20_000 });
    expect(agrees(metrics.clearSeconds, 7.5)).toBe(true);
  });
});

describe('synergy', () => {
  const [keen, followUp] = [stat('critChance', 1), damage('critical', 1)];
  const seconds = (cards, synergy = 'played') => outcome(cards, { ...several(1, 300), synergy })[0];

  test('two cards are worth more together than apart, which a linear sum misses', () => {
    // 10, 15, 10 and 25 damage a second.
    expect([[], [keen], [followUp], [keen, followUp]].map((cards) => seconds(cards))).toEqual([
      30, 20, 30, 12,
    ]);
    expect(seconds([keen, followUp], 'linear')).toBe(20);
  });

  test('a stun opens the way for a card that needs one', () => {
    const cards = [
      { trigger: 'fightStart', action: 'stun', value: 3.5 },
      stat('attackRatio', 1, { condition: 'enemyStunned' }),
    ];
    expect(outcome(cards)[0]).toBe(7);
  });

  test.each([
    [1, 3],
    [3, 2],
    [4, 1],
  ])('a kill chain %i deep takes %i s for five', (depth, time) => {
    expect(outcome([damage('kill', 1)], { ...several(5, 10), depth })[0]).toBe(time);
  });

  test('a missile that fires missiles stops at the depth', () => {
    // The attack and three missiles: 40 a second.
    expect(outcome([{ trigger: 'hit', action: 'missile', value: 1 }], several(1, 200))[0]).toBe(5);
  });
});

describe('a card that cannot be played is reported', () => {
  test.each([
    [{ action: 'teleport', value: 1 }, 'card[1].action'],
    [damage('onFullMoon', 1), 'card[1].trigger'],
    [damage('always', 1), 'card[1].trigger'],
    [damage('camp', 1), 'card[1].trigger'],
    [damage('timer', 1, { every: 0 }), 'card[1].every'],
    [stat('none', 1), 'card[1].stat'],
    [stat('hp', 1, { trigger: 'hit' }), 'card[1].stat'],
    [damage('hit', -1), 'card[1].value'],
    [damage('hit', 1, { grade: 9 }), 'card[1].grade'],
  ])('%j', (card, place) => {
    expect(refusalOf(() => fight([card]))).toMatchObject([{ place }]);
  });

  test('one that is marked as unknown does nothing, and every result says so', () => {
    const { player, mean } = fight([{ action: 'unknown', value: 1 }]);
    expect(mean('clearSeconds')).toBe(10);
    expect(player.warnings).toMatchObject([{ place: 'card[1].action' }]);
  });

  test('names are read as a game spells them, or by their label', () => {
    expect(outcome([{ trigger: 'FIGHT_START', action: '피해', value: 3 }])[0]).toBe(7);
  });
});

describe('rows', () => {
  const melee = { hp: 20, attackMin: 1 };
  const ranged = { ...melee, attackType: 'Range' };
  const taken = (monsters, params) =>
    100 - outcome([], { monsters, frontRow: 1, middleRow: 1, ...params })[1];

  // Kills come at 2, 4 and 6 s. A monster that joins at a kill bites once; one that is there from the start 1, 3 or 5 times.
  test.each([
    ['melee wait for the front', [melee, melee, melee], {}, 3],
    ['ranged attack from the middle', [melee, ranged, ranged], {}, 1 + 3 + 3],
    ['all attack from the middle', [melee, melee, melee], { reach: 'all' }, 1 + 3 + 3],
    ['none attack from the middle', [melee, ranged, ranged], { reach: 'none' }, 3],
    ['a gap in front is filled at once', [melee, melee, melee], { frontRow: 2 }, 1 + 3 + 3],
    ['or only when the front is empty', [melee, melee, melee], { frontRow: 2, advance: 'row' }, 1 + 3 + 1],
  ])('%s', (_, monsters, params, bites) => expect(taken(monsters, params)).toBe(bites));

  test('only a hero who reaches the middle can kill the strong one there first', () => {
    const monsters = [melee, { ...ranged, attackMin: 10 }];
    expect(taken(monsters, { targeting: 'strongest' })).toBe(1 + 30);
    expect(taken(monsters, { targeting: 'strongest', hero: { attackType: 'Range' } })).toBe(3 + 10);
  });

  test('effects do not reach those who wait', () => {
    expect(
      outcome([damage('fightStart', 2, { count: 9 })], { ...several(3, 20), frontRow: 1, middleRow: 1 })[0],
    ).toBe(2);
  });
});

test.each(['fight', 'node'])('in a %s, a guard that comes first is used up by a dodge', (play) => {
  // Two bites of 8, each dodged half of the time, and one guard: 2 + (2 or 4) / 2 against 2 + 4.
  const left = (defenceOrder) =>
    fight([], {
      play,
      defenceOrder,
      guard: 1,
      guardCooldown: 9,
      hero: { dodgeMelee: 0.5 },
      monsters: [{ hp: 30, attackMin: 8 }],
      trials: 20_000,
    }).metrics.hpLeft;
  expect(agrees(left('dodgeFirst'), 95)).toBe(true);
  expect(agrees(left('guardFirst'), 94)).toBe(true);
});

test.each([
  {},
  { guard: 0.6, guardCooldown: 2 },
  { ties: 'monsters', firstHit: 'immediate' },
  { targeting: 'random' },
  { targeting: 'weakest', timeLimit: 20 },
])('with no cards and one row, an encounter is the bare fight, on the same dice: %j', (params) => {
  const hero = {
    hp: 58,
    shield: 6,
    attackMin: 1,
    attackMax: 4,
    cooldown: 2.4,
    critChance: 0.2,
    dodgeMelee: 0.1,
  };
  const monsters = [1.6, 1.2, 2.4].map((cooldown, at) => ({
    hp: 8 - at,
    attackMin: 1,
    attackMax: 3 + at,
    cooldown,
  }));
  const [bare, encounter] = ['fight', 'node'].map((play) =>
    fight([], { play, hero, monsters, trials: 2000, ...params }),
  );
  expect(bare.metrics.win.hits).toBeGreaterThan(100);
  for (const name of Object.keys(bare.metrics))
    expect(encounter.mean(name), name).toBeCloseTo(bare.mean(name), 9);
  expect(encounter.matrices).toEqual(bare.matrices);
});

describe('the draft', () => {
  const GRADES = ['G1', 'G2', 'G3', 'G4', 'G5'];
  const draft = (
    params,
    card = GRADES.flatMap((grade, at) => Array(at === 0 ? 9 : 2).fill(stat('attack', 1, { grade }))),
  ) =>
    playTables(
      battle,
      {
        hero: [HERO],
        grade: [1000, 300, 150, 50, 10].map((weight, at) => ({ id: GRADES[at], weight })),
        archetype: [{}, {}],
        card,
      },
      { play: 'draft', ...params },
      40_000,
    );

  test.each([
    ['random', [12.5828, 3.7748, 1.8874, 0.6291, 0.1258], 0.5372, 0.1186],
    ['highest', [5.5185, 6.6057, 4.6997, 1.8011, 0.375], 0.9009, 0.3153],
  ])('%s picks give the closed forms, whatever the pools’ sizes', (policy, counts, rare, top) => {
    const { metrics, player } = draft({ policy });
    const expected = {
      ...Object.fromEntries(GRADES.map((grade, at) => [`cards.${grade}`, counts[at]])),
      'orBetter.G4': rare,
      'any.G5': top,
    };
    for (const [name, exact] of Object.entries(expected)) {
      expect(agrees(metrics[name], exact), name).toBe(true);
      expect(player.simulation.exact[name], name).toBeCloseTo(exact, 4);
    }
  });

  test.each([{ policy: 'archetype', archetype: '2' }, { policy: 'power' }])(
    '%j takes the wanted one of two cards whenever it is offered',
    (params) => {
      const cards = [
        stat('attack', 1, { grade: 'G1', archetype: 1 }),
        stat('attack', 2, { grade: 'G1', archetype: 2 }),
      ];
      const { metrics } = draft({ ...params, grades: 'G1', picks: 2, buildSize: 2 }, cards);
      expect(agrees(metrics['build.2'], (7 / 8) ** 2)).toBe(true);
    },
  );

  test('a grade that can come up needs a card', () => {
    expect(refusalOf(() => draft({}, [stat('attack', 1, { grade: 'G1' })]))).toMatchObject([
      { place: 'grade[G2].weight' },
    ]);
  });
});
