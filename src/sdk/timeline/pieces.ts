// Cuts a schedule into pieces within which nothing jumps, so that a formula gives all that has come by any time.
import { SAME_TIME, type SpawnGroup, type SpawnRun } from './groups.js';
import { countLeading, keyframedAt } from './keyframes.js';
import { hpFactorAt, rateAt } from './moment.js';
import type { MixEntry, SpawnRole } from './plan.js';
import type { Schedule, SpawnStream } from './schedule.js';

/** Batches at even times. The HP, EXP and gold are those of a whole batch. */
export interface RunPiece extends SpawnRun {
  isNormal: boolean;
  /** Whether its group has several batches, at different times. */
  repeats: boolean;
  /** The first batch's HP. Each later one has `hpGain` more than the one before. */
  hp: number;
  hpGain: number;
  exp: number;
  gold: number;
}

/** Each batch that counts at its moment has to be looked at, so a run of more than this many is always spread. */
const MAX_SEPARATE_BATCHES = 1000;

/**
 * Whether the damage needed spreads each batch over its interval. If the player has less time than that to kill it, it
 * counts at its moment.
 */
export const isSteady = ({ repeats, step, times }: RunPiece, clearSec: number): boolean =>
  repeats && (step <= clearSec + SAME_TIME || times > MAX_SEPARATE_BATCHES);

/** A polynomial with no constant, by rising powers. It takes the share of a piece that has passed. */
export type Quartic = readonly [number, number, number, number];

export type StreamPiece = { from: number; to: number } & Record<'count' | 'hp' | 'exp' | 'gold', Quartic>;

export interface Pieces {
  runs: RunPiece[];
  streams: StreamPiece[];
}

function meanOf(mix: readonly MixEntry[], figure: 'exp' | 'gold'): number {
  let sum = 0;
  for (const { enemy, share } of mix) sum += share * Number(enemy[figure]);
  return sum;
}

function meanHp(schedule: Schedule, mix: readonly MixEntry[], time: number, role: SpawnRole): number {
  let sum = 0;
  for (const { enemy, share } of mix)
    if (share > 0) sum += share * Number(enemy.hp) * hpFactorAt(schedule, time, enemy.key, role);
  return sum;
}

const timesOf = (...lists: readonly { time: number }[][]) =>
  [...new Set(lists.flat().map(({ time }) => time))].sort((a, b) => a - b);

/** The number of a run's batches that have come by a time, with no allowance for rounding. */
export function batchesBy({ first, step, times }: SpawnRun, time: number): number {
  return time < first ? 0 : step === 0 ? times : Math.min(times, Math.floor((time - first) / step) + 1);
}

function addRuns(pieces: RunPiece[], schedule: Schedule, group: SpawnGroup, breaks: number[]): void {
  const { mix, role } = group;
  if (mix.length === 0) return;
  const [exp, gold] = [meanOf(mix, 'exp'), meanOf(mix, 'gold')];
  const repeats = group.runs.reduce((sum, { times }) => sum + times, 0) > 1;
  for (const run of group.runs) {
    const { step, size } = run;
    const all = batchesBy(run, schedule.lengthSec + SAME_TIME);
    for (let done = 0; done < all;) {
      const first = run.first + done * step;
      const next = countLeading(breaks.length, (at) => breaks[at]! <= first + SAME_TIME);
      const upTo = next < breaks.length ? batchesBy(run, breaks[next]! - SAME_TIME) : all;
      const times = Math.max(1, Math.min(all, upTo) - done);
      const start = Math.max(first, breaks[next - 1] ?? first);
      const hp = size * meanHp(schedule, mix, start, role);
      const isEven = times === 1 || schedule.hpKeys.length === 0;
      const lastHp = isEven ? hp : size * meanHp(schedule, mix, start + (times - 1) * step, role);
      pieces.push({
        first,
        step,
        times,
        size,
        paceFrom: run.paceFrom - (run.turnAfter ?? 0) + done * step,
        isNormal: role === 'normal',
        repeats: repeats && step > 0,
        hp,
        hpGain: isEven ? 0 : (lastHp - hp) / (times - 1),
        exp: size * exp,
        gold: size * gold,
      });
      done += times;
    }
  }
}

/** Gauss's four points on 0 to 1. A rate times a share times HP is a cubic, which four points settle. */
const NODES = [0.06943184420297371, 0.33000947820757187, 0.6699905217924281, 0.9305681557970262];

/** The integral from 0 of the cubic that has these values at the nodes, over a piece of this length. */
function integralThrough(values: number[], length: number): Quartic {
  const terms = [...values];
  // Newton's divided differences, and then his form multiplied out.
  for (let order = 1; order < 4; order++)
    for (let at = 3; at >= order; at--)
      terms[at] = (terms[at]! - terms[at - 1]!) / (NODES[at]! - NODES[at - order]!);
  for (let node = 2; node >= 0; node--)
    for (let at = node; at < 3; at++) terms[at]! -= NODES[node]! * terms[at + 1]!;
  return [terms[0]! * length, (terms[1]! * length) / 2, (terms[2]! * length) / 3, (terms[3]! * length) / 4];
}

/** A rate that is 1 over a changing interval is no cubic. In steps of this ratio, it is one to about nine digits. */
const INTERVAL_RATIO = 1.03;

/** More times at which to cut a stream whose interval changes gradually. */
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

function streamPieces(schedule: Schedule, stream: SpawnStream): StreamPiece[] {
  const [{ pace, mixes }, { phases, hpKeys, lengthSec }] = [stream, schedule];
  if (mixes.length === 0) return [];
  const ends = [{ time: stream.from }, { time: lengthSec }];
  const edges = timesOf(pace, mixes, phases, hpKeys, intervalBreaks(stream), ends).filter(
    (time) => time >= stream.from && time <= lengthSec,
  );
  return edges.slice(1).map((to, at) => {
    const from = edges[at]!;
    const integral = (figure: (mix: MixEntry[], time: number) => number) =>
      integralThrough(
        NODES.map((node) => {
          const time = from + (to - from) * node;
          return rateAt(stream, time) * keyframedAt(mixes, time, (mix) => figure(mix, time));
        }),
        to - from,
      );
    return {
      from,
      to,
      count: integral(() => 1),
      hp: integral((mix, time) => meanHp(schedule, mix, time, 'normal')),
      exp: integral((mix) => meanOf(mix, 'exp')),
      gold: integral((mix) => meanOf(mix, 'gold')),
    };
  });
}

const known = new WeakMap<Schedule, Pieces>();

/** Nothing after the end of the stage is in any piece. */
export function piecesOf(schedule: Schedule): Pieces {
  if (!known.has(schedule)) {
    const [runs, breaks] = [[] as RunPiece[], timesOf(schedule.phases, schedule.hpKeys)];
    for (const group of schedule.groups) addRuns(runs, schedule, group, breaks);
    known.set(schedule, { runs, streams: schedule.streams.flatMap((own) => streamPieces(schedule, own)) });
  }
  return known.get(schedule)!;
}
