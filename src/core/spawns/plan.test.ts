import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../tests/support/memory';
import { spawns } from '../../models/spawns';
import { scheduleOf, totalsOf } from '../../sdk';
import { resolveParams } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { problemsOfStage, readStage } from './bind';

const ENEMIES = 'id hp / bat 10 / rat 30 / ogre 500';
const fixed = (value) => ({ constant: String(value) });
const formula = (text) => ({ formula: text });

/** Tables are written with `/` between rows and `_` for an empty cell. Each input is `[table, fields]`. */
function read(tables, inputs, params = {}) {
  const snapshot = snapshotOf(
    ...Object.entries({ Enemies: ENEMIES, ...tables }).map(([name, text], at) => {
      const rows = text.split(' / ').map((row) => row.split(' ').map((cell) => (cell === '_' ? '' : cell)));
      return tableOf(name, rows, rows[0][0] === 'id' ? [0] : [], at + 1);
    }),
  );
  const binding = Object.fromEntries(
    Object.entries({ enemies: ['Enemies', { hp: 'hp' }], ...inputs }).map(([input, [table, fields]]) => [
      input,
      { table, fields },
    ]),
  );
  const model = modelAsBound(spawns, binding);
  const stage = readStage(snapshot, model, binding, resolveParams(model, [params]));
  const schedule = scheduleOf(stage.plan);
  const { count, hp } = totalsOf(schedule);
  return {
    totals: [count, hp],
    length: schedule.lengthSec,
    starts: schedule.waves.map(({ start }) => start),
    spans: schedule.groups.map(({ first, last }) => [first, last]),
    problems: problemsOfStage(stage).map(({ code, place }) => `${code} ${place}`),
  };
}

const PLAIN = { triggerSec: 'time', enemyType: 'enemy', density: 'count', interval: 'every' };
const plain = (rows, params, fields = PLAIN) =>
  read({ T: `time enemy count every / ${rows}` }, { triggers: ['T', fields] }, params);

