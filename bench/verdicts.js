// How often a sure verdict is wrong, and how many trials an ordinary one takes. Another checkout can stand beside this one.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../scripts/prepare.js';
import { hardestBands, HEAVY, modelOf, ORDINARY, standIn, HEAVIEST } from '../tests/support/known-means.js';
import { loadSource } from './load-source.js';
import { judged } from './measure.js';

const SEEDS = 1000;
const TRIALS = 1000;
/** In deviations, how far an ordinary band's edge is from the mean. */
const DISTANCES = [0.05, 0.15, 0.5];
const CHECKOUTS = [process.env.STEELYARD_BENCH_BASELINE, root].filter((folder) => folder !== undefined);

/** @typedef {import('../tests/support/known-means.js').Known} Known */

/** A thousand seeds are too many for whole commands, so this loads the engine's source. @param {string} checkout */
async function engineOf(checkout) {
  const files = [
    'core/runner/trial-runner',
    'core/runner/result',
    'main/runs/scenario-runner',
    'main/studies/check',
  ];
  const { TrialRunner, figureOf, verdictOf, ScenarioRunner, checkTargets } = await loadSource(
    checkout,
    files,
  );
  /** @type {(known: Known, seed: number) => any} */
  const playerOf = (known, seed) => new TrialRunner(modelOf(known), { inputs: {}, params: {} }, seed);
  return {
    /** @type {(known: Known, seed: number, bands: object[]) => { verdicts: string[], largest: number }} */
    run(known, seed, bands) {
      const player = playerOf(known, seed);
      const { summary, values } = player.playWithValues({ first: 0, count: TRIALS });
      const figure = figureOf({ declared: player.declared, summary }, { metric: 'x', statistic: 'mean' });
      return {
        verdicts: bands.map((band) => verdictOf(figure, band)),
        largest: Math.max(...values.filter(Number.isFinite)),
      };
    },
    /** With the budget of a scenario of 1,000 trials. @type {(known: Known, seed: number, bands: object[]) => Promise<{ verdict: string, trials: number }[]>} */
    async check(known, seed, bands) {
      const targets = bands.map((band) => ({
        name: 'x',
        scenario: 'known',
        metric: 'x',
        statistic: 'mean',
        ...band,
      }));
      const checked = await ScenarioRunner.use(
        standIn(playerOf(known, seed)),
        new AbortController(),
        (/** @type {unknown} */ runner) => checkTargets(runner, {}, { targets, budget: 10 * TRIALS }),
      );
      return checked.targets;
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof engineOf>>} Engine */

/** The share of seeds on which any of the hardest bands gets a wrong verdict. @type {(engine: Engine, known: Known) => Promise<number[]>} */
async function wrongShares(engine, known) {
  const bands = hardestBands(known);
  const isWrong = (/** @type {string[]} */ verdicts) => bands.some(({ wrong }, at) => verdicts[at] === wrong);
  let [inRun, inCheck, shown, whereShown] = [0, 0, 0, 0];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { verdicts, largest } = engine.run(known, seed, bands);
    inRun += Number(isWrong(verdicts));
    shown += Number(largest > known.mean);
    whereShown += Number(largest > known.mean && isWrong(verdicts));
    inCheck += Number(isWrong((await engine.check(known, seed, bands)).map(({ verdict }) => verdict)));
  }
  return [inRun / SEEDS, inCheck / SEEDS, whereShown / shown].map((share) => 100 * share);
}

/** @type {(engine: Engine, known: Known) => Promise<number>} */
async function meanTrials(engine, known) {
  const bands = DISTANCES.flatMap((distance) => [
    { min: known.mean - distance * Number(known.deviation), max: null },
    { min: null, max: known.mean + distance * Number(known.deviation) },
  ]);
  let sum = 0;
  for (let seed = 1; seed <= SEEDS; seed++)
    for (const { trials } of await engine.check(known, seed, bands)) sum += trials;
  return sum / SEEDS / bands.length;
}

/** @type {(checkout: string, example: string) => { name: string, verdict: string, trials: number }[]} */
function checkExample(checkout, example) {
  const program = path.join(checkout, 'bin', 'steelyard.js');
  const command = [program, 'check', `example:${example}`, '--trust', '--json'];
  // A missed target makes the command fail, and its figures are wanted all the same.
  return JSON.parse(spawnSync(process.execPath, command, { encoding: 'utf8' }).stdout).targets;
}

export async function verdicts() {
  const engines = [];
  for (const checkout of CHECKOUTS) engines.push(await engineOf(checkout));

  console.log(
    'Wrong sure verdicts in %: in a run, in a check, and in the runs that met a value above the mean',
  );
  for (const [name, known] of Object.entries({ ...HEAVY, ...HEAVIEST })) {
    const found = [];
    for (const engine of engines) found.push(await wrongShares(engine, known));
    console.log(
      `  ${name}: ${found.map((shares) => shares.map((share) => (Number.isNaN(share) ? '–' : share.toFixed(1))).join(', ')).join(' → ')}`,
    );
    const [inRun = NaN, , whereShown = NaN] = found.at(-1) ?? [];
    const goal = { atMost: 5, unit: '%' };
    if (name.endsWith('undeclared'))
      judged(`Wrong sure verdicts: ${name}, in the runs that met it`, [whereShown], goal);
    else if (name in HEAVY) judged(`Wrong sure verdicts: ${name}`, [inRun], goal);
  }

  console.log('Mean trials to a verdict');
  for (const [name, known] of Object.entries(ORDINARY)) {
    const found = [];
    for (const engine of engines) found.push(await meanTrials(engine, known));
    console.log(`  ${name}: ${found.map((trials) => trials.toFixed(1)).join(' → ')}`);
  }

  console.log('Trials for all the targets of an example');
  for (const example of fs.readdirSync(path.join(root, 'resources', 'examples'))) {
    const found = CHECKOUTS.map((checkout) => checkExample(checkout, example));
    const told = found.map((targets) => {
      const sure = targets.filter(({ verdict }) => verdict !== 'unsure').length;
      return `${targets.reduce((sum, { trials }) => sum + trials, 0)} (${sure} of ${targets.length} sure)`;
    });
    console.log(`  ${example}: ${told.join(' → ')}`);
  }
}
