import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../tests/support/memory';
import { spawns } from '../../../models/spawns';
import { waves } from '../../../models/waves';
import { scheduleOf, totalsOf } from '../../../sdk';
import { reviewTables } from '../../binding/review';
import { modelAsBound } from '../../binding/row-filter';
import { changeCounts, changeEnemy, removeItems } from '../gestures';
import { openHpDoubts, withoutHpDoubts } from '../view/hp-doubts';
import { itemsOf } from '../view/items';
import { readTimeline } from '../view/read';
import { findSpawnTables } from './find';
import { proposeScenario, proposeTimeline } from './propose';
import { Survey } from './survey';

const MODELS = [spawns, waves];
const ENEMIES = { Enemies: 'id hp / bat 10 / rat 30 / ogre 500' };

/** Tables are written with `/` between rows and `_` for an empty cell. A first column that never repeats is the key. */
const projectOf = (tables) =>
  snapshotOf(
    ...Object.entries(tables).map(([name, text], at) => {
      const rows = text.split(' / ').map((row) => row.split(' ').map((cell) => (cell === '_' ? '' : cell)));
      return tableOf(
        name,
        rows,
        new Set(rows.map(([first]) => first)).size === rows.length ? [0] : [],
        at + 1,
      );
    }),
  );

/** Proposes from the first table, unless `given` names another, and reads the result. */
function propose(tables, given = {}) {
  const snapshot = projectOf({ ...tables, ...(given.alone ? {} : ENEMIES) });
  const asked = { model: 'spawns', table: Object.keys(tables)[0], binding: {}, params: {}, ...given };
  const { doubts, ...draft } = proposeTimeline(snapshot, MODELS, asked);
  const timeline = readTimeline(snapshot, MODELS, { name: 'T', ...draft });
  const schedule = scheduleOf(timeline.plan);
  const { count, hp } = totalsOf(schedule);
  const { questions } = reviewTables(snapshot, modelAsBound(spawns, draft.binding), draft);
  return {
    ...draft,
    timeline,
    totals: [count, hp],
    starts: schedule.waves.map(({ start }) => start),
    spans: schedule.groups.map(({ first, last }) => `${first}-${last}`).join(' '),
    doubts: doubts.map(({ problem }) => problem.code),
    problems: [...timeline.problems, ...questions.map(({ problem }) => problem)].map(({ code }) => code),
  };
}

