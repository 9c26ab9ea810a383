// Lists every spawn of a plan by running its timers one batch at a time. It shares no code with the schedule.
// Times are whole milliseconds, so nothing is rounded.
import type { MixEntry, PlannedGroup, SpawnPlan } from '../../src/sdk';

export interface Spawn {
  ms: number;
  /** The index of its wave, or -1. */
  wave: number;
  count: number;
  hp: number;
  exp: number;
  gold: number;
  /** The time that it is spread over in the curves of pace. An elite or a boss has none. */
  spread?: [from: number, to: number];
  /** Whether its group has other batches. */
  repeats?: boolean;
}

interface Batch {
  ms: number;
  group: PlannedGroup;
  size: number;
  spread: [number, number];
}

const ms = (seconds: number | '') => Math.round(Number(seconds) * 1000);
const waits = ({ values }: PlannedGroup) => values.firstSpawn === 'afterInterval';

function sizesOf(group: PlannedGroup, gap: number, room: number): number[] {
  const { density, repeats, batch } = group.values;
  const [size, sizes] = [batch || 1, [] as number[]];
  if (density !== '') for (let left = density; left > 0; left -= size) sizes.push(Math.min(size, left));
  else if (repeats !== '') while (sizes.length < repeats) sizes.push(size);
  else if (gap === 0) sizes.push(size);
  else if (waits(group)) for (let at = gap; at <= room; at += gap) sizes.push(size);
  else for (let at = 0; at < room; at += gap) sizes.push(size);
  return sizes;
}

function batchesOf(groups: PlannedGroup[], order: string, start: number, until: number): Batch[] {
  const batches: Batch[] = [];
  const queue: { group: PlannedGroup; gap: number; sizes: number[] }[] = [];
  let clock = start;
  for (const group of groups) {
    const [gap, isQueued] = [ms(group.values.interval), order !== 'together' && group.part === 'triggers'];
    let own = (isQueued && order === 'sequential' ? clock : start) + ms(group.values.triggerSec);
    const sizes = sizesOf(group, gap, until - own);
    if (isQueued && order !== 'sequential') {
      if (queue.push({ group, gap, sizes }) === 1) clock = own;
      continue;
    }
    for (const size of sizes)
      batches.push({ ms: own + (waits(group) ? gap : 0), group, size, spread: [own, (own += gap)] });
    if (isQueued) clock = own;
  }
  if (order === 'alternating')
    while (queue.some(({ sizes }) => sizes.length > 0)) {
      const spread: Batch['spread'] = [clock, clock];
      for (const { group, gap, sizes } of queue.filter(({ sizes: left }) => left.length > 0)) {
        batches.push({ ms: clock + (waits(group) ? gap : 0), group, size: sizes.shift()!, spread });
        spread[1] = clock += gap;
      }
    }
  if (order === 'random') {
    // Every batch is as likely as any other to take each place. The tests give a shuffled wave one interval.
    const all = queue.flatMap(({ group, gap, sizes }) => sizes.map((size) => ({ group, gap, size })));
    all.forEach((_, place) => {
      for (const { group, gap, size } of all) {
        const from = clock + place * gap;
        batches.push({
          ms: from + (waits(group) ? gap : 0),
          group,
          size: size / all.length,
          spread: [from, from + gap],
        });
      }
    });
  }
  return batches;
}

type Key<Value> = { values: { startSec: number | ''; between: string } } & Value;

function between<Value>(keys: Key<Value>[], time: number, figure: (key: Key<Value>) => number): number {
  const before = keys.findLast(({ values }) => ms(values.startSec) <= time);
  const after = keys.find(({ values }) => ms(values.startSec) > time);
  if (!before || !after || before.values.between === 'step') return figure((before ?? after)!);
  const [from, to] = [ms(before.values.startSec), ms(after.values.startSec)];
  return figure(before) + ((figure(after) - figure(before)) * (time - from)) / (to - from);
}