describe('time', () => {
  test('rows with their own times, cut by the end of the stage', () => {
    const rows = '0:10 bat 5 2 / 1:30 RAT 3 _';
    expect(plain(rows)).toMatchObject({
      totals: [8, 140],
      spans: [
        [10, 18],
        [90, 90],
      ],
      length: 90,
      problems: [],
    });
    expect(plain(rows, { lengthSec: 14 }).totals).toEqual([3, 30]);
  });

  test('summed durations hold as many batches as fit, with or without a wait before the first', () => {
    const W = 'stage lasts every each enemy / 1 10 3 2 bat / 1 6 3 1 rat / 2 9 1 99 ogre';
    const stage = (firstSpawn) =>
      read(
        { W },
        {
          waves: ['W', { durationSec: 'lasts', '@where': formula('stage = @stage') }],
          triggers: [
            'W',
            { enemyType: 'enemy', batch: 'each', interval: 'every', firstSpawn: fixed(firstSpawn) },
          ],
        },
        { stage: '1' },
      );
    expect(stage('afterInterval')).toMatchObject({
      starts: [0, 10],
      spans: [
        [3, 9],
        [13, 16],
      ],
      totals: [8, 120],
      length: 16,
    });
    expect(stage('atStart')).toMatchObject({
      spans: [
        [0, 9],
        [10, 13],
      ],
      totals: [10, 140],
    });
  });

  const paused = (
    waves,
    W = 'n pause delay enemy count every / 1 5 0 bat 3 1 / _ _ 4 rat 2 3 / 2 9 1 bat 2 2 / 3 1 0 ogre 1 0',
  ) =>
    read(
      { W },
      {
        waves: ['W', { number: 'n', ...waves }],
        triggers: ['W', { ...PLAIN, triggerSec: 'delay' }],
      },
    );

  test('a pause follows the last spawn of any group', () => {
    expect(paused({ pauseAfter: 'pause' }).starts).toEqual([0, 12, 24]);
    expect(paused({ pauseAfter: 'pause', pauseOf: fixed('first') }).starts).toEqual([0, 12, 20]);
    expect(paused({ pauseBefore: 'pause' }).starts).toEqual([5, 21, 25]);
  });

  test('queued groups wait for each other', () => {
    const W = 'n pause delay enemy count every / 1 0 0 bat 3 1 / 1 0 0 rat 1 1';
    const spans = (order) => paused({ order: fixed(order) }, W).spans;
    expect(spans('sequential')).toEqual([
      [0, 2],
      [3, 3],
    ]);
    expect(spans('alternating')).toEqual([
      [0, 3],
      [1, 1],
    ]);
    expect(spans('random')).toEqual([
      [0, 3],
      [0, 3],
    ]);
  });

  test('rows of one wave that disagree are reported', () => {
    const W = 'n pause delay enemy count every / 1 5 0 bat 3 1 / 1 6 0 rat 1 1';
    expect(paused({ pauseAfter: 'pause' }, W).problems).toEqual(['waveRowsDiffer W[#2].pause']);
  });

  test('keyframes at shares of the stage', () => {
    const tables = {
      R: 't rate / 0 1 / 0.5 3',
      M: 't chances / 0 1;0 / 1 0;1',
      H: 't bonus / 0 1',
      S: 'id who last / a bat;rat ogre',
    };
    const inputs = {
      stage: ['S', { roster: 'who', finalBoss: 'last' }],
      rates: ['R', { atShare: 't', rate: 'rate' }],
      mixKeys: ['M', { atShare: 't', weights: 'chances' }],
      hpKeys: ['H', { atShare: 't', factors: 'bonus', factorMeans: fixed('bonus') }],
    };
    // In 12 s, 12 + 18 enemies come. The rats among them are the integral of rate × t / 12, which is 3.5 + 13.5.
    expect(read(tables, inputs, { lengthSec: 12 }).totals).toEqual([31, 2 * (13 * 10 + 17 * 30) + 500]);
    expect(read(tables, inputs).problems).toEqual(['shareNeedsLength @lengthSec']);
  });

  test('the last of the rates that hold is not dropped', () => {
    const fields = { startSec: 't', rate: 'rate', enemyType: 'enemy', between: fixed('step') };
    expect(read({ R: 't rate enemy / 0 1 bat / 10 2 rat' }, { rates: ['R', fields] }).totals).toEqual([
      30, 700,
    ]);
  });

  test('a wave of millions is added up, and not listed', () => {
    expect(plain('0 bat 7200000000 0.005')).toMatchObject({
      totals: [7.2e9, 7.2e10],
      length: 35_999_999.995,
    });
  });
});

describe('who comes', () => {
  const who = (cells, fields) =>
    read(
      { T: `time enemy count more / 0 ${cells}` },
      { triggers: ['T', { triggerSec: 'time', enemyType: 'enemy', ...fields }] },
    );

  test.each([
    ['an even mix', 'bat&rat 10 _', { density: 'count' }, [10, 200]],
    ['weights', 'bat|rat 10 70|30', { density: 'count', weights: 'more' }, [10, 160]],
    ['weights with decimal commas', 'bat;rat 10 0,7;0,3', { density: 'count', weights: 'more' }, [10, 160]],
    [
      'a chance for the first, and else the whole list',
      '["bat","rat"] 10 0.8',
      { density: 'count', firstShare: 'more' },
      [10, 120],
    ],
    ['each of a list', 'bat,rat 10 _', { density: 'count', listMeans: fixed('each') }, [20, 400]],
    ['counts in a list of their own', 'bat&0&rat 5&0&2 _', { counts: 'count' }, [7, 110]],
    ['counts beside the names', 'bat:5,rat:2 _ _', { listMeans: fixed('each') }, [7, 110]],
    ['a column for each enemy', '_ 4 2', { 'count.bat': 'count', 'count.ogre': 'more' }, [6, 1040]],
  ])('%s', (_, cells, fields, totals) => {
    expect(who(cells, fields)).toMatchObject({ totals, problems: [] });
  });

  test('waves pick groups by id, and groups pick a weighted mix', () => {
    const stage = read(
      {
        W: 'id lasts groups boss / a 10 g1&g2 0 / b 10 g1 ogre',
        G: 'group count mix / g1 4 m / g2 1 n / g3 9 n',
        M: 'mix enemy weight / m bat 3 / _ rat 1 / n rat 1',
      },
      {
        waves: ['W', { durationSec: 'lasts', groupIds: 'groups', bosses: 'boss' }],
        triggers: ['G', { wave: 'group', density: 'count', mixId: 'mix' }],
        mix: ['M', { mixId: 'mix', enemyType: 'enemy', weight: 'weight' }],
      },
    );
    expect(stage).toMatchObject({ totals: [10, 60 + 30 + 60 + 500], problems: [] });
  });

  test('HP is worked out for each wave and stage', () => {
    const stage = read(
      { S: 'id level / a 1 / b 3', W: 'lasts enemy count bonus / 10 bat 2 0.5 / 10 bat 1 1' },
      {
        stage: ['S', {}],
        waves: ['W', { durationSec: 'lasts' }],
        triggers: ['W', { enemyType: 'enemy', density: 'count' }],
        enemies: [
          'Enemies',
          { hp: formula('(hp + stage.level) * (1 + wave.bonus) * waveNumber + waveStart') },
        ],
      },
      { stage: 'b' },
    );
    expect(stage.totals).toEqual([3, 2 * 19.5 + 62]);
  });
});

