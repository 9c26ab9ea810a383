// Adds up a schedule's enemies over stretches of time, by arithmetic. With a mix, the figures are expectations.
import { SAME_TIME, type SpawnGroup, type SpawnRun } from './groups.js';
import { countLeading, keyframedAt } from './keyframes.js';
import type { MixEntry, SpawnRole } from './plan.js';
import type { Schedule, SpawnStream } from './schedule.js';

export type SpawnAmounts<Value = number> = Record<'count' | 'hp' | 'exp' | 'gold', Value>;

/** What multiplies the HP of an enemy that spawns at this time: its phase's difficulty, and the keyframes of HP. */
export function hpFactorAt(
  { phases, hpKeys }: Schedule,
  time: number,
  enemyKey: string,
  role: SpawnRole,
): number {
  const phase = phases[countLeading(phases.length, (at) => phases[at]!.time <= time + SAME_TIME) - 1];
  if (role !== 'normal' || hpKeys.length === 0) return phase?.value ?? 1;
  const keyed = keyframedAt(hpKeys, time, (factors) =>
    typeof factors === 'number' ? factors : Object.hasOwn(factors, enemyKey) ? factors[enemyKey]! : 1,
  );
  return (phase?.value ?? 1) * keyed;
}

/** A stream's enemies a second. An interval of 0 switches it off. */
export function rateAt({ pace, byInterval }: SpawnStream, time: number): number {
  if (time < pace[0]!.time) return 0;
  const value = keyframedAt(pace, time, (own) => own);
  return !byInterval ? value : value > 0 ? 1 / value : 0;
}

const meanOf = (mix: readonly MixEntry[], figure: (entry: MixEntry) => number | '') =>
  mix.reduce((sum, entry) => sum + entry.share * Number(figure(entry)), 0);

const meanHp = (schedule: Schedule, mix: readonly MixEntry[], time: number, role: SpawnRole) =>
  meanOf(mix, ({ enemy }) => Number(enemy.hp) * hpFactorAt(schedule, time, enemy.key, role));

/** Stretches of time that lie side by side, and what has been added to each. */
class Bins {
  readonly amounts: SpawnAmounts<Float64Array>;
  readonly #edges: ArrayLike<number>;
  readonly #end: number;

