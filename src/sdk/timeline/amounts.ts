// Adds up a schedule's enemies over stretches of time, by arithmetic. With a mix, the figures are expectations.
import { SAME_TIME, type SpawnGroup } from './groups.js';
import { batchesBy, isSteady, piecesOf, type Quartic, type RunPiece, type StreamPiece } from './pieces.js';
import type { Schedule } from './schedule.js';

export type SpawnAmounts<Value = number> = Record<'count' | 'hp' | 'exp' | 'gold', Value>;

const FIGURES = ['count', 'hp', 'exp', 'gold'] as const;

const eachFigure = <Value>(valueOf: (figure: keyof SpawnAmounts) => Value): SpawnAmounts<Value> => ({
  count: valueOf('count'),
  hp: valueOf('hp'),
  exp: valueOf('exp'),
  gold: valueOf('gold'),
});

/** Removes the noise that shares such as a third leave in the last digits. */
export const tidyAmount = (amount: number): number =>
  Number.isSafeInteger(amount) ? amount : Number(amount.toPrecision(13));

/** What came between two running totals. A difference that is only their rounding is nothing. */
export const gainOf = (earlier: number, later: number): number =>
  later - earlier > later * 1e-13 ? later - earlier : 0;

/** The number of the rising `times` that lie before a time. */
function countBefore(times: Float64Array, time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle]! < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What has come at each time since the time before, with a time's four figures side by side. */
type Gains = Float64Array;

/** Adds a run's batches after the first `done`, up to `by`. With a pace, both may be fractions. */
function addBatches(gains: Gains, at: number, run: RunPiece, done: number, by: number): void {
  const batches = by - done;
  gains[4 * at]! += batches * run.size;
  gains[4 * at + 1]! += batches * (run.hp + (run.hpGain * (by + done - 1)) / 2);
  gains[4 * at + 2]! += batches * run.exp;
  gains[4 * at + 3]! += batches * run.gold;
}

function addRun(gains: Gains, times: Float64Array, run: RunPiece, slack: number): void {
  let at = countBefore(times, run.first - slack);
  for (let done = 0; done < run.times && at < times.length; at++) {
    const by = batchesBy(run, times[at]! + slack);
    if (by > done) addBatches(gains, at, run, done, by);
    done = by;
    // A run of few batches skips the many times that lie between them.
    const next = run.first + done * run.step - slack;
    if (at + 16 < times.length && times[at + 16]! < next) at = countBefore(times, next) - 1;
  }
}

function addPace(gains: Gains, times: Float64Array, run: RunPiece, end: number): void {
  const most = Math.min(run.times, (end - run.paceFrom) / run.step);
  for (let at = countBefore(times, run.paceFrom), done = 0; done < most && at < times.length; at++) {
    const by = Math.min(most, (times[at]! - run.paceFrom) / run.step);
    addBatches(gains, at, run, done, by);
    done = by;
  }
}

const valueAt = (terms: Quartic, share: number) =>
  share * (terms[0] + share * (terms[1] + share * (terms[2] + share * terms[3])));

function addStream(gains: Gains, times: Float64Array, piece: StreamPiece): void {
  const { from, to, count, hp, exp, gold } = piece;
  for (let at = countBefore(times, from), done = 0; done < 1 && at < times.length; at++) {
    const by = Math.min(1, (times[at]! - from) / (to - from));
    gains[4 * at]! += valueAt(count, by) - valueAt(count, done);
    gains[4 * at + 1]! += valueAt(hp, by) - valueAt(hp, done);
    gains[4 * at + 2]! += valueAt(exp, by) - valueAt(exp, done);
    gains[4 * at + 3]! += valueAt(gold, by) - valueAt(gold, done);
    done = by;
  }
}

/**
 * When a batch counts. `listed` is at its moment. `pace` spreads it over its interval, and leaves out elites and bosses.
 * With `clearSec` it counts as for the damage needed: only the batches that come steadily are spread.
 */
export type Counting = 'listed' | 'pace' | { clearSec: number };

/** `slack` says whether a spawn at one of the very times counts toward it, or toward the next. */
function gainsAt(
  schedule: Schedule,
  times: Float64Array,
  slack: number,
  counting: Counting = 'listed',
): Gains {
  const [{ runs, streams }, gains] = [piecesOf(schedule), new Float64Array(4 * times.length)];
  for (const run of runs) {
    if (counting === 'pace' && !run.isNormal) continue;
    if (counting === 'pace' && run.step > 0) addPace(gains, times, run, schedule.lengthSec);
    else if (typeof counting === 'object' && isSteady(run, counting.clearSec))
      addPace(gains, times, run, Infinity);
    else addRun(gains, times, run, slack);
  }
  for (const piece of streams) addStream(gains, times, piece);
  return gains;
}

/** Kahan's sum keeps the digits that two totals differ in, however many times lie before them. */
function runningTotal(gains: Gains, offset: number): Float64Array {
  const totals = new Float64Array(gains.length / 4);
  for (let at = 0, sum = 0, lost = 0; at < totals.length; at++) {
    const gain = gains[4 * at + offset]! - lost;
    const next = sum + gain;
    lost = next - sum - gain;
    totals[at] = sum = next;
  }
  return totals;
}

/** Gives, for any one figure, all that has spawned by each of the rising `times`, that moment included. */
export function amountsBy(
  schedule: Schedule,
  times: Float64Array,
  counting?: Counting,
): (figure: keyof SpawnAmounts) => Float64Array {
  const gains = gainsAt(schedule, times, SAME_TIME, counting);
  const known: Partial<SpawnAmounts<Float64Array>> = {};
  return (figure) => (known[figure] ??= runningTotal(gains, FIGURES.indexOf(figure)));
}

/** What spawns from each of the rising `edges` up to, but not including, the next. */
export function amountsBetween(schedule: Schedule, edges: ArrayLike<number>): SpawnAmounts<Float64Array> {
  const gains = gainsAt(schedule, Float64Array.from(edges), -SAME_TIME);
  return eachFigure((figure) => {
    const offset = 4 + FIGURES.indexOf(figure);
    return new Float64Array(edges.length - 1).map((_, at) => Math.max(0, gains[4 * at + offset]!));
  });
}

/** What spawns in the whole stage, or in these groups alone. */
export function totalsOf(schedule: Schedule, groups?: SpawnGroup[]): SpawnAmounts {
  const part = groups ? { ...schedule, groups, streams: [] } : schedule;
  const gains = gainsAt(part, Float64Array.of(Infinity), 0);
  return eachFigure((figure) => tidyAmount(gains[FIGURES.indexOf(figure)]!));
}
