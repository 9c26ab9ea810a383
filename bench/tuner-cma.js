// The baseline: CMA-ES with a full covariance matrix and the usual constants, on one seed for each generation.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { normal, stream, times } from './tuner-problems.js';

/** @typedef {import('./tuner-problems.js').Point} Point */

const FIRST_SIGMA = 0.15;
const PENALTY = 100;

/** @type {(values: Point) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Aims at the middles of the bands, and answers with its last allowed mean.
 * @param {import('./tuner-problems.js').TuningProblem} problem
 * @param {number} generations
 */
export async function cmaSearch(problem, generations) {
  const { dimensions } = problem;
  const n = dimensions.length;
  const random = stream(1, 'cma');
  const size = 4 + Math.floor(3 * Math.log(n));
  const raw = times(Math.floor(size / 2), (rank) => Math.log((size + 1) / 2 / (rank + 1)));
  const weights = raw.map((weight) => weight / sum(raw));
  const mu = 1 / sum(weights.map((weight) => weight ** 2));
  const cc = (4 + mu / n) / (n + 4 + (2 * mu) / n);
  const cs = (mu + 2) / (n + mu + 5);
  const c1 = 2 / ((n + 1.3) ** 2 + mu);
  const cmu = Math.min(1 - c1, (2 * (mu - 2 + 1 / mu)) / ((n + 2) ** 2 + mu));
  const damping = 1 + cs + 2 * Math.max(0, Math.sqrt((mu - 1) / (n + 1)) - 1);
  const usualLength = Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  const trials = Math.floor((problem.budget * problem.trials) / generations / size);

  /** @type {(min: number, max: number, step: number) => boolean} */
  const isWide = (min, max, step) => min > 0 && max >= 8 * min && max - min > 50 * step;
  const toPoint = (/** @type {Matrix} */ units) =>
    dimensions.map(({ min, max, step }, at) => {
      const unit = Math.min(1, Math.max(0, units.get(at, 0)));
      return (
        step *
        Math.round((isWide(min, max, step) ? min * (max / min) ** unit : min + unit * (max - min)) / step)
      );
    });
  /** @type {(units: Matrix, seed: number) => Promise<number>} */
  const lossAt = async (units, seed) => {
    const point = toPoint(units);
    const readings = (await problem.measure(point, { trials, seed })) ?? [];
    const slacks = (await problem.inspect([point]))[0]?.slacks ?? [];
    const offsets = readings.map(({ value, min, max }) =>
      value === null || min === null || max === null ? 0 : (2 * value - min - max) / (max - min),
    );
    const outside = units.to1DArray().map((unit) => Math.max(0, -unit, unit - 1) ** 2);
    const broken = slacks.map((slack) => Math.max(0, -slack));
    return sum(offsets.map((offset) => offset ** 2)) + PENALTY * (sum(outside) + sum(broken));
  };

  const mean = Matrix.columnVector(
    dimensions.map(({ start, min, max, step }) =>
      isWide(min, max, step) ? Math.log(start / min) / Math.log(max / min) : (start - min) / (max - min),
    ),
  );
  const [covariance, path, sigmaPath] = [Matrix.eye(n), Matrix.zeros(n, 1), Matrix.zeros(n, 1)];
  let [sigma, answer] = [FIRST_SIGMA, toPoint(mean)];
  for (let seed = 1; seed <= generations; seed++) {
    const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(covariance, {
      assumeSymmetric: true,
    });
    const shape = eigenvectorMatrix.mmul(
      Matrix.diag(realEigenvalues.map((value) => Math.sqrt(Math.max(0, value)))),
    );
    const offspring = await Promise.all(
      times(size, async () => {
        const z = Matrix.columnVector(times(n, () => normal(random)));
        const y = shape.mmul(z);
        return { z, y, loss: await lossAt(Matrix.mul(y, sigma).add(mean), seed) };
      }),
    );
    const [meanZ, meanY] = [Matrix.zeros(n, 1), Matrix.zeros(n, 1)];
    covariance.mul(1 - c1 - cmu);
    for (const [rank, { z, y }] of offspring.sort((a, b) => a.loss - b.loss).entries()) {
      const weight = weights[rank] ?? 0;
      meanZ.add(Matrix.mul(z, weight));
      meanY.add(Matrix.mul(y, weight));
      covariance.add(y.mmul(y.transpose()).mul(cmu * weight));
    }
    mean.add(Matrix.mul(meanY, sigma));
    sigmaPath.mul(1 - cs).add(eigenvectorMatrix.mmul(meanZ).mul(Math.sqrt(cs * (2 - cs) * mu)));
    path.mul(1 - cc).add(meanY.mul(Math.sqrt(cc * (2 - cc) * mu)));
    covariance.add(path.mmul(path.transpose()).mul(c1));
    sigma *= Math.exp((cs / damping) * (sigmaPath.norm() / usualLength - 1));
    if ((await problem.inspect([toPoint(mean)]))[0]?.isAllowed) answer = toPoint(mean);
  }
  return { point: answer, spent: (generations * size * trials) / problem.trials };
}
