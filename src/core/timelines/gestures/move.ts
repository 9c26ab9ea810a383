// Moves items in time, by whichever cells the game keeps their times in.
import { SAME_TIME, type SpawnGroup, type Wave } from '../../../sdk';
import { ifRefused, UserError, type Problem } from '../../base/problems';
import { roundTo, tidy } from '../../tables/numbers';
import { itemsOf, scheduleFor, type TimelineItem } from '../view/items';
import { rowIdOf, type Part, type Timeline } from '../view/timeline';
import type { FieldChange, TimelineEdit } from './edits';
import { changeOf, fitTime, hasOwnTime, isBound, timeStep } from './fields';
import {
  carrierOf,
  delaysOf,
  durationOf,
  gapBefore,
  leadersOf,
  ownTime,
  queueOf,
  type Lever,
} from './levers';

/** A lever, and whether it grows or shrinks as the items move later. */
export type Pull = Lever & { sign: 1 | -1 };

/** Items that keep their order stay this far apart, in seconds. */
const LEAST_GAP = 1;

export const pulled = (lever: Lever | undefined, sign: 1 | -1): Pull[] => (lever ? [{ ...lever, sign }] : []);

/** Pulls the levers by up to `by` seconds, and returns how far they went. Those of `together` add up exactly. */
export function pullLevers(
  timeline: Timeline,
  { together, apart = [] }: { together: Pull[]; apart?: Pull[] },
  by: number,
  [least, most] = [-Infinity, Infinity],
): { set: FieldChange[]; distance: number } {
  const pulls = [...together, ...apart];
  for (const { seconds, least: floor, sign } of pulls)
    if (sign > 0) least = Math.max(least, Math.min(0, floor - seconds));
    else most = Math.min(most, Math.max(0, seconds - floor));
  let distance = Math.max(least, Math.min(most, by));
  const step = Math.max(0, ...together.map(({ part, field }) => timeStep(timeline, part, field)));
  if (step > 0) {
    const rounded = roundTo(distance, step);
    const isWithin = rounded >= least - SAME_TIME && rounded <= most + SAME_TIME;
    distance = isWithin ? rounded : roundTo(distance, step, Math.trunc);
  }
  if (Math.abs(distance) < SAME_TIME) return { set: [], distance: 0 };
  const once = new Map(pulls.map((pull) => [`${rowIdOf(pull)} ${pull.field}`, pull]));
  const set = [...once.values()].flatMap((pull) => {
    const { part, field, seconds, sign } = pull;
    const value = fitTime(timeline, part, field, Math.max(0, seconds + sign * distance));
    return changeOf(pull, value, field === 'atShare' ? seconds / timeline.plan.lengthSec! : seconds);
  });
  return { set, distance };
}

/** The delays that move some of a wave's groups. In a queue, each group is carried by those before it. */
function pullsWithin(timeline: Timeline, wave: Wave, groups: Set<SpawnGroup>): Pull[] {
  const queue = wave.planned.values.order === 'sequential' ? queueOf(wave) : [];
  return wave.groups.flatMap((group) => {
    const isCarried = groups.has(queue[queue.indexOf(group) - 1]!);
    if (!groups.has(group) && !isCarried) return [];
    const [delay, end] = delaysOf(timeline, group);
    // A group with no delay to give up is pushed along.
    if (!groups.has(group)) return delay!.seconds > 0 ? pulled(delay, -1) : [];
    return [...(isCarried ? [] : pulled(delay, 1)), ...pulled(end, 1)];
  });
}

/**
 * The cells that move waves whose starts are summed. As in a video editor, the gap after a moved wave gives way so that
 * the next one stays. Where no cell holds that gap, the later waves follow.
 */
function pullsOfSummed(
  timeline: Timeline,
  moved: Set<Wave>,
  groups: Set<SpawnGroup>,
  ripple: boolean,
): Pull[] {
  const { waves } = scheduleFor(timeline);
  const pulls: Pull[] = [];
  let isCarried = false;
  for (const [at, wave] of waves.entries()) {
    const isTimed = wave.planned.values.durationSec !== '';
    const gap = moved.has(wave) !== isCarried ? gapBefore(timeline, wave) : undefined;
    if (gap && (moved.has(wave) || moved.has(waves[at - 1]!))) {
      pulls.push({ ...gap, sign: isCarried ? -1 : 1 });
      isCarried = !isCarried;
    } else if (moved.has(wave) && !isCarried) {
      const leaders = leadersOf(timeline, wave);
      pulls.push(...leaders.flatMap((group) => delaysOf(timeline, group)).flatMap((any) => pulled(any, 1)));
      isCarried = !isTimed && leaders.length > 0;
    } else if (!isTimed && wave.groups.some((group) => groups.has(group) && group.last === wave.end))
      isCarried = true;
  }
  const last = waves.at(-1);
  const keepsEnd =
    last && !ripple && isCarried && moved.has(last) && gapBefore(timeline, last)?.field === 'durationSec';
  return keepsEnd ? [...pulls, ...pulled(durationOf(timeline, last), -1)] : pulls;
}

