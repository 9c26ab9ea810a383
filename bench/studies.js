// What pairing saves, how soon an edit shows its impact, and how long runs use cores and memory.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from './app.js';
import { judged, megabytesOf, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
const SCENARIO = 'boss-10001-unguarded';
const ONE_MORE_HP = { assignments: ['MonsterList[10001].n_HP=21'] };
/** The deviations that a difference needs, to be seen 80% of the time at 95%. */
const DEVIATIONS = 1.96 + 0.84;

/** @typedef {Awaited<ReturnType<typeof startApp>>} App */

/**
 * @template T
 * @param {string} scratch
 * @param {string} example
 * @param {(app: App) => Promise<T>} work
 */
export async function inApp(scratch, example, work) {
  const app = await startApp(fs.mkdtempSync(path.join(scratch, 'app-')), `example:${example}`);
  return work(app).finally(() => app.stop());
}

/** @param {App} app */
async function pairing({ call }) {
  const { differences, trials } = await call('compare', {
    scenario: SCENARIO,
    after: ONE_MORE_HP,
    trials: 1_000_000,
  });
  const varianceOf = (/** @type {{ low: number, high: number }} */ { low, high }) =>
    trials * ((high - low) / 2 / 1.96) ** 2;
  for (const { name, before, after, delta } of differences) {
    if (!['win', 'clearSeconds'].includes(name)) continue;
    const needed = (/** @type {number} */ variance) => Math.ceil(variance * (DEVIATIONS / delta.value) ** 2);
    const [paired, apart] = [needed(varianceOf(delta)), needed(varianceOf(before) + varianceOf(after))];
    console.log(
      `+1 HP moves ${name} by ${delta.value.toFixed(4)}: seen in ${paired} paired trials or ${apart} independent ones, ${judged(`Trials saved by pairing, for ${name}`, [apart / paired], { atLeast: 5 })} times as many`,
    );
  }
}

/**
 * From sending an edit to the first progress that holds a difference.
 * @param {App} app
 * @param {string} first
 * @param {(round: number) => string} editOf
 */
export async function firstImpact({ call }, first, editOf, atMost = 200) {
  // As the Overview does when a project is opened.
  await call('checkTargets', { budget: 1000 });
  const [firsts, wholes] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    const { snapshot } = await call('describeProject');
    await sleep(100);
    const start = performance.now();
    await call('assign', { assignments: [editOf(round)] });
    await call('measureImpact', { before: { snapshot }, first, isBackground: true }, ({ cases }) => {
      if (cases[0]?.differences.length > 0) firsts[round] ??= performance.now() - start;
    });
    wholes.push(performance.now() - start);
  }
  console.log(
    `${editOf(0)}: first impact after ${judged(`An edit's first impact on ${first}`, firsts, { atMost, unit: ' ms', digits: 0 })} ms, all of it after ${spread(wholes)} ms`,
  );
}

function twoWorkers() {
  const secondsOf = (/** @type {number} */ jobs, /** @type {number} */ trials) =>
    timed([
      process.execPath,
      PROGRAM,
      'run',
      'example:deckbuilder',
      SCENARIO,
      '--json',
      '--jobs',
      `${jobs}`,
      '--trials',
      `${trials}`,
    ])?.seconds ?? NaN;
  const rounds = Array.from({ length: 3 }, () => {
    const [one = NaN, two = NaN] = [1, 2].map((jobs) => secondsOf(jobs, 8_000_000));
    const startUp = secondsOf(1, 1);
    return { whole: one / two, playing: (one - startUp) / (two - startUp) };
  });
  const playing = judged(
    'Two workers against one',
    rounds.map((round) => round.playing),
    { atLeast: 1.7, digits: 2 },
  );
  const whole = spread(
    rounds.map((round) => round.whole),
    2,
  );
  console.log(`Two workers against one: ${playing} times as fast, and ${whole} with start-up`);
}

/**
 * @param {App} app
 * @param {string} name
 * @param {{ scenario: string, trials: number, after?: object }} request
 */
async function memory({ call, pid }, name, request) {
  const start = performance.now();
  /** @type {number[]} */
  const peaks = [];
  await call(name, request, ({ trials }) => {
    if (trials >= (request.trials * (peaks.length + 1)) / 4) peaks.push(megabytesOf(pid));
  });
  judged(`Memory at the end of a long ${name}, against half-way`, [megabytesOf(pid) / (peaks[1] ?? NaN)], {
    atMost: 1.25,
    digits: 2,
  });
  const megabytes = [...peaks.slice(0, 3), megabytesOf(pid)].map(Math.round).join(', ');
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `${name}, ${request.trials / 1e6} million trials in ${seconds} s: peak memory after each quarter ${megabytes} MB`,
  );
}

/** @param {string} scratch */
export async function studies(scratch) {
  await inApp(scratch, 'deckbuilder', async (app) => {
    await pairing(app);
    await firstImpact(app, SCENARIO, (round) => `MonsterList[10001].n_HP=${21 + round}`);
  });
  await inApp(scratch, 'waves', (app) =>
    firstImpact(app, 'standard', (round) => `StandardTriggers[#3].density=${31 + round}`),
  );
  twoWorkers();
}

/** @param {string} scratch */
export async function longRuns(scratch) {
  await inApp(scratch, 'deckbuilder', (app) =>
    memory(app, 'runScenario', { scenario: 'one-monster', trials: 100_000_000 }),
  );
  await inApp(scratch, 'deckbuilder', (app) =>
    memory(app, 'compare', { scenario: SCENARIO, after: ONE_MORE_HP, trials: 16_000_000 }),
  );
}
