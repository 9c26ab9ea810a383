// Works out when a stage's waves start and its enemies come. Nothing here lists single spawns, so a wave of millions
// costs what a wave of ten does.
import { givenOr, roundTime, scheduleGroups, type SpawnGroup } from './groups.js';
import { countLeading, type Keyframe } from './keyframes.js';
import type { HpFactors, MixEntry, Planned, PlannedWave, SpawnPlan } from './plan.js';

export { givenOr, SAME_TIME, type SpawnGroup, type SpawnRun } from './groups.js';

export interface Wave {
  planned: PlannedWave;
  /** Its position in the stage, from 1. */
  number: number;
  start: number;
  /** The end of its duration, or else its last spawn. */
  end: number;
  groups: SpawnGroup[];
}

/** Enemies that come without a break, at a keyframed rate, to the end of the stage. */
export interface SpawnStream {
  /** When it starts: with the stage if it is the only stream and changes gradually, and otherwise at its first keyframe. */
  from: number;
  /** Enemies a second, or with `byInterval` the seconds between two enemies. */
  pace: Keyframe<number>[];
  byInterval: boolean;
  mixes: Keyframe<MixEntry[]>[];
}

export interface Schedule {
  plan: SpawnPlan;
  /** Spawns after this never come. One at this very time does. */
  lengthSec: number;
  waves: Wave[];
  /** All groups: those of the waves, and then the others. */
  groups: SpawnGroup[];
  streams: SpawnStream[];
  /** Multiplies the HP of every enemy that spawns from a phase's start on. */
  phases: Keyframe<number>[];
  /** Multiplies the HP of enemies that are not elites or bosses. */
  hpKeys: Keyframe<HpFactors>[];
}

interface Timed {
  startSec: number | '';
  atShare?: number | '';
  between?: 'linear' | 'step';
}

/** The time that a row states for itself, in seconds or as a share of the stage. */
export const timeOfRow = ({ startSec, atShare = '' }: Timed, { lengthSec }: SpawnPlan) =>
  atShare === '' ? givenOr(startSec, undefined) : roundTime(atShare * (lengthSec ?? 0));

function keyframesOf<Item extends Planned<Timed>, Value>(
  plan: SpawnPlan,
  items: readonly Item[],
  valueOf: (item: Item) => Value,
): Keyframe<Value>[] {
  return items
    .map((item) => ({
      row: item.row,
      time: timeOfRow(item.values, plan) ?? 0,
      value: valueOf(item),
      holds: item.values.between !== 'linear',
    }))
    .sort((a, b) => a.time - b.time);
}

/** How long a wave's last enemies are taken to live, if the next wave waits for their death. */
const fightOf = ({ values }: PlannedWave) =>
  values.durationSec === '' && values.startSec === '' && !values.atShare
    ? givenOr(values.fightSec, undefined)
    : undefined;

/** Whether waves wait for a fight, so that their starts and the stage's length are only estimates. */
export const hasEstimatedTimes = ({ waves }: SpawnPlan): boolean =>
  waves.slice(0, -1).some((wave) => fightOf(wave) !== undefined);

function scheduleWaves(plan: SpawnPlan): Wave[] {
  const { lengthSec, countTimes } = plan;
  const starts = plan.waves.flatMap(({ values }) => timeOfRow(values, plan) ?? []).sort((a, b) => a - b);
  let free = 0;
  return plan.waves.map((planned, wave) => {
    const { values } = planned;
    const pauses = values.pauseOf === 'first' ? plan.waves[0]!.values : values;
    const own = timeOfRow(values, plan);
    const start = own ?? roundTime(free + givenOr(pauses.pauseBefore, 0));
    const next = starts[countLeading(starts.length, (at) => starts[at]! <= start)];
    const timer = values.durationSec === '' ? undefined : roundTime(start + values.durationSec);
    const until = timer ?? (own === undefined ? undefined : (next ?? lengthSec ?? undefined));
    const setting = {
      wave,
      start,
      until,
      order: values.order,
      interval: givenOr(values.interval, undefined),
    };
    const groups = scheduleGroups(planned.groups, { ...setting, lengthSec, countTimes });
    const end =
      timer ??
      groups.reduce((latest, { count, last }) => (count > 0 ? Math.max(latest, last) : latest), start);
    free = end + (fightOf(planned) ?? 0) + givenOr(pauses.pauseAfter, 0);
    return { planned, number: wave + 1, start, end, groups };
  });
}

function scheduleStreams(plan: SpawnPlan): SpawnStream[] {
  const streamOf = ({ values, mix }: SpawnPlan['rates'][number]) =>
    values.streams === 'perEnemy' ? mix.map(({ enemy }) => enemy.key).join('\0') : '';
  return [...Map.groupBy(plan.rates, streamOf).values()].map((rates) => {
    const byInterval = rates.some(({ values }) => values.rate === '');
    const pace = keyframesOf(plan, rates, ({ values: { rate, interval, batch } }) =>
      byInterval ? Number(interval) / givenOr(batch, 1) : Number(rate) * givenOr(batch, 1),
    );
    const isFromStart = !pace[0]!.holds && plan.rates.every(({ values }) => values.streams !== 'perEnemy');
    const from = isFromStart ? 0 : pace[0]!.time;
    // An interval of 0 is a switch. Gliding to or from it would bring an endless number of enemies.
    for (const [at, key] of pace.entries())
      key.holds ||= byInterval && (key.value === 0 || pace[at + 1]?.value === 0);
    const mixes = plan.mixKeys.length > 0 ? plan.mixKeys : rates.filter(({ mix }) => mix.length > 0);
    return { from, pace, byInterval, mixes: keyframesOf(plan, mixes, ({ mix }) => mix) };
  });
}

/** Where nothing gives the stage a length, a last keyframe that holds lasts as long as the one before it did. */
function fittedEnd({ pace }: SpawnStream): number {
  const [last, before] = [pace.at(-1)!, pace.at(-2)];
  return last.holds && last.value > 0 && before ? 2 * last.time - before.time : last.time;
}

export function scheduleOf(plan: SpawnPlan): Schedule {
  const { countTimes, tailSec = 0 } = plan;
  const waves = scheduleWaves(plan);
  const streams = scheduleStreams(plan);
  const phases = keyframesOf(plan, plan.phases, ({ values }) => values.diffMult);
  const scheduleLoose = (lengthSec: number | null) =>
    scheduleGroups(plan.groups, {
      wave: -1,
      start: 0,
      until: plan.lengthSec ?? undefined,
      order: 'together',
      lengthSec,
      countTimes,
    });
  const inWaves = waves.flatMap(({ groups }) => groups);
  const lengthSec =
    plan.lengthSec ??
    [
      ...waves.map(({ end }) => end),
      ...[...inWaves.filter(({ count }) => count > 0), ...scheduleLoose(null)].map(({ last }) => last),
      ...streams.map(fittedEnd),
      ...(tailSec > 0 ? phases.map(({ time }) => time) : []),
    ].reduce((a, b) => Math.max(a, b), 0) + tailSec;
  const groups = [...inWaves, ...scheduleLoose(lengthSec)];
  return {
    plan,
    lengthSec,
    waves,
    groups,
    streams,
    phases,
    hpKeys: keyframesOf(plan, plan.hpKeys, (key) => key.factors),
  };
}
