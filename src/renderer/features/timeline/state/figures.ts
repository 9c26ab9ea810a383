// What a stage, or some of its items, amount to.
import { formatExact } from '../../../../core/i18n/figures';
import { cutOffIn, itemsOf, scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
import { formatClock, type Timeline } from '../../../../core/timelines/view/timeline';
import {
  amountsBetween,
  hasEstimatedTimes,
  rateAt,
  totalsOf,
  type SpawnAmounts,
  type SpawnGroup,
} from '../../../../sdk';
import type { en } from '../../../../locales/en';
import { t, words } from '../../../state/words.svelte';

export interface TimelineFigure {
  name: keyof typeof en.timelineTotal;
  label: string;
  value: string;
}

const figure = (name: TimelineFigure['name'], value: string): TimelineFigure => ({
  name,
  label: t(`timelineTotal.${name}`),
  value,
});
const amount = (value: number) => formatExact(Math.round(value * 100) / 100, undefined, words);
const clock = ({ plan }: Timeline, name: TimelineFigure['name'], seconds: number) =>
  figure(name, `${hasEstimatedTimes(plan) ? '≈ ' : ''}${formatClock(seconds)}`);

/** Only those that the tables give, as the others would read as 0. */
function amounts({ plan }: Timeline, totals: SpawnAmounts, withEach = false): TimelineFigure[] {
  return [
    figure('count', amount(totals.count)),
    ...(withEach && plan.has.hp && totals.count > 0 && totals.count !== 1
      ? [figure('hpEach', amount(totals.hp / totals.count))]
      : []),
    ...(['hp', 'exp', 'gold'] as const)
      .filter((name) => plan.has[name])
      .map((name) => figure(name, amount(totals[name]))),
  ];
}

function cutOff(timeline: Timeline, groups?: SpawnGroup[]): TimelineFigure[] {
  const count = cutOffIn(scheduleFor(timeline), groups);
  return count > 0 ? [figure('cutOff', amount(count))] : [];
}

export function stageFigures(timeline: Timeline): TimelineFigure[] {
  const schedule = scheduleFor(timeline);
  return [
    clock(timeline, 'length', schedule.lengthSec),
    ...(schedule.waves.length > 0 ? [figure('waves', amount(schedule.waves.length))] : []),
    ...amounts(timeline, totalsOf(schedule)),
    ...cutOff(timeline),
  ];
}

export const groupsIn = (items: readonly TimelineItem[]): SpawnGroup[] => [
  ...new Set(
    items.flatMap((item) =>
      item.kind === 'wave' ? item.wave.groups : item.kind === 'group' ? item.group : [],
    ),
  ),
];

/** A phase or a keyframe stands for all that spawns from it up to the next of its kind. */
function stretchFigures(timeline: Timeline, item: TimelineItem): TimelineFigure[] {
  const schedule = scheduleFor(timeline);
  const next = itemsOf(timeline).find(({ part, time }) => part === item.part && time > item.time);
  const { count, hp, exp, gold } = amountsBetween(schedule, [item.time, next?.time ?? Infinity]);
  const rate = schedule.streams.reduce((sum, stream) => sum + rateAt(stream, item.time), 0);
  return [
    clock(timeline, 'start', item.time),
    clock(timeline, next ? 'next' : 'end', next?.time ?? Math.max(item.time, schedule.lengthSec)),
    ...(schedule.streams.length > 0 ? [figure('rate', amount(rate))] : []),
    ...amounts(timeline, { count: count[0]!, hp: hp[0]!, exp: exp[0]!, gold: gold[0]! }, true),
  ];
}

export function itemFigures(timeline: Timeline, items: readonly TimelineItem[]): TimelineFigure[] {
  const [first, groups] = [items[0]!, groupsIn(items)];
  if (groups.length === 0 && first.kind !== 'wave')
    return items.length === 1 ? stretchFigures(timeline, first) : [];
  const last = groups.reduce(
    (latest, { count, last }) => (count > 0 ? Math.max(latest, last) : latest),
    first.time,
  );
  const end = items.reduce((latest, item) => Math.max(latest, item.end), last);
  return [
    clock(timeline, 'start', first.time),
    ...(last > first.time ? [clock(timeline, 'last', last)] : []),
    ...(end > last ? [clock(timeline, 'end', end)] : []),
    ...amounts(timeline, totalsOf(scheduleFor(timeline), groups), true),
    ...cutOff(timeline, groups),
  ];
}