describe('the reading of one table', () => {
  test.each([
    ['times of its own', 'time enemy count interval / 1:30 bat 5 2 / 0:10 rat 1 _', [6, 80], '90-98 10-10'],
    ['Korean names', '등장시간 몬스터ID 마리수 스폰간격 / 10 bat 5 2 / 40 rat 2 1', [7, 110], '10-18 40-41'],
    ['Japanese names', '出現時間 敵ID 出現数 出現間隔 / 10 bat 5 2 / 40 rat 2 1', [7, 110], '10-18 40-41'],
    ['Chinese names', '波次 怪物ID 数量 出场延迟 生成间隔 / 1 bat 5 0 2 / 1 rat 2 3 1', [7, 110], undefined],
    [
      'type prefixes',
      'n_StartTime s_Monster n_Cnt f_SpawnRate / 0 bat 5 2 / 9 rat 2 0.5',
      [7, 110],
      '0-2 9-11',
    ],
    [
      'a wave that is only a label',
      'wave time enemy count / 1 0 bat 1 / 1 5 bat 1 / 2 30 rat 1',
      [3, 50],
      '0-0 5-5 30-30',
    ],
    [
      'times within each wave',
      'wave time enemy count / 1 1 bat 1 / 1 5 bat 1 / 2 1 rat 1',
      [3, 50],
      '1-1 5-5 6-6',
    ],
    [
      'a delay after the row above',
      'delay enemy count interval / 5 bat 3 1 / 10 rat 2 2 / 5 bat 1 1',
      [6, 100],
      '5-7 17-19 24-24',
    ],
    [
      'a delay that only rises',
      'delay enemy count interval / 5 bat 3 1 / 10 rat 2 2 / 20 bat 1 1 / 40 bat 1 1',
      [7, 110],
      '5-7 10-12 20-20 40-40',
    ],
    [
      'a delay between enemies',
      'wave enemy count delay restTime / 1 bat 3 0.5 10 / 2 rat 2 1 10',
      [5, 90],
      '0-1 11-12',
    ],
    [
      'batches that fill a duration',
      'wave enemy onceSpawnCount spawnInterval duration / 1 bat 2 3 10 / 2 rat 1 2 4',
      [8, 120],
      '3-9 12-14',
    ],
    ['bursts', 'time enemy burstCount burstSize interval / 0 bat 3 4 5', [12, 120], '0-10'],
    ['a count for each repeat', 'time enemy count repeat interval / 0 bat 4 3 5', [12, 120], '0-10'],
    ['a start and an end', 'startTime endTime enemy interval / 0 10 bat 2 / 5 8 rat 1', [8, 140], '0-8 5-7'],
    [
      'groups in turn',
      'wave enemy count interval / 1 bat 2 1 / 1 rat 2 3 / 2 ogre 1 1',
      [5, 580],
      '0-1 2-5 5-5',
    ],
    [
      'an order in other words',
      'wave enemy count interval method / 1 bat 2 1 parallel / 1 rat 2 3 parallel / 2 bat 1 1 queue / 2 rat 1 1 queue',
      [6, 120],
      '0-1 0-3 3-3 4-4',
    ],
    [
      'lists of counts',
      'wave enemies counts interval / 1 bat|rat 3|1 1 / 2 ogre 2 1',
      [6, 1060],
      '0-2 3-3 3-4',
    ],
    ['lists of weights', 'time enemies weights count / 0 bat;rat 3;1 8', [8, 120], '0-0'],
    ['a first enemy’s chance', 'time monsterId firstMonsterRate count / 0 bat&rat 0.5 8', [8, 120], '0-0'],
    ['counts inside a list', 'wave lineup interval / 1 bat:5,rat:2 1 / 2 ogre:1 1', [8, 610], '0-4 5-6 6-6'],
    [
      'a column for each enemy',
      'wave bats ratCount ogre interval / 1 3 1 0 1 / 2 0 0 2 1',
      [6, 1060],
      '0-2 3-3 3-4',
    ],
    [
      'numbered pairs',
      'wave monster1 count1 monster2 count2 interval / 1 bat 3 rat 1 1 / 2 _ _ ogre 2 1',
      [6, 1060],
      '0-2 3-3 3-4',
    ],
    [
      'elites and bosses',
      'wave enemy count interval eliteId bossId / 1 bat 2 1 rat _ / 2 bat 1 1 _ ogre',
      [5, 560],
      undefined,
    ],
    [
      'an HP multiplier',
      'wave enemy count interval hpMultiplier / 1 bat 2 1 _ / 2 bat 2 1 1.5',
      [4, 50],
      undefined,
    ],
    [
      'HP in percent',
      'wave enemy count interval 체력배율 / 1 bat 2 1 100 / 2 bat 2 1 150',
      [4, 50],
      undefined,
    ],
    [
      'groups that are no stages',
      'wave group enemy count interval / 1 A bat 1 1 / 1 B rat 1 1 / 2 A bat 1 1',
      [3, 50],
      undefined,
    ],
  ])('%s', (_, table, totals, spans) => {
    expect(propose({ Spawns: table })).toMatchObject({
      totals,
      ...(spans && { spans }),
      problems: [],
      doubts: [],
    });
  });

  test('rows that give their own enemy’s HP', () => {
    const named = 'wave enemy count hp interval / 1 bat 2 10 1 / 2 bat 3 50 1';
    const unnamed = 'wave amount health interval / 1 2 10 1 / 2 3 50 1';
    for (const Waves of [named, unnamed])
      expect(propose({ Waves }, { alone: true })).toMatchObject({ totals: [5, 170], problems: [] });
  });

  test('a gesture on a numbered pair writes that pair’s cells', () => {
    const { timeline } = propose({ Waves: 'wave enemy1 count1 enemy2 count2 interval / 1 bat 3 rat 1 1' });
    const second = itemsOf(timeline)
      .filter(({ kind }) => kind === 'group')
      .slice(1);
    const edits = [
      changeCounts(timeline, second, 2),
      changeEnemy(timeline, second, 'ogre'),
      removeItems(timeline, second),
    ];
    expect(edits.map(({ set }) => set.map(({ field, value }) => `${field}=${value}`).join())).toEqual([
      'density2=3',
      'enemyType2=ogre',
      'enemyType2=',
    ]);
  });

  test('keyframes of a rate hold until the next', () => {
    const read = propose(
      { Spawns: 'time spawnRate enemy / 0 1 bat / 10 2 rat' },
      { params: { lengthSec: 30 } },
    );
    expect(read).toMatchObject({ totals: [50, 1300], problems: [], doubts: [] });
  });
});

