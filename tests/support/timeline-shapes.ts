// Small games, one for each way of keeping waves. Each input is `[table, fields]`.
import { workspace } from './workspace';

const fixed = (value) => ({ constant: String(value) });
const formula = (text) => ({ formula: text });
const json = (value) => `${JSON.stringify(value, null, 1)}\n`;
const csv = (text) => `${text.replaceAll(' / ', '\n')}\n`;
const WHO = { enemyType: 'enemy', density: 'count' };
const group = (amount, delay, gap) => ({ amount, delay, gap });
const units = (...pairs) => pairs.map(([enemy, count]) => ({ enemy, count }));

export const SHAPES = {
  flat: {
    files: {
      'T.csv': csv('time,enemy,count,every / 0:10,bat,5,2 / 0:45,rat,3,0.5 / 1:30,ogre,1, / 2:00,bat,8,1.5'),
    },
    inputs: { triggers: ['T', { triggerSec: 'time', ...WHO, interval: 'every' }] },
  },
  phases: {
    files: {
      'P.csv': csv('name,start,hard / A,0,1 / B,40,1.5 / C,70,2'),
      'T.csv': csv('timeMs,enemy,count / 10000,bat,2 / 50000,rat,3 / 90000,bat,4'),
    },
    params: { lengthSec: 100 },
    inputs: {
      phases: ['P', { name: 'name', startSec: 'start', diffMult: 'hard' }],
      triggers: ['T', { triggerSec: 'timeMs', ...WHO }],
    },
  },
  spans: {
    files: { 'T.csv': csv('from,until,enemy,perSec / 0,30,bat,2 / 20,50.5,rat,0.5 / 60,90,bat:3|rat:1,1') },
    inputs: { triggers: ['T', { triggerSec: 'from', endSec: 'until', enemyType: 'enemy', rate: 'perSec' }] },
  },
  summed: {
    files: {
      'W.csv': csv(
        'stage,wave,every,each,enemy,first,elite,lasts,drop / 1,1,3,2,bat,1,,60,a / 1,2,2.5,4,bat&rat,0.8,ogre,30,b / 1,3,3,5,rat,1,ogre&rat,45,c / 2,1,3,9,rat,1,,50,d / 2,2,3,9,bat,1,,50,e',
      ),
    },
    params: { stage: '1' },
    inputs: {
      waves: [
        'W',
        { '@where': formula('stage = @stage'), number: 'wave', durationSec: 'lasts', elites: 'elite' },
      ],
      triggers: [
        'W',
        {
          enemyType: 'enemy',
          firstShare: 'first',
          batch: 'each',
          interval: 'every',
          firstSpawn: fixed('afterInterval'),
        },
      ],
    },
  },
  merged: {
    files: {
      'W.csv': csv(
        'wave,lasts,boss,enemy,count,after,every / 1,30,,bat,5,0,1.5 / ,,,rat,2,4.5,2 / 2,40,ogre,bat,9,1,0.5 / ,40,,rat,4,6,1 / 3,20,,rat,6,2,1',
      ),
    },
    inputs: {
      waves: ['W', { number: 'wave', durationSec: 'lasts', bosses: 'boss' }],
      triggers: ['W', { ...WHO, triggerSec: 'after', interval: 'every' }],
    },
  },
  pauses: {
    files: {
      'W.csv': csv('wave,rest / 1,10 / 2,8 / 3,12'),
      'G.csv': csv('wave,enemy,count,every / 1,bat,5,1.5 / 1,rat,3,2 / 2,rat,6,0.5 / 3,bat,4,1 / 3,ogre,2,4'),
    },
    inputs: {
      waves: ['W', { number: 'wave', pauseAfter: 'rest' }],
      triggers: ['G', { wave: 'wave', ...WHO, interval: 'every' }],
    },
  },
  listed: {
    files: {
      'W.csv': csv('name,start,groups / Dawn,0,g1;g2 / Noon,40,g2;g3 / Dusk,90,g4'),
      'G.csv': csv(
        'id,enemy,count,delay,every / g1,bat,5,0,1 / g2,rat,3,2.5,2 / g3,ogre,2,5,4.5 / g4,bat,9,1,1',
      ),
    },
    inputs: {
      waves: ['W', { name: 'name', startSec: 'start', groupIds: 'groups' }],
      triggers: ['G', { wave: 'id', ...WHO, triggerSec: 'delay', interval: 'every' }],
    },
  },
  keyed: {
    files: {
      'W.json': json([
        { enemies: { bat: group(10, 5, 0.6) }, pause: 16 },
        { enemies: { bat: group(5, 0, 0.5), rat: group(4, 3, 2) }, pause: 14 },
        { enemies: { rat: group(6, 1.5, 1), ogre: group(2, 4, 3) }, pause: 19 },
      ]),
    },
    inputs: {
      waves: ['W', { pauseAfter: 'pause', pauseOf: fixed('first') }],
      triggers: ['W.enemies', { enemyType: 'key', density: 'amount', triggerSec: 'delay', interval: 'gap' }],
    },
  },
  queue: {
    files: {
      'W.json': json([
        { no: 1, method: 'sequential', gap: 1.5, units: units(['bat', 4], ['rat', 3]) },
        { no: 2, method: 'alternating', gap: 1, units: units(['bat', 5], ['ogre', 2]) },
        { no: 3, method: 'random', gap: 0.5, units: units(['rat', 6], ['bat', 6]) },
      ]),
    },
    inputs: {
      waves: ['W', { number: 'no', order: 'method', interval: 'gap', pauseAfter: fixed(5) }],
      triggers: ['W.units', { ...WHO, firstSpawn: fixed('afterInterval') }],
    },
  },
  keyframes: {
    files: {
      'L.json': json(
        ['cave', 'moor'].map((id) => ({
          id,
          length: 600,
          roster: ['bat', 'rat', 'ogre'],
          last: 'ogre',
          rates: [
            { t: 0, rate: 1 },
            { t: 0.5, rate: 2.5 },
            { t: 1, rate: 6 },
          ],
          chances: [
            { t: 0, of: [1, 0, 0] },
            { t: 0.4, of: [0.5, 0.3, 0.2] },
            { t: 1, of: [0, 0.25, 0.75] },
          ],
          buffs: [
            { t: 0, of: [0, 0, 0] },
            { t: 0.8, of: [2, 1.5, 0.5] },
          ],
          minis: [{ at: 300, enemy: 'ogre' }],
        })),
      ),
    },
    params: { stage: 'cave' },
    inputs: {
      stage: ['L', { durationSec: 'length', roster: formula('roster'), finalBoss: 'last' }],
      rates: ['L.rates', { atShare: 't', rate: 'rate' }],
      mixKeys: ['L.chances', { atShare: 't', weights: formula('of') }],
      hpKeys: ['L.buffs', { atShare: 't', factors: formula('of'), factorMeans: fixed('bonus') }],
      bosses: ['L.minis', { triggerSec: 'at', enemyType: 'enemy' }],
    },
  },
  oneTableOfKeys: {
    files: {
      'K.csv': csv(
        'at,every,enemy,odds,tough / 0,2,bat|rat,70|30,1 / 60,0.5,bat|ogre,50|50,1.5 / 120,0.25,rat|ogre,20|80,3',
      ),
    },
    params: { lengthSec: 150 },
    inputs: {
      rates: ['K', { startSec: 'at', interval: 'every', enemyType: 'enemy', weights: 'odds' }],
      hpKeys: ['K', { startSec: 'at', factors: 'tough' }],
    },
  },
  mixRows: {
    files: {
      'K.json': json([
        {
          at: 0,
          rate: 1.5,
          pool: [
            { enemy: 'bat', weight: 3 },
            { enemy: 'rat', weight: 1 },
          ],
        },
        {
          at: 80,
          rate: 4,
          pool: [
            { enemy: 'rat', weight: 2 },
            { enemy: 'ogre', weight: 5 },
          ],
        },
      ]),
    },
    params: { lengthSec: 120 },
    inputs: {
      rates: ['K', { startSec: 'at', rate: 'rate' }],
      mix: ['K.pool', { enemyType: 'enemy', weight: 'weight' }],
    },
  },
  wide: {
    files: {
      'W.csv': csv('wave,lasts,every,bat,rat,ogre / 1,30,1.5,5,0,0 / 2,30,1,8,3,0 / 3,45,0.5,10,6,1'),
    },
    inputs: {
      waves: ['W', { durationSec: 'lasts' }],
      triggers: ['W', { interval: 'every', 'count.bat': 'bat', 'count.rat': 'rat', 'count.ogre': 'ogre' }],
    },
  },
  lists: {
    files: {
      'T.csv': csv(
        'time,enemies,counts,every / 5,bat|rat,5|2,1.5 / 30,"[""rat"", ""ogre""]","[4, 1]",2 / 60,bat,7,1',
      ),
    },
    inputs: {
      triggers: ['T', { triggerSec: 'time', enemyType: 'enemies', counts: 'counts', interval: 'every' }],
    },
  },
  amounts: {
    files: { 'T.csv': csv('time,enemies,every / 5,bat:5; rat:2,1.5 / 30,ogre:2,2') },
    inputs: {
      triggers: [
        'T',
        { triggerSec: 'time', enemyType: 'enemies', listMeans: fixed('each'), interval: 'every' },
      ],
    },
  },
};

/** A project with one of the shapes as the timeline `game`. */
export async function openShape(name) {
  const { files, inputs, params = {} } = SHAPES[name];
  const space = workspace();
  const { api } = await space.project();
  const all = { 'E.csv': csv('id,hp / bat,10 / rat,30 / ogre,500 / imp,7'), ...files };
  await api.importFiles({ paths: Object.entries(all).map(([file, text]) => space.write(file, text)) });
  const bound = Object.entries({ enemies: ['E', { hp: 'hp' }], ...inputs });
  const binding = Object.fromEntries(bound.map(([input, [table, fields]]) => [input, { table, fields }]));
  await api.saveScenario({ scenario: { name: 'game', model: 'spawns', binding, params } });
  const timeline = () => api.readTimeline({ scenario: 'game' });
  const commit = (edit) => api.editTimeline({ scenario: 'game', ...edit });
  return { ...space, api, timeline, commit };
}