function figuresOf(plan: SpawnPlan, mix: MixEntry[], time: number, isNormal: boolean) {
  const phase = plan.phases.findLast(({ values }) => ms(values.startSec) <= time)?.values.diffMult ?? 1;
  const keyed = (key: string) =>
    isNormal && plan.hpKeys.length > 0
      ? between(plan.hpKeys, time, ({ factors }) =>
          typeof factors === 'number' ? factors : (factors[key] ?? 1),
        )
      : 1;
  const mean = (figure: (entry: MixEntry['enemy']) => number) =>
    mix.reduce((sum, { enemy, share }) => sum + share * figure(enemy), 0);
  return {
    hp: mean(({ hp, key }) => Number(hp) * phase * keyed(key)),
    exp: mean(({ exp }) => Number(exp)),
    gold: mean(({ gold }) => Number(gold)),
  };
}

/** A stream is cut into slices this long. Keyframes have to lie between slices. */
const SLICE = 10;

function streamOf(plan: SpawnPlan, length: number): Spawn[] {
  const spawns: Spawn[] = [];
  const mixes: Key<{ mix: MixEntry[] }>[] = plan.mixKeys.length > 0 ? plan.mixKeys : plan.rates;
  const first = plan.rates[0]?.values;
  const start = !first
    ? length
    : first.between === 'step' || first.streams === 'perEnemy'
      ? ms(first.startSec)
      : 0;
  for (let from = start; from < length; from += SLICE) {
    const time = from + SLICE / 2;
    const pace = between(plan.rates, time, ({ values }) => Number(values.rate || values.interval));
    const count = ((plan.rates[0]!.values.rate === '' ? 1 / pace : pace) * SLICE) / 1000;
    const [hp, exp, gold] = (['hp', 'exp', 'gold'] as const).map(
      (figure) => count * between(mixes, time, ({ mix }) => figuresOf(plan, mix, time, true)[figure]),
    );
    spawns.push({
      ms: time,
      wave: -1,
      count,
      hp: hp!,
      exp: exp!,
      gold: gold!,
      spread: [from, from + SLICE],
      repeats: true,
    });
  }
  return spawns;
}

export function listSpawns(plan: SpawnPlan): { spawns: Spawn[]; starts: number[]; length: number } {
  const [starts, all] = [[] as number[], [] as (Batch & { wave: number })[]];
  let [clock, last] = [0, 0];
  plan.waves.forEach(({ values, groups }, wave) => {
    const pauses = values.pauseOf === 'first' ? plan.waves[0]!.values : values;
    const start = clock + ms(pauses.pauseBefore);
    const timer = values.durationSec === '' ? undefined : start + ms(values.durationSec);
    const batches = batchesOf(groups, values.order, start, timer ?? start);
    const end = timer ?? Math.max(start, ...batches.map((batch) => batch.ms));
    starts.push(start);
    all.push(...batches.map((batch) => ({ ...batch, wave })));
    [clock, last] = [end + ms(pauses.pauseAfter), end];
  });
  all.push(
    ...batchesOf(plan.groups, 'together', 0, ms(plan.lengthSec ?? 0)).map((batch) => ({
      ...batch,
      wave: -1,
    })),
  );
  const length =
    plan.lengthSec === null ? Math.max(last, ...all.map((batch) => batch.ms)) : ms(plan.lengthSec);
  const spawns = all
    .filter((batch) => batch.ms <= length)
    .map(({ ms: time, wave, group, size, spread }): Spawn => {
      const repeats = all.filter((other) => other.group === group).length > 1;
      const isNormal = group.role === 'normal';
      const { hp, exp, gold } = figuresOf(plan, group.mix, time, isNormal);
      const own = { count: size, hp: size * hp, exp: size * exp, gold: size * gold };
      return { ms: time, wave, ...own, spread: isNormal ? spread : undefined, repeats };
    });
  return { spawns: [...spawns, ...streamOf(plan, length)], starts, length };
}