describe('what cannot be read names its cell', () => {
  test.each([
    ['0 bot 1 1', 'unknownRow T[#1].enemy'],
    ['_ bat 1 1', 'emptyInput T[#1].time'],
    ['0 bat _ _', 'emptyInput T[#1].count'],
    ['0 bat TBD 1', 'tbdInput T[#1].count'],
  ])('%s', (row, expected) => expect(plain(row).problems).toEqual([expected]));

  test('a group that never ends', () => {
    const { density, ...fields } = PLAIN;
    expect(plain('0 bat 1 2', {}, fields).problems).toEqual(['groupNeverEnds T[#1].every']);
    expect(plain('0 bat 1 2', { lengthSec: 10 }, fields)).toMatchObject({ totals: [5, 50], problems: [] });
  });

  test('a spawn of a wave that does not exist', () => {
    const stage = read(
      { W: 'id lasts / 1 10', G: 'wave enemy / 1 bat / 2 rat' },
      {
        waves: ['W', { durationSec: 'lasts' }],
        triggers: ['G', { wave: 'wave', enemyType: 'enemy' }],
      },
    );
    expect(stage.problems).toEqual(['unknownRow G[#2].wave']);
  });

  test('but a bad enemy that does not come stops nothing', () => {
    const tables = { Enemies: 'id hp / bat 10 / rat TBD', T: 'time enemy count every / 0 bat 2 1' };
    expect(read(tables, { triggers: ['T', PLAIN] })).toMatchObject({ totals: [2, 20], problems: [] });
  });
});

test('a wave that waits for the field to be cleared starts after the fight and the pause', () => {
  const W = 'enemy count every / bat 3 2 / rat 2 1 / bat 1 1';
  const triggers = ['W', { enemyType: 'enemy', density: 'count', interval: 'every' }];
  const waves = ['W', { fightSec: fixed(10), pauseAfter: fixed(3) }];
  expect(read({ W }, { waves, triggers })).toMatchObject({ starts: [0, 17, 31], length: 31 });
});

test('names match apart from separators, paths and extensions, if only one enemy fits', () => {
  const Enemies = 'id hp / big-bat_lvl_1 10 / rat 30 / a_b 1 / a-b 2 / x1-2 7';
  const names = ['big_batLVL1', 'res://foes/Rat.tscn', 'a_b', 'ab', 'ab', 'x12', 'a-b/rat'];
  const T = `time enemy count every / ${names.map((name) => `0 ${name} 2 1`).join(' / ')}`;
  const { totals, problems } = read({ Enemies, T }, { triggers: ['T', PLAIN] });
  expect(totals).toEqual([14, 20 + 60 + 2 + 32]);
  expect(problems).toEqual(['unknownRow T[#4].enemy', 'unknownRow T[#6].enemy']);
});
