// Small games that each keep their waves in another way, with a timeline called `t`.
import { itemsOfKind } from '../../src/core/timelines/view/items';
import { workspace } from './workspace';

const formula = (text) => ({ formula: text });
const ENEMIES = 'id,hp\nbat,10\nrat,30\nogre,500\n';
const enemies = { table: 'Enemies', fields: { hp: 'hp' } };

/** Three stages of four waves. Only stage 3 has ogres. */
export const STAGE_ROWS = [1, 2, 3].flatMap((stage) =>
  [1, 2, 3, 4].map((wave) => ({
    stage,
    wave,
    lasts: 10 * wave + stage,
    each: stage + wave,
    enemy: wave === 2 ? 'bat&Rat' : 'bat',
    elite: stage === 3 && wave === 4 ? 'ogre:2' : '',
    bonus: 0,
  })),
);
export const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n') + '\n';

const group = (amount, startDelay = 0) => ({ amount, startDelay, gap: 1 });
export const KEYED_WAVES = [
  { pause: 5, enemies: { bat: group(3) } },
  { pause: 6, enemies: { bat: group(5), rat: group(2, 1) } },
  { pause: 7, enemies: { rat: group(8) } },
  { pause: 8, enemies: { bat: group(11), ogre: group(1, 4) } },
];
export const QUEUED_WAVES = KEYED_WAVES.map(({ pause, enemies: own }) => ({
  pause,
  units: Object.entries(own).map(([name, { amount }]) => ({ name, count: amount })),
}));

const level = (id, rates) => ({
  id,
  length: 100,
  roster: 'bat|rat',
  boss: 'ogre',
  rates: rates.map((rate, at) => ({ t: at / 4, rate })),
  mixes: [
    { t: 0, weights: '1|0' },
    { t: 1, weights: '0|1' },
  ],
});
export const LEVELS = [level('wood', [1, 2, 3, 4, 5]), level('cave', [6, 7, 8, 9, 10])];

export const GAMES = {
  stages: {
    file: 'Waves.csv',
    data: STAGE_ROWS,
    params: { stage: '1' },
    binding: {
      waves: {
        table: 'Waves',
        fields: {
          '@where': formula('stage = @stage'),
          number: 'wave',
          durationSec: 'lasts',
          elites: 'elite',
        },
      },
      triggers: { table: 'Waves', fields: { enemyType: 'enemy', density: 'each' } },
      enemies: { table: 'Enemies', fields: { hp: formula('hp * (1 + wave.bonus)') } },
    },
  },
  keyed: {
    file: 'Waves.json',
    data: KEYED_WAVES,
    binding: {
      waves: { table: 'Waves', fields: { pauseAfter: 'pause' } },
      triggers: {
        table: 'Waves.enemies',
        fields: { enemyType: 'key', density: 'amount', triggerSec: 'startDelay', interval: 'gap' },
      },
      enemies,
    },
  },
  queued: {
    file: 'Waves.json',
    data: QUEUED_WAVES,
    binding: {
      waves: {
        table: 'Waves',
        fields: { pauseAfter: 'pause', order: { constant: 'sequential' }, interval: { constant: '1' } },
      },
      triggers: { table: 'Waves.units', fields: { enemyType: 'name', density: 'count' } },
      enemies,
    },
  },
  keyframes: {
    file: 'Levels.json',
    data: LEVELS,
    params: { stage: 'wood' },
    binding: {
      stage: { table: 'Levels', fields: { durationSec: 'length', roster: 'roster', finalBoss: 'boss' } },
      rates: { table: 'Levels.rates', fields: { atShare: 't', rate: 'rate' } },
      mixKeys: { table: 'Levels.mixes', fields: { atShare: 't', weights: 'weights' } },
      enemies,
    },
  },
  columns: {
    file: 'Waves.csv',
    data: [
      { time: 0, bats: 4, rats: 0 },
      { time: 30, bats: 6, rats: 2 },
    ],
    binding: {
      triggers: { table: 'Waves', fields: { triggerSec: 'time', 'count.bat': 'bats', 'count.rat': 'rats' } },
      enemies,
    },
  },
};

export async function waveGame(shape, space = workspace()) {
  const { file, data, binding, params = {} } = GAMES[shape];
  const { api, session } = await space.project({ jobs: 1 });
  const save = (rows) => space.write(file, file.endsWith('.csv') ? csv(rows) : JSON.stringify(rows, null, 2));
  await api.importFiles({ paths: [save(data), space.write('Enemies.csv', ENEMIES)] });
  await api.saveScenario({ scenario: { name: 't', model: 'spawns', binding, params } });
  await api.saveVersion({ message: 'Start' });
  const read = () => api.readTimeline({ scenario: 't' });
  return {
    api,
    space,
    session,
    save,
    read,
    set: (...assignments) => api.assign({ assignments }),
    show: (stage) => api.assign({ values: [{ address: '@stage', value: stage, scenario: 't' }] }),
    table: (name) => session.project.working.table(name),

    /** Commits a gesture, which is given the timeline and its items of one kind. */
    async gesture(kind, make) {
      const timeline = await read();
      await api.editTimeline({ scenario: 't', ...make(timeline, itemsOfKind(timeline, kind)) });
    },
  };
}
