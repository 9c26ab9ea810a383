import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf, gameOf, inputOf, measure } from '../../../tests/support/waves';
import { exampleInput } from '../../../tests/support/waves-example.js';
import { plainGame } from '../../../tests/support/waves-plain.js';
import { TrialRunner } from '../../core/runner/trial-runner';
import { scheduleOf, spawnsOf } from '../../sdk';
import { waves } from '.';
import { Run } from './run';
import { scriptOf } from './script';

const SETTINGS = { seed: 20_260_422, numRuns: 500 };
const whole = (min, max) => fc.integer({ min, max });
const tenths = (min, max) => whole(min * 10, max * 10).map((value) => value / 10);
const share = fc.constantFrom(0, 0.3, 0.7, 0.95, 1);
const list = (fields, minLength, maxLength) =>
  fc.array(fc.record(fields), { minLength, maxLength, size: 'max' });
// Few enough different times that things often fall on the same frame.
const time = fc.oneof(tenths(0, 45), fc.constantFrom(0, 5, 10, 10.01, 20));

const games = fc
  .record({
    seconds: tenths(1, 45),
    phases: list(
      {
        name: fc.constantFrom('X', 'Y', 'Z'),
        startSec: time,
        diffMult: tenths(0.5, 3),
        spawnIntervalMult: tenths(0.1, 2),
        maxEnemyCount: whole(0, 35),
      },
      0,
      5,
    ),
    triggers: list(
      {
        triggerSec: time,
        enemyType: fc.constantFrom('A', 'B', 'C', ''),
        density: whole(0, 40),
        isSpike: fc.boolean(),
        eventEffect: fc.constantFrom('', 'SWARM_BURST', 'FLASH'),
        comms: fc.constantFrom('', 'Hello'),
        shake: whole(0, 1),
      },
      0,
      10,
    ),
    enemies: list(
      {
        hp: tenths(0.1, 20),
        damage: tenths(0, 4),
        attackSec: tenths(0.1, 2),
        approachSec: tenths(0, 4),
        exp: whole(0, 5),
        fillerWeight: whole(0, 3),
        isBoss: fc.boolean(),
        reward: whole(0, 9),
      },
      3,
      3,
    ),
    player: fc.record({
      hp: whole(10, 600),
      damage: tenths(1, 15),
      attackSec: tenths(0.1, 1.5),
      targets: whole(1, 5),
      recovery: tenths(0, 5),
      buildSpread: tenths(0, 0.5),
      evolutionLevel: whole(1, 6),
      evolutionDamageMult: tenths(1, 2),
      evolutionTargets: whole(0, 3),
    }),
    levels: list({ expToNext: tenths(1, 30), damageMult: tenths(1, 2) }, 0, 8),
    director: fc.record({
      fps: fc.constantFrom(1, 7, 30, 60),
      hardCap: fc.oneof(whole(1, 33), whole(34, 300)),
      swarmBatch: whole(1, 8),
      swarmGapFrames: whole(1, 20),
      boostSec: whole(0, 20),
      fillerSec: tenths(0.1, 3),
      unitsPerDensity: fc.constantFrom(0.5, 1, 2),
    }),
    params: fc.record({
      avoid: share,
      collect: share,
      expBoost: tenths(0, 3),
      boostsStack: fc.boolean(),
      overflow: fc.constantFrom('wait', 'drop'),
    }),
  })
  .map(gameOf);

const forRandomGames = (check) => fc.assert(fc.property(games, fc.nat(), check), SETTINGS);

function watchPlain(input, seed, trial = 0) {
  const [events, states] = [[], []];
  const watcher = { event: (...event) => events.push(event), state: (state) => states.push(state) };
  return { ...plainGame(input, seed)(trial, watcher), events, states };
}

