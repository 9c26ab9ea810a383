// Distributions whose means are known in closed form, as models. The tests and the benchmark judge targets on them.

/** @typedef {() => number} Uniform From 0 to 1, and neither. */
/** @typedef {{ mean: number, deviation?: number, draw(uniform: Uniform): number | undefined, rare?: { size: number, chance: number }[], isShare?: boolean }} Known */

/** @param {Uniform} uniform */
const normal = (uniform) => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/** @type {Known} */
const jackpot = { mean: 175, draw: (uniform) => 50 + 50 * uniform() + (uniform() < 0.001 ? 100_000 : 0) };

/** @type {(shape: number) => Known} */
const pareto = (shape) => ({ mean: shape / (shape - 1), draw: (uniform) => uniform() ** (-1 / shape) });

/** @type {(chance: number) => Known} Recorded by one trial in 250. */
const twoValues = (chance) => ({
  mean: 10 + 10 * chance,
  draw: (uniform) => (uniform() >= 0.004 ? undefined : uniform() < chance ? 20 : 10),
});

/** @type {Record<string, Known>} */
export const HEAVY = {
  'A 0.1% jackpot, declared': { ...jackpot, rare: [{ size: 100_000, chance: 0.001 }] },
  'A 0.1% jackpot, undeclared': jackpot,
  'Pareto 1.5': pareto(1.5),
  'Lognormal, σ = 2': { mean: Math.exp(2), draw: (uniform) => Math.exp(2 * normal(uniform)) },
  'Two values from about 4 samples, even': twoValues(0.5),
  'Two values from about 4 samples, 4 to 1': twoValues(0.2),
};

/** These show where the widening stops being enough. */
export const HEAVIEST = { 'Pareto 1.2': pareto(1.2), 'Pareto 1.1': pareto(1.1) };

/** @type {(chance: number) => Known} */
const geometric = (chance) => ({
  mean: 1 / chance,
  deviation: Math.sqrt(1 - chance) / chance,
  draw: (uniform) => Math.ceil(Math.log(uniform()) / Math.log(1 - chance)),
});

/** @type {(chance: number) => Known} */
const winRate = (chance) => ({
  mean: chance,
  deviation: Math.sqrt(chance * (1 - chance)),
  isShare: true,
  draw: (uniform) => Number(uniform() < chance),
});

/** @type {Record<string, Known>} */
export const ORDINARY = {
  Normal: { mean: 10, deviation: 1, draw: (uniform) => 10 + normal(uniform) },
  Uniform: { mean: 0.5, deviation: Math.sqrt(1 / 12), draw: (uniform) => uniform() },
  Exponential: { mean: 1, deviation: 1, draw: (uniform) => -Math.log(uniform()) },
  'Geometric, 5%': geometric(0.05),
  'Geometric, 50%': geometric(0.5),
  'A win rate of 50%': winRate(0.5),
  'A win rate of 95%': winRate(0.95),
};

/**
 * Its one metric is `x`.
 * @param {Known} known
 * @returns {import('../../src/sdk').Model}
 */
export const modelOf = ({ draw, rare, isShare }) => ({
  name: 'known',
  label: 'Known',
  inputs: {},
  params: {},
  compile({ outputs, stream }) {
    const rolls = stream('rolls');
    const uniform = () => rolls.next() + 2 ** -33;
    const share = isShare ? outputs.share('x', { label: 'x' }) : null;
    const number = isShare ? null : outputs.distribution('x', { label: 'x', rare, keeps: 'mean' });
    return {
      trial() {
        const value = draw(uniform);
        share?.record(value === 1);
        if (value !== undefined) number?.record(value);
        return 0;
      },
    };
  },
});

/**
 * The four one-sided bands whose edge lies just beside the mean, each with the verdict that would be wrong.
 * @param {Known} known
 */
export const hardestBands = ({ mean }) =>
  [-1e-6, 1e-6].flatMap((offset) => [
    { min: mean + offset, max: null, wrong: offset < 0 ? 'missed' : 'met' },
    { min: null, max: mean + offset, wrong: offset < 0 ? 'met' : 'missed' },
  ]);

/**
 * What `ScenarioRunner.use` needs to check targets, with a TrialRunner in place of a project and its workers. Its scenario is `known`.
 * @param {import('../../src/core/runner/trial-runner').TrialRunner} trialRunner
 * @returns {any}
 */
export function standIn(trialRunner) {
  const scenario = { name: 'known', model: 'battle', binding: {} };
  const all = (/** @type {string} */ kind) => (kind === 'scenarios' ? [scenario] : []);
  const prepared = { inputKey: 'known', outline: { declared: trialRunner.declared }, trialsPerChunk: 1e6 };
  /** @type {(task: string, input: any) => Promise<unknown>} */
  const run = async (task, { chunk }) => (task === 'play' ? trialRunner.play(chunk) : prepared);
  return {
    project: { working: { all, scenario: () => scenario } },
    pool: { size: 1, run },
    trialCache: new Map(),
  };
}
