import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../../tests/support/memory';
import { byName } from '../../../tests/support/models';
import { eventsOf, gameOf, measure } from '../../../tests/support/waves';
import { TrialRunner } from '../../core/runner/trial-runner';
import { waves } from '.';
import { clockTime } from './frames';
import { gridFor } from './grid';

const play = (game, trials = 1) => measure(gameOf(game), trials);
const framesOf = (name, game) =>
  eventsOf(gameOf(game)).flatMap(([frame, found]) => (found === name ? [frame] : []));
const swarm = (density, more = {}) => ({ density, eventEffect: 'SWARM_BURST', ...more });
const levelsOf = (count, expToNext) => Array.from({ length: count }, () => ({ expToNext }));

/** Each frame at which a replay's line changes, with its new value. Exact for stages of up to 15 s. */
function changes(name, game) {
  const [{ x, y }] = byName(play(game).player.replay(0).tracks)[`run.${name}`].paths;
  return Object.fromEntries(
    x.flatMap((at, index) => (y[index] === y[index - 1] ? [] : [[Math.ceil(at * 60 - 1e-6), y[index]]])),
  );
}

describe('scripted spawns', () => {
  test('a swarm of 20 comes out 6, 6, 6, 2 on frames 0, 3, 6, 9', () => {
    expect(changes('enemies', { triggers: [swarm(20)] })).toEqual({ 0: 6, 3: 12, 6: 18, 9: 20 });
    expect(framesOf('SPAWN_MODE', { triggers: [swarm(20)] })).toEqual([0, 9]);
    expect(changes('backlog', { triggers: [swarm(20)] })).toEqual({ 0: 0 });
  });

  test('others come out at once, once, and behind a swarm that came first', () => {
    expect(changes('enemies', { triggers: [{ triggerSec: 1, density: 20 }] })).toEqual({ 0: 0, 60: 20 });
    expect(changes('enemies', { triggers: [swarm(8), { density: 5 }] })).toEqual({ 0: 6, 3: 13 });
  });

  test('two swarms share the gap between batches', () => {
    expect(changes('enemies', { triggers: [swarm(2), swarm(7)] })).toEqual({ 0: 2, 3: 8, 6: 9 });
  });

  test('density is multiplied into enemies and rounded', () => {
    const game = { triggers: [{ density: 1.5 }], director: { unitsPerDensity: 3 } };
    expect(play(game).mean('peakEnemies')).toBe(5);
  });

  test('over the hard cap they wait, and take a place on the frame after it is freed', () => {
    const game = { triggers: [{ density: 4 }], enemies: [{ hp: 1 }], director: { hardCap: 2 } };
    expect(changes('backlog', game)).toEqual({ 0: 2, 61: 1, 121: 0 });
    expect(changes('enemies', game)).toEqual({ 0: 2, 181: 1, 241: 0 });
  });

  test('or they are dropped', () => {
    const game = {
      triggers: [swarm(20)],
      enemies: [{ hp: 1, isBoss: true, reward: 1 }],
      director: { hardCap: 8 },
      seconds: 30,
    };
    expect(play(game).mean('reward')).toBe(20);
    expect(play({ ...game, params: { overflow: 'drop' } }).mean('reward')).toBe(8);
  });

  test('a phase’s cap does not hold them', () => {
    expect(play({ phases: [{ maxEnemyCount: 3 }], triggers: [{ density: 50 }] }).mean('peakEnemies')).toBe(
      30,
    );
  });

  test.each([{ enemyType: '' }, { density: 0 }])('a trigger with %o only talks and shakes', (blank) => {
    const events = eventsOf(gameOf({ phases: [], triggers: [{ ...blank, comms: 'Hi', shake: 1 }] }));
    expect(events.join(' ')).toBe('0,COMMS 0,SCREEN_SHAKE');
  });

  test('a time between frames fires on the next, and the end of the stage never comes', () => {
    const triggers = [10, 0.11, 4.15].map((triggerSec) => ({ triggerSec }));
    expect(framesOf('SCRIPTED_SPAWN', { triggers })).toEqual([7, 249]);
  });
});

