import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { battle } from '.';

/** Three fights in a sub-map, each of 3 s, in which the hero is bitten twice for 10. */
const WORLD = {
  hero: [{ hp: 100, attackMin: 10 }],
  monster: [
    { hp: 30, attackMin: 10, exp: 4 },
    { hp: 50, attackMin: 10, exp: 0 },
  ],
  stage: [{}],
  subMap: [{ stage: 1, nodesMin: 3 }],
  nodeType: [
    { id: 'fight', kind: 'fight', gold: 5, seconds: 1 },
    { id: 'camp', kind: 'camp', heal: 0.15, seconds: 2 },
  ],
  nodeOdds: [{ nodeType: 'fight', weight: 1 }],
  pattern: [{ front: '1' }],
  patternOdds: [{ pattern: 1, weight: 1 }],
};
const cardsOf = (...cards) => ({
  grade: [{ weight: 1 }],
  card: cards.map((card) => ({ grade: 1, ...card })),
});
const stat = (name, value, more = {}) => ({ action: 'stat', stat: name, value, ...more });
const play = (tables = {}, params = {}, trials = 1) =>
  playTables(battle, { ...WORLD, ...tables }, { play: 'run', ...params }, trials);
const hpByNode = ({ player }) =>
  player
    .replay(0)
    .logs.find(({ name }) => name === 'nodes')
    .events.map(({ cells }) => cells[3]);
/** Two camps, and then the boss. */
const CAMPS = { nodeOdds: [{ nodeType: 'camp', weight: 1 }], boss: [{ subMap: 1, monster: 2, gold: 7 }] };