/** The lists of items that may not pass each other. */
function orderedLists(timeline: Timeline): TimelineItem[][] {
  const streams = scheduleFor(timeline).streams;
  const listOf = ({ part, row }: TimelineItem) =>
    part === 'rates' ? streams.findIndex(({ pace }) => pace.some((key) => key.row === row)) : part;
  const ordered = itemsOf(timeline).filter(
    ({ kind }) => kind !== 'group' && (kind !== 'wave' || hasOwnTime(timeline, 'waves')),
  );
  return [...Map.groupBy(ordered, listOf).values()];
}

/** Whether the stage's end moves with a ripple. It does not where times are shares, as all of those would move too. */
export const endRipples = (timeline: Timeline): boolean =>
  timeline.plan.lengthSec !== null &&
  !(Object.keys(timeline.tables) as Part[]).some((part) => isBound(timeline, part, 'atShare'));

/** How far the moved items may go either way. */
function roomFor(
  timeline: Timeline,
  moved: Set<TimelineItem>,
  from: number,
  ripple: boolean,
): [number, number] {
  const { lengthSec } = timeline.plan;
  const last = [...moved].reduce((latest, { time }) => Math.max(latest, time), 0);
  const isOpen = lengthSec === null || (ripple && endRipples(timeline));
  let [least, most] = [-Infinity, isOpen ? Infinity : Math.max(0, lengthSec - last)];
  for (const list of orderedLists(timeline))
    list.slice(1).forEach((item, at) => {
      const before = list[at]!;
      const room = Math.max(0, item.time - before.time - LEAST_GAP);
      if (moved.has(item) && !moved.has(before)) least = Math.max(least, -room);
      if (moved.has(before) && !moved.has(item)) most = Math.min(most, room);
    });
  if (!ripple) return [least, most];
  const left = itemsOf(timeline).findLast(
    ({ time, kind }) => time < from && (kind !== 'group' || !timeline.tables.waves),
  );
  return [Math.max(least, (left?.time ?? 0) - from, 1 - (lengthSec ?? Infinity)), most];
}

/**
 * Moves items by up to `by` seconds, but not out of the stage, and no phase, wave or keyframe past another. With
 * `ripple`, every later item moves too, and so does the stage's end. It refuses only if none of the items can move.
 */
export function moveItems(
  timeline: Timeline,
  chosen: readonly TimelineItem[],
  by: number,
  ripple = false,
): TimelineEdit {
  const [all, ids] = [itemsOf(timeline), new Set(chosen.map(({ id }) => id))];
  const [waves, own, reasons] = [new Set<Wave>(), new Set<TimelineItem>(), [] as Problem[]];
  const take = (item: TimelineItem) =>
    ifRefused(
      () => {
        const carrier = carrierOf(timeline, item);
        if (carrier) waves.add(carrier);
        else own.add(item);
      },
      (problems) => reasons.push(...problems),
    );
  all.filter(({ id }) => ids.has(id)).forEach(take);
  if (waves.size + own.size === 0) {
    if (reasons.length > 0) throw new UserError(reasons.slice(0, 1));
    return {};
  }
  const from = Math.min(...[...waves].map(({ start }) => start), ...[...own].map(({ time }) => time));
  const schedule = scheduleFor(timeline);
  const stays = endRipples(timeline) ? Infinity : (timeline.plan.lengthSec ?? Infinity);
  for (const item of ripple ? all.filter(({ time }) => time >= from && time < stays) : []) {
    const wave = item.kind === 'group' ? schedule.waves[item.group.wave] : undefined;
    // A wave is not taken along by one of its own groups that starts with it.
    const holdsChosen =
      item.kind === 'wave' &&
      [...own].some((any) => any.kind === 'group' && any.group.wave === item.wave.number - 1);
    if (item.kind === 'wave' && !hasOwnTime(timeline, 'waves') && !holdsChosen) waves.add(item.wave);
    else if (!holdsChosen && !(wave && (waves.has(wave) || item.part === 'waves'))) take(item);
  }

  const groups = new Set(
    [...own].flatMap((item) =>
      item.kind === 'group' && !waves.has(schedule.waves[item.group.wave]!) ? item.group : [],
    ),
  );
  const isSummed = !hasOwnTime(timeline, 'waves');
  const starts = all.filter((item) => item.kind === 'wave' && waves.has(item.wave));
  const timed = [...[...own].filter(({ kind }) => kind !== 'group'), ...(isSummed ? [] : starts)];
  const apart = [
    ...timed.map((item) => ownTime(timeline, item)),
    ...[...groups].flatMap((group) => (group.wave < 0 ? delaysOf(timeline, group) : [])),
  ].flatMap((lever) => pulled(lever, 1));
  const together = [
    ...(isSummed ? pullsOfSummed(timeline, waves, groups, ripple) : []),
    ...schedule.waves.flatMap((wave) => pullsWithin(timeline, wave, groups)),
  ];
  const room = roomFor(timeline, new Set([...own, ...starts]), from, ripple);
  const { set, distance } = pullLevers(timeline, { together, apart }, by, room);
  if (set.length === 0) return {};
  return ripple && endRipples(timeline)
    ? { set, durationSec: tidy(timeline.plan.lengthSec! + distance) }
    : { set };
}