describe('phases and fillers', () => {
  const enemies = [{ fillerWeight: 1 }];

  test('fillers come at the active phase’s interval, up to its cap, whatever the order of the rows', () => {
    const phases = [
      { startSec: 7, maxEnemyCount: 4, spawnIntervalMult: 3, diffMult: 4 },
      { maxEnemyCount: 2 },
    ];
    // The turn at 6 s finds no room. The next comes 2 × 3 ÷ 4 s after it.
    expect(changes('enemies', { phases, enemies, seconds: 12 })).toEqual({
      0: 0,
      120: 1,
      240: 2,
      450: 3,
      540: 4,
    });
    expect(framesOf('STAGE_TRANSITION', { phases })).toEqual([0, 420]);
  });

  test('a phase with the last one’s name takes effect unannounced', () => {
    const phases = [{ name: 'X' }, { name: 'X', startSec: 5, diffMult: 3 }];
    expect(framesOf('STAGE_TRANSITION', { phases })).toEqual([0]);
    expect(changes('tension', { phases })).toEqual({ 0: 1, 300: 3 });
  });

  test.each([
    [[], 'There are no phases'],
    [[{ startSec: 75, diffMult: 9 }], 'Before the first phase, at 1:15'],
  ])('without an active phase the values are neutral, and the result says so', (phases, words) => {
    const { player, mean } = play({ phases, enemies });
    expect(mean('peakEnemies')).toBe(4);
    expect(player.simulation.assumptions[0].en).toContain(words);
  });

  test('fillers are drawn by weight', () => {
    const boss = { hp: 1, fillerWeight: 1, isBoss: true, reward: 1 };
    const game = { seconds: 201, enemies: [{ hp: 1, fillerWeight: 3 }, { hp: 1 }, boss] };
    expect(play(game, 2000).mean('reward')).toBeCloseTo(25, 0);
  });

  test.each(['0', '-5'])('an interval of %s is one frame, and stops at the hard cap', (filler) => {
    const game = { enemies, phases: [{ maxEnemyCount: 99 }], director: { hardCap: 3 }, params: { filler } };
    expect(changes('enemies', game)).toEqual({ 0: 0, 1: 1, 2: 2, 3: 3 });
  });

  test('difficulty scales the HP and damage that an enemy spawns with', () => {
    const game = {
      phases: [{ diffMult: 2 }, { startSec: 1, diffMult: 10 }],
      triggers: [{}],
      enemies: [{ hp: 1.5, damage: 5, isBoss: true }],
    };
    expect(framesOf('PERMANENT_REWARD', game)).toEqual([180]);
    expect(changes('hp', game)).toEqual({ 0: 90, 60: 80, 120: 70 });
  });

  test.each(['wait', 'drop'])('a huge swarm still ends where overflow is "%s"', (overflow) => {
    const game = { triggers: [swarm(100_000), { density: 100_000 }], director: { unitsPerDensity: 1e308 } };
    expect(play({ ...game, seconds: 900, params: { overflow } }).mean('peakEnemies')).toBe(30);
  });
});

describe('the EXP boost', () => {
  // One kill at 10 s, worth one level.
  const levelsGained = (spikes, params = {}) =>
    play({
      seconds: 60,
      triggers: [
        { triggerSec: 10 },
        ...spikes.map((triggerSec) => ({ triggerSec, density: 0, isSpike: true })),
      ],
      enemies: [{ hp: 1, exp: 1 }],
      levels: levelsOf(20, 1),
      params,
    }).mean('level') - 1;

  test('holds from 30 s before a spike up to the spike', () => {
    expect([40.01, 40, 10.01, 10].map((spike) => levelsGained([spike]))).toEqual([1, 2, 2, 1]);
  });

  test('counts once where two overlap, unless they stack', () => {
    expect(levelsGained([20, 30], { expBoost: 3 })).toBe(3);
    expect(levelsGained([20, 30], { expBoost: 3, boostsStack: true })).toBe(9);
  });

  test('is logged as its window opens', () => {
    const triggers = [5, 50].map((triggerSec) => ({ triggerSec, isSpike: true }));
    expect(framesOf('EXP_DENSITY_BOOST', { triggers, seconds: 60 })).toEqual([0, 1200]);
  });
});

