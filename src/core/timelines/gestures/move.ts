// Moves items in time, by whichever cells the game keeps their times in.
import type { SpawnGroup, Wave } from '../../../sdk';
import { ifRefused, problem, UserError, type Problem, type ProblemCode } from '../../base/problems';
import { tidy } from '../../tables/numbers';
import { itemsOf, scheduleFor, type TimelineItem } from '../view/items';
import type { Part, Timeline } from '../view/timeline';
import type { TimelineEdit } from './edits';
import { hasOwnTime, isBound } from './fields';
import { carrierOf, delaysOf, gapBefore, leadersOf, ownTime, queueOf } from './levers';
import { pulled, pullLevers, type Limit, type OnLimit, type Pull } from './pull';

/** Items that keep their order stay this far apart, in seconds. */
const LEAST_GAP = 1;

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

/** The cells that move waves whose starts are summed. A moved wave keeps its length, and the later ones follow it. */
function pullsOfSummed(timeline: Timeline, moved: Set<Wave>, groups: Set<SpawnGroup>): Pull[] {
  const pulls: Pull[] = [];
  for (const wave of scheduleFor(timeline).waves) {
    const isTimed = wave.planned.values.durationSec !== '';
    if (moved.has(wave)) {
      const gap = gapBefore(timeline, wave);
      if (gap) return [...pulls, ...pulled(gap, 1)];
      const leaders = leadersOf(timeline, wave);
      pulls.push(...leaders.flatMap((group) => delaysOf(timeline, group)).flatMap((any) => pulled(any, 1)));
      if (!isTimed && leaders.length > 0) break;
    } else if (!isTimed && wave.groups.some((group) => groups.has(group) && group.last === wave.end)) break;
  }
  return pulls;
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
function limitsOf(timeline: Timeline, moved: Set<TimelineItem>, from: number, ripple: boolean): Limit[] {
  const { lengthSec } = timeline.plan;
  const limits: Limit[] = [];
  const limit = (way: 1 | -1, room: number, code: ProblemCode) =>
    limits.push({ way, room, why: () => problem(code) });
  const last = [...moved].reduce((latest, { time }) => Math.max(latest, time), 0);
  if (lengthSec !== null && !(ripple && endRipples(timeline))) limit(1, lengthSec - last, 'atStageEnd');
  for (const list of orderedLists(timeline))
    list.slice(1).forEach((item, at) => {
      const before = list[at]!;
      if (moved.has(item) !== moved.has(before))
        limit(moved.has(item) ? -1 : 1, item.time - before.time - LEAST_GAP, 'keepsItsOrder');
    });
  if (!ripple) return limits;
  const left = itemsOf(timeline).findLast(
    ({ time, kind }) => time < from && (kind !== 'group' || !timeline.tables.waves),
  );
  limit(-1, from - (left?.time ?? 0), left ? 'rippleMeetsEarlier' : 'atStageStart');
  limit(-1, (lengthSec ?? Infinity) - 1, 'atStageStart');
  return limits;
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
  onLimit?: OnLimit,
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
    ...(isSummed ? pullsOfSummed(timeline, waves, groups) : []),
    ...[...new Set([...groups].flatMap(({ wave }) => schedule.waves[wave] ?? []))].flatMap((wave) =>
      pullsWithin(timeline, wave, groups),
    ),
  ];
  const limits = limitsOf(timeline, new Set([...own, ...starts]), from, ripple);
  const { set, distance } = pullLevers(timeline, { together, apart, limits }, by, onLimit);
  if (set.length === 0) return {};
  return ripple && endRipples(timeline)
    ? { set, durationSec: tidy(timeline.plan.lengthSec! + distance) }
    : { set };
}
