// A model as a whole command on one core, against the plain version that the tests hold it to.
import { judged, onOneCore, PROGRAM, spread, timed } from './measure.js';

const ROUNDS = 5;
export const SEED = 1;

/**
 * @param {object} options
 * @param {string} options.name
 * @param {number} options.atLeast How many times as fast it should be.
 * @param {string[]} options.scenario The project, and the scenario's name.
 * @param {string} options.metric A share, which both must give on the same trials.
 * @param {number} options.tolerance
 * @param {(trial: number) => boolean} options.playPlain Whether the trial counts toward that share.
 * @param {number} options.trials
 * @param {number} options.plainTrials
 */
export function againstPlain({ name, atLeast, scenario, metric, tolerance, playPlain, trials, plainTrials }) {
  const oneCore = onOneCore();
  const run = (/** @type {number} */ count) =>
    timed([
      ...[...oneCore, process.execPath, PROGRAM, 'run', ...scenario],
      ...['--jobs', '1', '--trials', `${count}`, '--seed', `${SEED}`, '--json'],
    ]);
  const plainShare = () => {
    let count = 0;
    for (let trial = 0; trial < plainTrials; trial++) count += Number(playPlain(trial));
    return count / plainTrials;
  };

  // This also warms the plain loop up.
  const [share, expected] = [JSON.parse(run(plainTrials)?.stdout ?? '').metrics[metric].mean, plainShare()];
  if (Math.abs(share - expected) > tolerance)
    throw new Error(`Not the same game: ${metric} is ${share} in one, and ${expected} in the other.`);

  // In turn, so that each ratio is between neighbours in time: a shared machine's speed drifts.
  const rounds = Array.from({ length: ROUNDS }, () => {
    const shipped = trials / (run(trials)?.seconds ?? NaN);
    const start = performance.now();
    plainShare();
    return { shipped, plain: (plainTrials * 1000) / (performance.now() - start) };
  });
  console.log(
    `Steelyard, start-up included: ${spread(rounds.map(({ shipped }) => shipped))} trials a second`,
  );
  console.log(`The plain version: ${spread(rounds.map(({ plain }) => plain))} trials a second`);
  const ratios = rounds.map(({ shipped, plain }) => shipped / plain);
  console.log(`Steelyard is ${judged(name, ratios, { atLeast })} times that`);
}
