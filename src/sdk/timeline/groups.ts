// Works out when the enemies of a wave's groups come, side by side or from one queue.
import type { MixEntry, PlannedGroup, SpawnRole } from './plan.js';

/** Spawns at even times: `size` enemies at `first`, and again every `step`, `times` times in all. */
export interface SpawnRun {
  first: number;
  step: number;
  times: number;
  /** It is an expectation, and may be a fraction, in a shuffled wave. */
  size: number;
  /** The stretch of time over which the run's pace is drawn starts here, and lasts `times` steps. */
  paceFrom: number;
  /** Where groups take turns: how far into a round its turn comes. The curves spread a batch over its whole round. */
  turnAfter?: number;
}

export interface SpawnGroup {
  id: string;
  planned: PlannedGroup;
  role: SpawnRole;
  mix: MixEntry[];
  /** The index of its wave, or -1. */
  wave: number;
  /** When its clock starts. That is one interval before `first` in a game that waits before it spawns. */
  start: number;
  first: number;
  last: number;
  /** Its enemies, those after the end of the stage included. */
  count: number;
  batch: number;
  interval: number;
  /** What sets `count`: a count, a number of repeats, the time that it has, or nothing, so that one batch comes. */
  countBy: 'count' | 'repeats' | 'time' | 'once';
  /** The time that it has, if anything says when it stops. */
  span?: number;
  /** Whether it repeats and nothing says when it stops. It is then given no enemies. */
  isEndless: boolean;
  runs: SpawnRun[];
}

export interface GroupSetting {
  wave: number;
  start: number;
  /** When groups that have no count stop, if anything says so. */
  until?: number;
  order: 'together' | 'sequential' | 'alternating' | 'random';
  interval?: number;
  lengthSec: number | null;
  countTimes: number;
}

/** Two times that are this close are the same time. Sums of decimal fractions are never exact. */
export const SAME_TIME = 1e-7;

export const givenOr = <Other>(value: number | '', other: Other): number | Other =>
  value === '' ? other : value;

/** Removes the noise of adding decimal fractions, so that 10.4 + 16 is 26.4. */
export const roundTime = (seconds: number): number => Math.round(seconds * 1e9) / 1e9;

const waits = ({ planned }: SpawnGroup) => planned.values.firstSpawn === 'afterInterval';
const burstsOf = ({ count, batch }: SpawnGroup) => Math.ceil(count / batch);

/** A group's numbers, for a clock that starts `from` then, before any delay of its own. */
function measure(planned: PlannedGroup, from: number, setting: GroupSetting): SpawnGroup {
  const { id, role, mix, values } = planned;
  const delay =
    values.atShare === '' ? givenOr(values.triggerSec, 0) : values.atShare * (setting.lengthSec ?? 0);
  const start = roundTime(from + delay);
  const size = Math.round(givenOr(values.batch, 1));
  const ownSpan =
    values.endSec === '' ? givenOr(values.durationSec, undefined) : setting.start + values.endSec - start;
  const span = ownSpan ?? (setting.until === undefined ? undefined : setting.until - start);
  const inherited = planned.part === 'triggers' ? setting.interval : undefined;
  const pace =
    values.rate === '' || values.rate === 0 ? givenOr(values.interval, inherited) : size / values.rate;

  const countBy =
    values.density !== '' ? 'count' : values.repeats !== '' ? 'repeats' : pace ? 'time' : 'once';
  const fitted = () => {
    const room = Math.max(0, span ?? 0);
    // Either way, 60 seconds hold 20 spawns that are 3 seconds apart.
    return values.firstSpawn === 'afterInterval'
      ? Math.floor((room + SAME_TIME) / pace!)
      : Math.max(0, Math.ceil((room - SAME_TIME) / pace!));
  };
  const wanted = {
    count: () => Math.round(Number(values.density) * (planned.part === 'triggers' ? setting.countTimes : 1)),
    repeats: () => Math.round(Number(values.repeats)) * size,
    time: () => fitted() * size,
    once: () => (values.rate === 0 ? 0 : size),
  }[countBy]();
  const batch = Math.max(1, size);
  const count = wanted > 0 ? wanted : 0;
  const interval = pace ?? (ownSpan && count > 0 ? Math.max(0, ownSpan) / Math.ceil(count / batch) : 0);
  const isEndless = countBy === 'time' && span === undefined;
  const times = { start, first: start, last: start };
  return {
    id,
    planned,
    role,
    mix,
    wave: setting.wave,
    ...times,
    count,
    batch,
    interval,
    countBy,
    span,
    isEndless,
    runs: [],
  };
}

/** Adds `times` of a group's batches, after the `done` that it has had. Its very last batch may be a smaller one. */
function addRun(group: SpawnGroup, paceFrom: number, step: number, times: number, done = 0): void {
  const { batch, count, interval } = group;
  const first = paceFrom + (waits(group) ? interval : 0);
  const full = Math.min(times, Math.floor(count / batch) - done);
  if (full > 0) group.runs.push({ first, step, times: full, size: batch, paceFrom });
  if (full < times)
    group.runs.push({
      first: first + full * step,
      step,
      times: 1,
      size: count % batch,
      paceFrom: paceFrom + full * step,
    });
}

/** Takes one batch from each group in turn. The rounds get shorter each time that a group runs out. */
function alternate(groups: SpawnGroup[], start: number): void {
  let [time, done] = [start, 0];
  for (const bursts of [...new Set(groups.map(burstsOf))].sort((a, b) => a - b)) {
    const active = groups.filter((group) => burstsOf(group) >= bursts);
    const round = active.reduce((sum, { interval }) => sum + interval, 0);
    let turn = time;
    for (const group of active) {
      const known = group.runs.length;
      addRun(group, turn, round, bursts - done, done);
      for (const run of group.runs.slice(known)) run.turnAfter = turn - time;
      turn += group.interval;
    }
    time += round * (bursts - done);
    done = bursts;
  }
}

/** In a shuffled queue, each place is expected to hold the same share of every group. */
function shuffle(groups: SpawnGroup[], start: number): void {
  const times = groups.reduce((sum, group) => sum + burstsOf(group), 0);
  const step = groups.reduce((sum, group) => sum + burstsOf(group) * group.interval, 0) / times;
  for (const group of groups.filter(({ count }) => count > 0))
    group.runs.push({
      first: start + (waits(group) ? step : 0),
      step,
      times,
      size: group.count / times,
      paceFrom: start,
    });
}

export function scheduleGroups(planned: readonly PlannedGroup[], setting: GroupSetting): SpawnGroup[] {
  const { order } = setting;
  const queue: SpawnGroup[] = [];
  let free = setting.start;
  const groups = planned.map((one) => {
    // Elites and bosses come as the wave opens, outside its queue.
    const isQueued = order !== 'together' && one.part === 'triggers';
    const group = measure(one, isQueued && order === 'sequential' ? free : setting.start, setting);
    if (isQueued) free = group.start + burstsOf(group) * group.interval;
    if (isQueued && order !== 'sequential') queue.push(group);
    else addRun(group, group.start, group.interval, burstsOf(group));
    return group;
  });
  if (queue.length > 0) (order === 'random' ? shuffle : alternate)(queue, queue[0]!.start);
  for (const group of groups) {
    const [first, last] = [group.runs[0], group.runs.at(-1)];
    if (!first || !last) continue;
    group.start = roundTime(first.paceFrom);
    group.first = roundTime(first.first);
    group.last = roundTime(last.first + (last.times - 1) * last.step);
  }
  return groups;
}