describe('the player', () => {
  const boss = { isBoss: true, reward: 7 };

  test('is hit once an enemy has approached, and recovers in between', () => {
    const game = { seconds: 60, triggers: [{}], enemies: [{ damage: 40, approachSec: 3, attackSec: 2 }] };
    expect(play(game).mean('deathSeconds')).toBe(7);
    // 60, 40, 20, 0: the first three seconds of recovery are lost at full HP.
    expect(play({ ...game, player: { recovery: 10 } }).mean('deathSeconds')).toBe(9);
  });

  // A seventh of a second is 8.57 frames. Rounded to 9, seventy attacks would take 630.
  test.each([
    [1 / 7, 70, 600],
    [0.0014, 1000, 84],
  ])(
    'attacks every %d s, so that %d blows end in frame %d, and so does an enemy',
    (attackSec, blows, frame) => {
      const game = { seconds: 60, triggers: [{}] };
      const killing = { ...game, enemies: [{ hp: blows, ...boss }], player: { attackSec } };
      expect(framesOf('PERMANENT_REWARD', killing)).toEqual([frame]);
      const enemies = [{ damage: 1, attackSec, approachSec: attackSec }];
      expect(framesOf('DEATH', { ...game, enemies, player: { hp: blows } })).toEqual([frame]);
    },
  );

  test('meets seven fillers a second, at an interval that is no whole number of frames', () => {
    const game = {
      seconds: 10.01,
      enemies: [{ fillerWeight: 1 }],
      phases: [{ maxEnemyCount: 100 }],
      director: { fillerSec: 1 / 7, hardCap: 100 },
    };
    expect(play(game).mean('peakEnemies')).toBe(70);
  });

  test('who avoids every hit is never hit, however fast they come', () => {
    const game = { triggers: [{}], enemies: [{ damage: 100, attackSec: 0.001 }], params: { avoid: 1 } };
    expect(play({ ...game, seconds: 36_000, director: { fps: 1 } }).mean('survive')).toBe(1);
  });

  test('hits the oldest enemies, several at once, and strikes first', () => {
    const game = {
      triggers: [{ density: 3 }],
      enemies: [{ hp: 2, damage: 1, approachSec: 2, ...boss }],
      player: { targets: 2 },
    };
    expect(framesOf('PERMANENT_REWARD', game)).toEqual([120, 120, 240]);
    expect(changes('hp', game)).toEqual({ 0: 100, 120: 99, 180: 98 });
  });

  test('grows with each level, and evolves', () => {
    const game = {
      triggers: [{ density: 4 }],
      enemies: [{ hp: 4, exp: 1, ...boss }],
      levels: [1, 2, 2].map((damageMult) => ({ expToNext: 1, damageMult })),
      player: { evolutionLevel: 3, evolutionDamageMult: 2, evolutionTargets: 1 },
    };
    expect(framesOf('PERMANENT_REWARD', game)).toEqual([240, 360, 420, 420]);
    expect(framesOf('EVOLUTION', game)).toEqual([360]);
    expect(play(game).mean('level')).toBe(3);
  });

  test('keeps a boss’s reward after dying', () => {
    const triggers = [{}, { enemyType: 'B', triggerSec: 5 }];
    const { mean } = play({ triggers, enemies: [{ hp: 1, ...boss }, { damage: 100 }] });
    expect([mean('survive'), mean('reward')]).toEqual([0, 7]);
  });

  test.each([0, 0.3, 0.9, 1])('avoids each hit with a chance of %s', (avoid) => {
    const game = { seconds: 3, triggers: [{}], enemies: [{ damage: 100 }], params: { avoid } };
    expect(Math.abs(play(game, 40_000).mean('survive') - avoid ** 3)).toBeLessThan(0.01);
  });

  test('collects a share of the gems', () => {
    const game = { triggers: [{ density: 8 }], enemies: [{ hp: 1, exp: 1 }], levels: levelsOf(20, 1) };
    expect(play({ ...game, params: { collect: 0.25 } }, 10_000).mean('level')).toBeCloseTo(3, 1);
  });

  test('has one build for a whole run', () => {
    // Two blows of 0.5 to 1.5 kill in time if they are at least 1.25.
    const game = {
      triggers: [{}],
      enemies: [{ hp: 2.5, damage: 100, approachSec: 2 }],
      player: { buildSpread: 0.5 },
    };
    expect(Math.abs(play(game, 40_000).mean('survive') - 0.25)).toBeLessThan(0.01);
  });
});