describe('what is only a guess comes with a doubt', () => {
  test.each([
    ['hpMayScale', 'wave enemy count interval HpIncreaseRate / 1 bat 2 1 0 / 2 bat 2 1 0.5', [4, 50]],
    ['hpMayScale', 'wave enemy count interval enemyLevel / 1 bat 2 1 1 / 2 bat 2 1 7', [4, 40]],
    ['readAsMs', 'time enemy count interval / 0 bat 3 500 / 2000 rat 1 500', [4, 60]],
    ['lengthAssumed', 'minute enemy interval / 0 bat 10 / 1 rat 20', [9, 150]],
    ['paceAssumed', 'wave enemy count / 1 bat 2 / 2 rat 1', [3, 50]],
  ])('%s', (code, Spawns, totals) => {
    const { doubts, ...read } = propose({ Spawns });
    expect([new Set(doubts), read.totals, read.problems]).toEqual([new Set([code]), totals, []]);
  });

  test('columns that seem to count enemies, and a table that says nothing', () => {
    const Waves = 'wave normal speed tank interval / 1 5 _ _ 1 / 2 3 1 1 1';
    expect(propose({ Waves }, { alone: true })).toMatchObject({ totals: [10, 0], doubts: ['countsAssumed'] });
    for (const Shop of ['item price / sword 5', 'id prefab count cooldown / fire ball 3 2'])
      expect(propose({ Shop }).doubts).toEqual(['noSpawnsFound']);
  });
});

describe('stages', () => {
  const GAME = {
    Stages: 'stageId hpMultiplier / 1 1 / 2 3',
    Waves: 'stageId wave enemy count interval / 1 1 bat 2 1 / 1 2 rat 1 1 / 2 1 bat 4 1 / 2 2 rat 9 1',
  };
  const filtered = (formula) => ({
    table: 'Waves',
    binding: { waves: { table: 'Waves', fields: { '@where': { formula } } } },
  });

  test('either table leads to the same reading, of one stage at a time', () => {
    const read = propose(GAME);
    expect(read).toMatchObject({ params: { stage: '1' }, totals: [3, 50], problems: [] });
    expect(propose(GAME, { table: 'Waves' }).binding).toEqual(read.binding);
    expect(propose(GAME, { params: { stage: '2' } }).totals).toEqual([13, 930]);
  });

  test('a filter that names a stage takes that stage’s row, and any other keeps to one stage', () => {
    expect(propose(GAME, filtered('stageId = "2"'))).toMatchObject({
      params: { stage: '2' },
      totals: [13, 930],
    });
    expect(propose(GAME, filtered('enemy = "bat"')).totals).toEqual([2, 20]);
    expect(propose(GAME, filtered('true')).totals[0]).toBe(16);
  });

  test.each([
    [
      'a level where the waves start again',
      'level wave enemy count interval / 1 1 bat 1 1 / 1 2 bat 1 1 / 2 1 rat 5 1',
      { stage: '1' },
    ],
    [
      'a column with any name',
      'arena wave enemy count interval / a 1 bat 1 1 / a 2 bat 1 1 / b 1 rat 5 1',
      { stage: 'a' },
    ],
    [
      'two columns',
      'chapter stage time enemy count / 1 1 0 bat 2 / 1 2 0 rat 5 / 2 1 0 rat 7',
      { chapter: '1', stage: '1' },
    ],
    [
      'one that is named once',
      '스테이지 시간 적 수량 / 숲 0 bat 1 / _ 5 bat 1 / 동굴 0 rat 5',
      { stage: '숲' },
    ],
  ])('%s', (_, Spawns, params) => {
    expect(propose({ Spawns })).toMatchObject({ params, totals: [2, 20], problems: [] });
  });

  test('a stage that lists its waves plays them in its order, and may repeat one', () => {
    const tables = {
      Levels: 'id waves / one b,a,b / two a',
      Waves: 'id enemy count duration / a bat 2 10 / b rat 1 5 / c ogre 1 5',
    };
    const read = propose(tables);
    expect(read).toMatchObject({ totals: [4, 80], starts: [0, 5, 15], problems: [] });
    expect(new Set(itemsOf(read.timeline).map(({ id }) => id)).size).toBe(6);
    expect(propose(tables, { table: 'Waves', params: { stage: 'two' } }).totals).toEqual([2, 20]);
  });
});

