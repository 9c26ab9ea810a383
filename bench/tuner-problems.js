// Tuning problems whose true readings are known. Noise is drawn directly, so a trial costs nothing.
import { shareInterval, Z95 } from '../src/core/stats/intervals.ts';
import { RandomStream } from '../src/core/stats/random.ts';

/**
 * @typedef {import('../src/core/tuning/problem.ts').Point} Point
 * @typedef {import('../src/core/tuning/problem.ts').TuningProblem} TuningProblem
 * @typedef {object} Target A share, unless it has the `deviation` of one trial.
 * @property {(point: Point) => number | null} truth
 * @property {number | null} min
 * @property {number | null} max
 * @property {number} [deviation]
 * @typedef {object} Known
 * @property {TuningProblem['dimensions']} dimensions
 * @property {Target[]} targets
 * @property {TuningProblem['aim']} [aim]
 * @property {number} [trials]
 * @property {number} [budget]
 * @property {boolean} [isPaired] Whether one seed gives every point the same luck.
 * @property {(point: Point) => number[]} [slacks]
 * @property {(point: Point) => boolean} [isLocked]
 * @property {(point: Point) => boolean} [isUnplayable]
 */

const TRIALS = 10_000;

/** @type {(start: number, min: number, max: number, step: number) => TuningProblem['dimensions'][number]} */
export const knob = (start, min, max, step) => ({ start, min, max, step, origin: 0 });
export const logistic = (/** @type {number} */ x) => 1 / (1 + Math.exp(-x));
/** @type {<Item>(count: number, make: (at: number) => Item) => Item[]} */
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
/** @type {(a: Point, b: Point) => number} */
const dot = (a, b) => a.reduce((total, value, at) => total + value * (b[at] ?? 0), 0);

/** @type {(seed: number, name: string) => RandomStream} */
export function stream(seed, name) {
  const random = new RandomStream(seed, name);
  random.startTrial(0);
  return random;
}

export const normal = (/** @type {RandomStream} */ random) =>
  Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());

/** @type {(random: RandomStream, count: number, share: number) => number} */
function binomial(random, count, share) {
  if (share > 0.5) return count - binomial(random, count, 1 - share);
  const [draw, uniform] = [normal(random), random.next()];
  if (count * share > 30)
    return Math.max(0, Math.round(count * share + draw * Math.sqrt(count * share * (1 - share))));
  let [hits, mass] = [0, (1 - share) ** count];
  for (let rest = uniform - mass; rest > 0 && hits < count; rest -= mass)
    mass *= ((count - hits) / ++hits) * (share / (1 - share));
  return hits;
}

/** @type {(known: Known, point: Point, trials: number, luck: string) => import('../src/core/tuning/problem.ts').Reading[]} */
function read({ targets, isPaired }, point, trials, luck) {
  return targets.map(({ truth, min, max, deviation }, at) => {
    const random = stream(at, isPaired ? luck : `${luck} ${point}`);
    const exact = truth(point);
    if (exact === null) return { value: null, low: null, high: null, min, max };
    if (deviation === undefined)
      return { ...shareInterval(binomial(random, trials, exact), trials), min, max };
    const error = deviation / Math.sqrt(trials);
    const value = exact + error * normal(random);
    return { value, low: value - Z95 * error, high: value + Z95 * error, min, max };
  });
}

/** @type {(known: Known, seed: number) => TuningProblem} */
export function toProblem(known, seed) {
  const { dimensions, aim = 'nearest', trials = TRIALS, budget = 40 } = known;
  return {
    ...{ dimensions, aim, trials, budget },
    measure: async (point, effort) =>
      known.isUnplayable?.(point) ? null : read(known, point, effort.trials, `${seed} ${effort.seed}`),
    inspect: async (points) =>
      points.map((point) => {
        const slacks = known.slacks?.(point) ?? [];
        const isBarred = known.isLocked?.(point) || known.isUnplayable?.(point);
        return { slacks, isAllowed: !isBarred && slacks.every((slack) => slack >= 0) };
      }),
    onProgress() {},
    isStopped: () => false,
  };
}

/**
 * Whether a full run on a fresh seed has every interval inside its band.
 * @type {(known: Known, point: Point, seed: number) => boolean}
 */