describe('spikes', () => {
  const spike = (triggerSec) => ({ triggerSec, density: 0, isSpike: true });

  test('are numbered by time, and flagged where most arrive unevolved', () => {
    const { metrics } = play({
      seconds: 100,
      triggers: [spike(90), spike(65), { triggerSec: 70 }],
      enemies: [{ hp: 1, exp: 1 }],
      levels: levelsOf(2, 1),
      player: { evolutionLevel: 2 },
    });
    expect(metrics['spike1.evolved']).toMatchObject({
      about: { input: 'triggers', key: '#2' },
    });
    expect(metrics['spike1.evolved'].flag.message.ko).toContain('1:05');
    expect(metrics['spike2.evolved']).toMatchObject({ flag: undefined, hits: 1 });
  });

  test.each([
    [9, [0, 0]],
    [10, [1, 0]],
    [20, [0, 1]],
    [64, [0, 1]],
    [65, [0, 0]],
  ])('own the deaths of 45 s, or until the next: one at %s s', (triggerSec, expected) => {
    const { mean, metrics } = play({
      seconds: 100,
      triggers: [spike(10), spike(20), { triggerSec }],
      enemies: [{ damage: 100 }],
    });
    expect([mean('spike1.deaths'), mean('spike2.deaths')]).toEqual(expected);
    expect(metrics['spike2.evolved']).toMatchObject({ count: Number(triggerSec >= 20), flag: undefined });
  });

  test('have their time written as m:ss', () => {
    expect([0, 65, 59.999, 600.5].map(clockTime)).toEqual(['0:00', '1:05', '1:00', '10:00.5']);
  });
});

describe('outputs', () => {
  test('every length of stage gets 180 to 240 steps', () => {
    expect([900, 480].map((end) => gridFor(end).step)).toEqual([4, 2]);
    const counts = Array.from({ length: 36_000 }, (_, at) => Math.ceil((at + 1) / gridFor(at + 1).step));
    expect([Math.min(...counts), Math.max(...counts)]).toEqual([181, 240]);
  });

  test('a step shows a swarm that lasted half a second, and nothing after death', () => {
    const { series } = play({
      seconds: 900,
      triggers: [swarm(20, { triggerSec: 5.5 }), { triggerSec: 13, enemyType: 'B' }],
      enemies: [{ hp: 1 }, { damage: 100 }],
      player: { targets: 30 },
    });
    const start = (name) => series[name].bands.lines[0].p50.slice(0, 5);
    expect(Object.keys(series)).toEqual(['alive', 'enemies', 'backlog', 'tension', 'playerLevel', 'hp']);
    expect(start('enemies')).toEqual([0, 20, 0, 1, null]);
    expect(start('hp')).toEqual([100, 100, 100, 0, null]);
    expect(start('alive')).toEqual([1, 1, 1, 1, 0]);
    for (const { bands } of Object.values(series)) expect(bands.x).toEqual(series.alive.bands.x);
  });

  test('tension is the scenario’s formula, which an untraced run never works out', () => {
    const game = { triggers: [{ density: 40 }], params: { tension: 'backlog + densityFactor + hpShare' } };
    expect(changes('tension', game)).toEqual({ 0: 12 });
    const player = new TrialRunner(waves, gameOf({ params: { tension: '1 / backlog' } }), 1);
    expect(player.play({ first: 0, count: 5 }).trials).toBe(5);
    expect(refusalOf(() => player.bands(1))[0].code).toBe('formulaParamFails');
  });

  test('the worst run dies first, and the best survives', () => {
    const input = gameOf({ triggers: [{}], enemies: [{ damage: 50 }], params: { avoid: 0.7 } });
    const { worst, best } = measure(input, 500).replays;
    expect(eventsOf(input, worst).at(-1)).toEqual([60, 'DEATH']);
    expect(eventsOf(input, best).flat()).not.toContain('DEATH');
  });
});