describe('tables that are linked by ids', () => {
  test.each([
    [
      'spawns name their wave',
      {
        Waves: 'waveId duration / 1 30 / 2 20',
        Spawns: 'waveId enemy count interval / 1 bat 2 1 / 2 rat 1 1 / 2 bat 1 1',
      },
    ],
    [
      'waves list their groups',
      {
        Waves: 'wave duration groupIds / 1 30 g1 / 2 20 g2|g3',
        SpawnGroups: 'groupId enemy count interval / g1 bat 2 1 / g2 rat 1 1 / g3 bat 1 1 / g4 ogre 1 1',
      },
    ],
    [
      'waves name a mix',
      {
        Waves: 'wave duration count poolId / 1 30 2 p / 2 20 2 q',
        Pools: 'poolId enemy weight / p bat 5 / q bat 1 / q rat 1',
      },
    ],
  ])('%s', (_, tables) => {
    for (const table of Object.keys(tables))
      expect(propose(tables, { table })).toMatchObject({ totals: [4, 60], starts: [0, 30], problems: [] });
  });

  test('enemies are found by their values, in whichever column holds them', () => {
    const tables = {
      Spawns: 'time type count / 0 Imp 2',
      Towers: 'id hp / 1 900',
      Bestiary: 'id name maxHealth moveSpeed bounty / 1 Imp 7 2 3',
    };
    expect(propose(tables).binding.enemies).toEqual({
      table: 'Bestiary',
      fields: { id: 'name', hp: 'maxHealth', speed: 'moveSpeed', gold: 'bounty' },
    });
  });
});

describe('what the user says', () => {
  const Spawns = 'wave enemy count interval duration / 1 bat 2 5 20';
  const withTriggers = (bound) => ({ binding: { triggers: { table: 'Spawns', fields: {}, ...bound } } });

  test('takes the place of the proposal, piece by piece', () => {
    expect(propose({ Spawns }).totals).toEqual([2, 20]);
    expect(propose({ Spawns }, withTriggers({ fields: { batch: 'count' } })).totals).toEqual([8, 80]);
    expect(propose({ Spawns }, withTriggers({ keepsDefault: { interval: true } }))).toMatchObject({
      spans: '0-0',
      problems: [],
    });
    expect(propose({ Spawns }, { declined: ['enemies'] }).binding.enemies).toBeUndefined();
  });

  test.each(['interval', 'spawnRate', 'batchSize', 'repeats'])(
    'a column %s that nothing reads is asked about',
    (name) => {
      const fields = { triggerSec: 'time', enemyType: 'enemy', density: 'count' };
      const draft = { model: 'spawns', binding: { triggers: { table: 'S', fields } }, params: {} };
      const ask = (value) => {
        const snapshot = projectOf({ S: `time enemy count ${name} / 0 bat 4 ${value}` });
        const { problems } = readTimeline(snapshot, MODELS, { name: 'T', ...draft });
        return [
          ...reviewTables(snapshot, spawns, draft).questions.map(({ problem }) => problem),
          ...problems,
        ].map(({ code }) => code);
      };
      expect([ask(2), ask('_')]).toEqual([['columnUnused', 'columnUnused'], []]);
    },
  );
});