  constructor(edges: ArrayLike<number>, end: number) {
    [this.#edges, this.#end] = [edges, end];
    const empty = () => new Float64Array(edges.length - 1);
    this.amounts = { count: empty(), hp: empty(), exp: empty(), gold: empty() };
  }

  /** Calls `visit` for the part of each bin that lies between two times, and within the stage. */
  each(from: number, until: number, visit: (bin: number, low: number, high: number) => void): void {
    const [edges, to] = [this.#edges, Math.min(until, this.#end)];
    if (from >= to) return;
    const first = Math.max(0, countLeading(edges.length, (at) => edges[at]! <= from) - 1);
    for (let bin = first; bin < edges.length - 1 && edges[bin]! < to; bin++)
      visit(bin, Math.max(from, edges[bin]!), Math.min(to, edges[bin + 1]!));
  }

  add(bin: number, count: number, hp: number, exp: number, gold: number): void {
    const { amounts } = this;
    amounts.count[bin]! += count;
    amounts.hp[bin]! += count * hp;
    amounts.exp[bin]! += count * exp;
    amounts.gold[bin]! += count * gold;
  }
}

/** Splits a stretch of time at each of the sorted `times` that lies inside it. */
function* piecesOf(from: number, to: number, times: readonly number[]): Generator<[number, number]> {
  let low = from;
  for (
    let at = countLeading(times.length, (any) => times[any]! <= from);
    at < times.length && times[at]! < to;
    at++
  )
    yield [low, (low = times[at]!)];
  yield [low, to];
}

const timesOf = (...lists: readonly { time: number }[][]) =>
  [...new Set(lists.flat().map(({ time }) => time))].sort((a, b) => a - b);

/** The number of a run's spawns that come before a time. */
function spawnsBefore({ first, step, times }: SpawnRun, time: number): number {
  const elapsed = time - SAME_TIME - first;
  return elapsed <= 0 ? 0 : step === 0 ? times : Math.min(times, Math.ceil(elapsed / step));
}

function addGroup(
  bins: Bins,
  schedule: Schedule,
  group: SpawnGroup,
  breaks: number[],
  asPace: boolean,
): void {
  const { mix, role } = group;
  if (mix.length === 0) return;
  const [exp, gold] = [meanOf(mix, ({ enemy }) => enemy.exp), meanOf(mix, ({ enemy }) => enemy.gold)];
  for (const run of group.runs) {
    const { first, step, times, size, paceFrom } = run;
    // Enemies that come all at once have no pace, and are spread over one second.
    const span = step * times || 1;
    const [from, to] = asPace ? [paceFrom, paceFrom + span] : [first - 1, first + step * times + 1];
    for (const [start, end] of piecesOf(from, to, breaks)) {
      // HP changes evenly within a piece, so the mean over its spawns is the HP at their mean time.
      const [early, late] = [start + (end - start) / 4, end - (end - start) / 4];
      const base = meanHp(schedule, mix, early, role);
      const slope = (meanHp(schedule, mix, late, role) - base) / (late - early) || 0;
      bins.each(start, end, (bin, low, high) => {
        if (asPace)
          return bins.add(
            bin,
            ((high - low) * size * times) / span,
            base + slope * ((low + high) / 2 - early),
            exp,
            gold,
          );
        const [before, through] = [spawnsBefore(run, low), spawnsBefore(run, high)];
        const time = first + (step * (before + through - 1)) / 2;
        bins.add(bin, (through - before) * size, base + slope * (time - early), exp, gold);
      });
    }
  }
}

/** Gauss's three points and weights on 0 to 1. They are exact for a rate times a share times HP, all changing evenly. */
const GAUSS = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
] as const;
/** A rate that is 1 over a changing interval is no polynomial. In steps of this ratio, the error is under 1e-12. */
const INTERVAL_RATIO = 1.03;

/** More times at which to split a stream whose interval changes gradually. */
function intervalBreaks({ pace, byInterval }: SpawnStream): { time: number }[] {
  return pace.slice(1).flatMap((after, at) => {
    const before = pace[at]!;
    if (!byInterval || before.holds || !(before.value > 0 && after.value > 0)) return [];
    const ratio = after.value / before.value;
    const count = Math.ceil(Math.abs(Math.log(ratio)) / Math.log(INTERVAL_RATIO));
    return Array.from({ length: count }, (_, step) => ({
      time: before.time + ((after.time - before.time) * (ratio ** (step / count) - 1)) / (ratio - 1),
    }));
  });
}

function addStream(bins: Bins, schedule: Schedule, stream: SpawnStream): void {
  const { pace, mixes } = stream;
  if (mixes.length === 0) return;
  const breaks = timesOf(pace, mixes, schedule.phases, schedule.hpKeys, intervalBreaks(stream));
  for (const [start, end] of piecesOf(pace[0]!.time, schedule.lengthSec, breaks))
    bins.each(start, end, (bin, low, high) => {
      for (const [place, weight] of GAUSS) {
        const time = low + (high - low) * place;
        const mean = (figure: (mix: MixEntry[]) => number) => keyframedAt(mixes, time, figure);
        bins.add(
          bin,
          rateAt(stream, time) * (high - low) * weight,
          mean((mix) => meanHp(schedule, mix, time, 'normal')),
          mean((mix) => meanOf(mix, ({ enemy }) => enemy.exp)),
          mean((mix) => meanOf(mix, ({ enemy }) => enemy.gold)),
        );
      }
    });
}

/**
 * What spawns from each of the rising `edges` up to, but not including, the next. With `asPace`, each batch is spread
 * over its interval, and elites and bosses are left out.
 */
export function amountsBetween(
  schedule: Schedule,
  edges: ArrayLike<number>,
  asPace = false,
): SpawnAmounts<Float64Array> {
  const bins = new Bins(edges, schedule.lengthSec + 2 * SAME_TIME);
  const breaks = timesOf(schedule.phases, schedule.hpKeys);
  for (const group of schedule.groups)
    if (!asPace || group.role === 'normal') addGroup(bins, schedule, group, breaks, asPace);
  for (const stream of schedule.streams) addStream(bins, schedule, stream);
  return bins.amounts;
}

/** What spawns in the whole stage, or in these groups alone. */
export function totalsOf(schedule: Schedule, groups?: SpawnGroup[]): SpawnAmounts {
  const part = groups ? { ...schedule, groups, streams: [] } : schedule;
  const { count, hp, exp, gold } = amountsBetween(part, [-Infinity, Infinity]);
  // Shares such as a third leave noise in the last digits.
  const total = ([sum]: Float64Array) => Number(sum!.toPrecision(13));
  return { count: total(count), hp: total(hp), exp: total(exp), gold: total(gold) };
}