describe('a run', () => {
  test('carries HP, EXP, gold and time along', () => {
    const result = play();
    expect(hpByNode(result)).toEqual([80, 60, 40]);
    expect(['clear', 'exp', 'gold', 'runSeconds', 'nodeSeconds', 'attacks'].map(result.mean)).toEqual([
      1, 12, 15, 12, 3, 15,
    ]);
  });

  test('dies in the second sub-map, at the fifth node', () => {
    const { mean, matrices } = play({ subMap: [...WORLD.subMap, ...WORLD.subMap] });
    expect(['clear', 'deathNode', 'map.1.cleared', 'map.2.cleared'].map(mean)).toEqual([0, 5, 1, 0]);
    expect(matrices[0].cells.map(({ value }) => value)).toEqual([0, 0, 1, 0]);
  });

  // In binary, three times 0.7 is a little less than 2.1.
  test('reaches a level with exactly its EXP', () => {
    const monster = [{ ...WORLD.monster[0], exp: 1 }];
    expect(play({ monster, level: [{ exp: 2.1 }], difficulty: [{ exp: 0.7 }] }).mean('level')).toBe(2);
  });

  // In binary, 100 × 1.15 is a little less than 115.
  test('pays for a loadout with exactly its price', () => {
    const tables = {
      difficulty: [{ gold: 1.15 }],
      nodeType: [{ id: 'fight', kind: 'fight', gold: 100 }],
      subMap: [{ stage: 1, nodesMin: 1 }],
      loadout: [{ seals: '1' }],
      seal: [{ stat: 'hp', value: 1, gold: 115 }],
    };
    expect(play(tables, { play: 'rewards' }).mean('runs.1')).toBe(1);
  });

  test('whose gold grows past the largest number is refused by its most extreme cell', () => {
    const tables = {
      stage: [{ goldFactor: 1e200 }],
      nodeType: [{ id: 'fight', kind: 'fight', gold: 1e250 }],
    };
    expect(refusalOf(() => play(tables))).toMatchObject([
      { code: 'figureOverflows', place: 'nodeType[fight].gold' },
    ]);
  });

  test('heals after a fight, and resets the shield', () => {
    expect(hpByNode(play({ rules: { restHeal: 0.05 } }))).toEqual([85, 70, 55]);
    const hero = [{ ...WORLD.hero[0], shield: 15 }];
    expect(hpByNode(play({ hero }))).toEqual([95, 90, 85]);
    expect(hpByNode(play({ hero, rules: { shieldRefills: false } }))).toEqual([95, 75, 55]);
  });

  test('a camp heals, where the number of fights forces one', () => {
    const odds = [
      { nodeType: 'fight', weight: 1e9 },
      { nodeType: 'camp', weight: 1 },
    ];
    expect(hpByNode(play({ nodeOdds: odds, subMap: [{ stage: 1, nodesMin: 3, fightsMax: 2 }] }))).toEqual([
      80, 60, 75,
    ]);
  });

  test('nodes and patterns follow their weights', () => {
    const { metrics } = play(
      {
        hero: [{ hp: 1000, attackMin: 10 }],
        subMap: [{ stage: 1, nodesMin: 2, nodesMax: 6 }],
        nodeOdds: [
          { nodeType: 'fight', weight: 3 },
          { nodeType: 'camp', weight: 1 },
        ],
        pattern: [{ front: '1' }, { front: '1;1', waiting: '[1]' }],
        patternOdds: [
          { pattern: 1, weight: 4 },
          { pattern: 2, weight: 1 },
        ],
      },
      {},
      10_000,
    );
    expect(agrees(metrics.exp, 4 * 0.75 * (0.8 * 4 + 0.2 * 12))).toBe(true);
  });

  test('each level brings a card, up to the cap', () => {
    // 4 EXP is level 2, so the second fight takes 2 s. 8 is level 3, the cap, so the third takes 1 s.
    const { mean } = play({ level: [{ exp: 3 }, { exp: 5 }], ...cardsOf(stat('attackRatio', 1)) });
    expect(['level', 'cards', 'nodeSeconds'].map(mean)).toEqual([3, 2, 2]);
  });

  test('a camp’s card lasts, and a fight’s does not', () => {
    expect(
      play(
        { ...CAMPS, ...cardsOf(stat('attackRatio', 1, { trigger: 'camp', count: 5 })) },
        { deck: '1' },
      ).mean('bossSeconds'),
    ).toBe(2);
    expect(
      play(cardsOf(stat('attackRatio', 9, { trigger: 'kill' })), { deck: '1' }).mean('nodeSeconds'),
    ).toBe(3);
  });

  test('cards bring gold and EXP', () => {
    const cards = cardsOf(
      { trigger: 'kill', action: 'gold', value: 2 },
      { trigger: 'hit', action: 'exp', value: 1 },
    );
    expect(['gold', 'exp'].map(play(cards, { deck: '1,2' }).mean)).toEqual([15 + 6, 12 + 9]);
  });

  test('a difficulty mode applies each of its penalties', () => {
    const difficulty = [
      { id: 'normal' },
      { id: 'hard', monsterHp: 2, monsterAttack: 0.5, healing: 0.5, exp: 0.5, gold: 3 },
    ];
    const result = play({ difficulty, rules: { restHeal: 0.1 } }, { difficulty: 'hard' });
    // Five bites of 5, and 5 healed.
    expect(hpByNode(result)).toEqual([80, 60, 40]);
    expect(['nodeSeconds', 'exp', 'gold'].map(result.mean)).toEqual([6, 6, 45]);
  });

  test('tracing changes nothing', () => {
    const hero = [{ hp: 100, attackMin: 1, attackMax: 20 }];
    const { player, replays } = play(
      { hero, level: [{ exp: 3 }], ...cardsOf({ trigger: 'hit', action: 'missile', value: 1, chance: 0.5 }) },
      {},
      200,
    );
    const { attacks } = Object.fromEntries(
      player.declared.distribution.map(({ name }, at) => [
        name,
        player.play({ first: replays.worst, count: 1 }).distributions[at].moments.mean,
      ]),
    );
    expect(
      player.replay(replays.worst).logs[1].events.filter(({ cells }) => cells[0].en !== 'Level-up'),
    ).toHaveLength(attacks);
  });

  test.each([
    [{ pattern: [{ front: '1,9' }] }, 'pattern[1].front'],
    [{ pattern: [{ front: '' }] }, 'pattern[1].front'],
    [{ subMap: [{ stage: 1, nodesMin: 3, patternGroup: 'x' }] }, 'subMap[1].patternGroup'],
    [{ stage: [{ loadout: 'strong' }] }, 'stage[1].loadout'],
    [{ boss: [...CAMPS.boss, ...CAMPS.boss] }, 'boss[2].subMap'],
  ])('%j is refused at its cell', (tables, place) => {
    expect(refusalOf(() => play(tables))).toMatchObject([{ place }]);
  });
});

test('stars: the fixed condition holds, and two are drawn from one that does and two that do not', () => {
  const star = [
    { measure: 'hpLeft', test: 'atLeast', bound: 0.4 },
    { measure: 'nodeSeconds', test: 'atMost', bound: 3 },
    { measure: 'lowestHp', test: 'atLeast', bound: 0.5 },
    { measure: 'guarded', test: 'atLeast', bound: 0.1 },
  ];
  const { metrics, mean } = play({ star, stage: [{ star: 1 }] }, {}, 5000);
  expect([1, 2, 3, 4].map((key) => mean(`proved.${key}`))).toEqual([1, 1, 0, 0]);
  expect(mean('stars.1')).toBe(0);
  expect(agrees(metrics['stars.3'], 2 / 3)).toBe(true);
  expect(mean('stars.2') + mean('stars.3')).toBeCloseTo(1, 12);
});

const GROWTH = {
  loadout: [{ id: 'none' }, { id: 'grown', awakening: 2, equipment: '1,2', seals: '1' }],
  awakening: [0.2, 0.3, 9].map((value) => ({
    stat: 'attackRatio',
    value,
    gold: 20,
    goods: 'stone',
    amount: 5,
  })),
  equipment: [
    { stat: 'speed', value: 0.25, set: 'a' },
    { stat: 'hp', value: 10, set: 'a' },
  ],
  setBonus: [
    { set: 'a', pieces: 2, stat: 'attackRatio', value: 1 },
    { set: 'a', pieces: 3, stat: 'attackRatio', value: 9 },
  ],
  seal: [{ stat: 'attackRatio', value: 0.1 }],
};