export const isVerified = (known, point, seed) =>
  read(known, point, known.trials ?? TRIALS, `${seed} fresh`).every(
    ({ low, high, min, max }) =>
      low !== null && high !== null && low >= (min ?? low) && high <= (max ?? high),
  );

/**
 * The true distance of the worst share from the middle of its band.
 * @type {(known: Known, point: Point) => number}
 */
export const worstShareOffset = ({ targets }, point) =>
  Math.max(
    ...targets
      .filter(({ deviation }) => deviation === undefined)
      .map(({ truth, min, max }) => Math.abs((truth(point) ?? NaN) - ((min ?? NaN) + (max ?? NaN)) / 2)),
  );

/** @type {(truth: (point: Point) => number, answer: Point, reach: number) => Target} */
const around = (truth, answer, reach) => ({ truth, min: truth(answer) - reach, max: truth(answer) + reach });

/** @returns {Known} A win rate that is saturated over most of the range, and fits at 11 and 12 only. */
export const bossHealth = () => ({
  dimensions: [knob(33, 1, 33, 1)],
  targets: [{ truth: ([health = 0]) => logistic((14 - health) / 2.6), min: 0.6, max: 0.8 }],
});

/** @returns {Known} Whole numbers, from a start at which the fight is never won. */
export const threeIntegers = () => ({
  dimensions: [knob(55, 10, 60, 1), knob(11, 1, 12, 1), knob(4, 0, 5, 1)],
  targets: [
    {
      truth: ([health = 0, attack = 0, armour = 0]) => logistic((190 - (health + 4 * armour) * attack) / 25),
      min: 0.6,
      max: 0.75,
    },
    { truth: ([health = 0, , armour = 0]) => health / (9 - armour), min: 4.5, max: 5.5, deviation: 2 },
  ],
});

/**
 * Four shares that seven of ten knobs move. The last three do nothing.
 * @type {(seed: number) => Known}
 */
export function tenKnobs(seed) {
  const random = stream(seed, 'ten knobs');
  const answer = times(10, () => 25 + 50 * random.next());
  const targets = times(4, () => {
    const weights = times(7, () => normal(random) / 40);
    const level = normal(random) / 2 - dot(weights, answer);
    return around((point) => logistic(level + dot(weights, point)), answer, 0.03);
  });
  return { dimensions: times(10, () => knob(50, 0, 100, 0.01)), targets, isPaired: true };
}

/**
 * Three groups of four win shares, curved and rippled, with ten ordering constraints and no gain from pairing.
 * @type {(seed: number) => Known}
 */
export function thirtyKnobs(seed) {
  const random = stream(seed, 'thirty knobs');
  const ordered = (/** @type {number[]} */ values) =>
    values.map((value, at) =>
      at < 20 ? (at % 2 ? Math.max : Math.min)(value, values[at ^ 1] ?? value) : value,
    );
  const draw = () => ordered(times(30, () => Math.round(50 * 10 ** (0.2 + 0.6 * random.next())) / 100));
  const [start, answer] = [draw(), draw()];
  const offsets = (/** @type {Point} */ point) =>
    point.map((value, at) => Math.log10(value / (answer[at] ?? 1)));
  const strengths = times(12, () => {
    const mix = () => times(30, (at) => normal(random) * (at % 3 ? 0.4 : 1.2));
    const [straight, first, second, ripple] = [mix(), mix(), mix(), mix()];
    return (/** @type {Point} */ x) =>
      Math.exp(
        dot(straight, x) +
          0.3 * dot(first, x) * Math.tanh(dot(second, x)) +
          0.06 * Math.sin(5 * dot(ripple, x)),
      );
  });
  const targets = times(12, (at) => {
    const group = strengths.slice(at - (at % 4), at - (at % 4) + 4);
    const share = (/** @type {Point} */ point) => {
      const x = offsets(point);
      const all = group.map((strength) => strength(x));
      return (all[at % 4] ?? 0) / all.reduce((total, each) => total + each);
    };
    return around(share, answer, 0.05);
  });
  return {
    dimensions: start.map((value) => knob(value, 0.5, 5, 0.001)),
    targets,
    slacks: (point) => times(10, (pair) => (point[2 * pair + 1] ?? 0) - (point[2 * pair] ?? 0)),
    trials: 20_000,
    budget: 14,
  };
}