test('a plain director gives the same events and the same ending', async () => {
  const seen = new Set();
  await forRandomGames((input, seed) => {
    const plain = watchPlain(input, seed);
    expect(eventsOf(input, 0, seed)).toEqual(plain.events);
    const { mean } = measure(input, 1, seed);
    expect(['survive', 'peakEnemies', 'level', 'reward'].map(mean)).toEqual([
      Number(plain.deathFrame === null),
      plain.peakEnemies,
      plain.level,
      plain.reward,
    ]);
    expect(plain.arrivedEvolved.map((_, at) => mean(`spike${at + 1}.evolved`))).toEqual(
      plain.arrivedEvolved.map(Number),
    );
    for (const [, name] of plain.events) seen.add(name);
  });
  expect(seen.size).toBe(10);
});

test('each step of a series holds the extreme of its frames', async () => {
  await forRandomGames((game, seed) => {
    // Long and fine enough that every quarter of a step has a frame of its own.
    const director = { ...game.inputs.director[0], fps: 60 };
    const stage = { durationSec: game.inputs.stage[0].durationSec + 16 };
    const input = inputOf({ ...game.inputs, director: [director], stage: [stage] }, game.params);
    const { series } = measure(input, 1, seed);
    const { x } = series.hp.bands;
    const steps = Map.groupBy(watchPlain(input, seed).states, ({ frame }) =>
      Math.floor((frame + 1e-6) / 60 / x[1]),
    );
    const waits = input.params.overflow === 'wait';
    const readings = {
      enemies: [Math.max, ({ enemies }) => enemies],
      backlog: [
        Math.max,
        ({ enemies, queued }) => (waits ? Math.max(0, enemies + queued - director.hardCap) : 0),
      ],
      tension: [Math.max, ({ enemies, diffMult }) => diffMult + enemies / director.hardCap],
      playerLevel: [Math.min, ({ level }) => level],
      hp: [Math.min, ({ hp }) => hp],
    };
    for (const [name, [extreme, read]] of Object.entries(readings)) {
      const found = series[name].bands.lines[0].p50;
      const wrong = [...steps].filter(
        ([step, states]) => !(Math.abs((found[step] ?? NaN) - extreme(...states.map(read))) < 1e-6),
      );
      expect({ name, steps: wrong.map(([step]) => step) }).toEqual({ name, steps: [] });
    }
  });
});

test('no spawn passes the hard cap, and no filler passes its phase’s', async () => {
  await forRandomGames(({ inputs, params, plan }) => {
    const [director] = inputs.director;
    const settings = { ...params, filler: () => director.fillerSec };
    const [timeline, rolls] = [scheduleOf(plan), { next: () => 0.5 }];
    const run = new Run(
      scriptOf(timeline, inputs, settings),
      spawnsOf({ timeline }, rolls),
      inputs,
      settings,
      () => rolls,
    );
    const [spawn, release] = [run.horde.spawn.bind(run.horde), run.queue.release.bind(run.queue)];
    let isScripted = false;
    run.queue.release = (...args) => {
      isScripted = true;
      release(...args);
      isScripted = false;
    };
    run.horde.spawn = (...args) => {
      spawn(...args);
      const phaseCap = isScripted ? Infinity : (run.phase.row?.maxEnemyCount ?? Infinity);
      expect(run.horde.count).toBeLessThanOrEqual(Math.min(director.hardCap, phaseCap));
    };
    run.play(null);
  });
});

test('neither tracing nor the trials before change a trial', async () => {
  await forRandomGames((input, seed) => {
    const traced = {
      ...waves,
      compile: (setup) => {
        const { trial } = waves.compile(setup);
        return { trial: () => trial(true) };
      },
    };
    const chunk = { first: 2, count: 3 };
    const used = new TrialRunner(traced, input, seed);
    used.play({ first: 0, count: 2 });
    const fresh = new TrialRunner(waves, input, seed);
    expect(used.replay(7)).toEqual(fresh.replay(7));
    expect(used.play(chunk)).toEqual(new TrialRunner(waves, input, seed).play(chunk));
  });
});

test.each(['standard', 'blitz'])('the example %s is the same game frame by frame', (scenario) => {
  const { inputs, params } = exampleInput(scenario);
  const input = inputOf(inputs, params);
  for (let trial = 0; trial < 20; trial++)
    expect(eventsOf(input, trial)).toEqual(watchPlain(input, 1, trial).events);
});