test.each([
  ['add', 2.6 * 1.25, (2.6 + 0.6) * 1.25],
  ['multiply', 1.5 * 2 * 1.1 * 1.25, 1.5 * 2 * 1.1 * 1.6 * 1.25],
])('growth where sources %s', (stacking, grown, withCards) => {
  // 40 s is a whole number of every cooldown here.
  const { mean } = play(
    { ...GROWTH, ...cardsOf(stat('attackRatio', 0.2)) },
    { play: 'growth', loadout: 'grown', picks: 3, stacking, benchSeconds: 40 },
  );
  const gains = {
    awakening: 0.5,
    equipment: 0.25,
    sets: 1,
    seals: 0.1,
    level: 0,
    cards: 0.6,
    loadout: grown - 1,
    all: withCards - 1,
  };
  for (const [source, gain] of Object.entries(gains))
    expect(mean(`gain.${source}`), source).toBeCloseTo(gain, 9);
  expect([0, 2, 3].map((count) => mean(`cards.${count}.killSeconds`))).toEqual([3, 3, 2]);
  expect(mean('cards.3.linearGain')).toBeCloseTo(0.6, 9);
});

test.each([
  // 40 gold and 10 stones are needed. A run brings 15 gold and a stone.
  ['are waited for', [], 10],
  // After six runs, 90 gold pays for the 40 and one bundle. After five, two bundles make it 120.
  ['are bought in bundles', [{ goods: 'stone', amount: 4, price: 40 }], 6],
])('goods that are short %s', (_, shop, runs) => {
  const tables = {
    ...GROWTH,
    goods: [{ id: 'stone' }],
    reward: [{ stage: 1, goods: 'stone', amount: 1 }],
    ...(shop.length > 0 && { shop }),
  };
  expect(play(tables, { play: 'rewards' }).mean('runs.grown')).toBe(runs);
});

test('each stage of a campaign is played with the loadout that it expects, unless one is named', () => {
  const long = (stage) => ({ stage, nodesMin: 6 });
  const tables = {
    ...GROWTH,
    goods: [{ id: 'stone' }],
    stage: [{ band: 'a' }, { band: 'a', loadout: 'grown' }],
    subMap: [long(1), long(2)],
  };
  const clears = (params) =>
    ['stage.1.clear', 'stage.2.clear', 'band.a.clear'].map(
      play(tables, { play: 'campaign', ...params }).mean,
    );
  expect(clears({})).toEqual([0, 1, 0.5]);
  expect(clears({ loadout: 'grown' })).toEqual([1, 1, 1]);
  expect(play(tables, { play: 'campaign' }).mean('stage.2.heroRise')).toBeCloseTo(2.6 * 1.25, 9);
});

test('a card’s lift is what it causes, and not that long runs draft more', () => {
  // A run is lost only to the strong pattern, half of the time. Only a won run levels up and drafts.
  const tables = {
    monster: [
      { hp: 10, attackMin: 0, exp: 4 },
      { hp: 20, attackMin: 100, exp: 4 },
    ],
    subMap: [{ stage: 1, nodesMin: 1 }],
    pattern: [{ front: '1' }, { front: '2' }],
    patternOdds: [
      { pattern: 1, weight: 1 },
      { pattern: 2, weight: 1 },
    ],
    level: [{ exp: 1 }],
    ...cardsOf(stat('attackRatio', 1), { trigger: 'kill', action: 'gold', value: 1 }),
  };
  const { metrics, mean } = play(tables, { play: 'cards', policy: 'power' }, 2000);
  expect(agrees(metrics['card.1.lift'], 0.5)).toBe(true);
  expect(mean('card.2.lift')).toBe(0);
  expect(metrics['card.2.lift'].mean.high).toBeGreaterThan(0);
  expect([1, 2].map((key) => metrics[`card.${key}.lift`].flag.label.en)).toEqual(['Dominant', 'Dead']);
  expect(['card.1.picked', 'card.1.dps', 'card.2.dps'].map(mean)).toEqual([1, 1, 0]);
  // It is taken only where it fills all three slots, and offered unless the other does.
  expect(agrees(metrics['card.2.picked'], 1 / 7)).toBe(true);
});

test('the matrix has each hero against each monster', () => {
  const { matrices, mean } = play(
    { hero: [...WORLD.hero, { hp: 30, attackMin: 10 }] },
    { play: 'matchups', monsters: '1,2' },
  );
  expect(matrices[0].cells.map(({ value }) => value)).toEqual([1, 1, 1, 0]);
  expect(mean('win.2')).toBe(0.5);
});