describe('a project', () => {
  const OTHERS = {
    ...ENEMIES,
    Loot: 'monster item count dropRate / bat gem 1 0.5',
    Skills: 'id cooldown count duration / a 1 2 3',
    Monsters: 'id hp spawnTime count / m 1 2 3',
  };
  const Waves = 'wave enemy count interval / 1 bat 2 1';

  test('offers only the tables that hold waves, the likeliest first', () => {
    const snapshot = projectOf({ ...OTHERS, Ambush: 'time enemy count / 0 bat 1', Waves });
    expect(findSpawnTables(new Survey(snapshot)).map(({ table }) => table)).toEqual(['Waves', 'Ambush']);
  });

  test('gives a new scenario its waves, and asks where two tables are as likely', () => {
    const scenarioOf = (tables) =>
      proposeScenario(projectOf({ ...OTHERS, ...tables }), MODELS, spawns, { binding: {}, params: {} });
    expect(scenarioOf({ Waves }).binding).toEqual(propose({ Waves }).binding);
    expect(scenarioOf({ EasyWaves: Waves, HardWaves: Waves }).doubts[0].problem.code).toBe('whichTable');
  });

  test('is played by waves only where its rows have their own times and its enemies do damage', () => {
    const modelOf = (tables) =>
      proposeTimeline(projectOf(tables), MODELS, { table: Object.keys(tables)[0], binding: {}, params: {} })
        .model;
    const [S, Enemies] = ['time enemy count / 0 bat 1', 'id hp damage / bat 1 1'];
    const cases = [{}, { S }, { S, Enemies }, { S, ...ENEMIES }, { Waves, Enemies }];
    expect(cases.map(modelOf)).toEqual(['waves', 'waves', 'waves', 'spawns', 'spawns']);
  });
});

test('delays that mostly grow down a wave count from its start', () => {
  const Spawns =
    'wave enemy count interval delay_before_spawn / 1 bat 9 1 1 / 1 rat 1 1 2 / 1 bat 1 1 4 / 1 rat 1 1 6 / 1 bat 1 1 5';
  const { spans } = propose({ Spawns: `${Spawns} / 2 bat 1 1 1 / 2 rat 1 1 3` });
  expect(spans).toBe('1-9 2-2 4-4 6-6 5-5 10-10 12-12');
});

test('an enemy is offered to gestures as the spawns spell it', () => {
  const tables = {
    Spawns: 'time enemy count / 0 bigBat 2 / 5 rat 1',
    Enemies: 'id hp / big-bat 10 / rat 30',
  };
  const { totals, timeline } = propose(tables, { alone: true });
  expect([totals, timeline.enemies.map(({ name }) => name)]).toEqual([
    [3, 50],
    ['bigBat', 'rat'],
  ]);
});

test('a column that seems to scale HP stays in doubt until it is used or dismissed', () => {
  const { binding, timeline } = propose({
    Spawns: 'wave enemy count interval enemyLevel / 1 bat 2 1 1 / 2 bat 2 1 7',
  });
  const withHp = (formula) => ({ ...binding, enemies: { ...binding.enemies, fields: { hp: { formula } } } });
  expect(timeline.hpDoubts).toEqual(['Spawns.enemyLevel']);
  const doubts = openHpDoubts(withHp('hp + 0 * 1'));
  expect(doubts).toHaveLength(1);
  expect(openHpDoubts(withHp('hp + 2 * wave.enemyLevel'))).toEqual([]);
  expect(openHpDoubts(withoutHpDoubts(binding, doubts))).toEqual([]);
});
