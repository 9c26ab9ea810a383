// Makes a group or a wave end at another time, by its count, its spacing or its duration.
import { givenOr, SAME_TIME, scheduleOf, type SpawnGroup, type Wave } from '../../../sdk';
import { problem, refuse, unlessRefused } from '../../base/problems';
import { roundTo, tidy } from '../../tables/numbers';
import { itemsOf, scheduleFor, type TimelineItem } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
import { mergeEdits, type FieldChange, type TimelineEdit } from './edits';
import { changeOf, hasOwnTime, needCell, rowOfWave, timeStep, wavesAreGroups } from './fields';
import { durationOf, pauseBefore } from './levers';
import { endRipples, moveItems } from './move';
import { dragged, scaled, type Figure } from './pace';
import { previewPlan } from './preview';
import { pulled, pullLevers, type OnLimit } from './pull';

export const burstsOf = ({ count, batch }: SpawnGroup): number => Math.ceil(count / batch);
const waveAround = (timeline: Timeline, { wave }: SpawnGroup): Wave | undefined =>
  scheduleFor(timeline).waves[wave];

/** The cell that says how long a group has, and the time in it at which the group starts. */
function spanOf(timeline: Timeline, group: SpawnGroup): Figure & { from: number } {
  const [{ planned }, wave] = [group, waveAround(timeline, group)];
  const { endSec, durationSec } = planned.values;
  const from = group.start - (wave?.start ?? 0);
  if (endSec !== '') return { ...needCell(timeline, planned, 'endSec'), value: endSec, from };
  if (durationSec !== '')
    return { ...needCell(timeline, planned, 'durationSec'), value: durationSec, from: 0 };
  const isWholeWave = wave && (wavesAreGroups(timeline) || wave.groups.length === 1);
  const shared = isWholeWave ? durationOf(timeline, wave) : undefined;
  return shared ? { ...shared, value: shared.seconds, from } : refuse('groupFillsTime');
}

/** The cell that sets the time between a group's spawns, unless they are spread over its duration. */
export function paceOf(timeline: Timeline, group: SpawnGroup): Figure | undefined {
  const [{ planned }, wave] = [group, waveAround(timeline, group)];
  const { rate, interval } = planned.values;
  if (rate) return { ...needCell(timeline, planned, 'rate'), value: rate };
  if (interval !== '') return { ...needCell(timeline, planned, 'interval'), value: interval };
  const shared = planned.part === 'triggers' && wave ? wave.planned.values.interval : '';
  return shared === '' ? undefined : { ...needCell(timeline, rowOfWave(wave!), 'interval'), value: shared };
}

/** The cells that stretching a group writes. It refuses a group that cannot be stretched this way. */
export function stretchCells(timeline: Timeline, item: TimelineItem, by: 'count' | 'spacing') {
  if (item.kind !== 'group') return refuse('onlyGroupsStretch');
  const { group } = item;
  const { planned, countBy, interval } = group;
  const isSpaced = interval > 0 || (by === 'spacing' && planned.values.interval === 0);
  if (!isSpaced || countBy === 'once') refuse('groupComesAtOnce');
  if (by === 'spacing' && burstsOf(group) < (planned.values.firstSpawn === 'atStart' ? 2 : 1))
    refuse('groupSpawnsOnce');
  const { rate, interval: own } = planned.values;
  const isSpread =
    !rate && own === '' && givenOr(waveAround(timeline, group)?.planned.values.interval ?? '', null) === null;
  const countField = countBy === 'repeats' ? 'repeats' : planned.countField;
  return {
    group,
    count: by === 'count' && countBy !== 'time' ? needCell(timeline, planned, countField) : undefined,
    pace: by === 'spacing' ? paceOf(timeline, group) : undefined,
    span: countBy === 'time' || isSpread ? spanOf(timeline, group) : undefined,
  };
}

/** When a group's last spawn or a wave's end would be after some changes. Only that wave is scheduled again. */
function endAfter(
  timeline: Timeline,
  wave: Wave | undefined,
  group: SpawnGroup | undefined,
  set: FieldChange[],
) {
  const alone = { waves: wave ? [wave.planned] : [], groups: wave ? [] : [group!.planned] };
  const plan = { ...timeline.plan, ...alone, phases: [], rates: [], mixKeys: [], hpKeys: [] };
  const { waves, groups } = scheduleOf(previewPlan(timeline, plan, set));
  const end = group ? (groups.find(({ id }) => id === group.id)?.last ?? 0) : waves[0]!.end;
  return wave ? end - waves[0]!.start + wave.start : end;
}

/** The number from `least` up for which a rising function comes closest to a goal. */
function solve(at: (value: number) => number, goal: number, least: number, isWhole = false): number {
  let [low, high] = [least, Math.max(1, least * 2)];
  while (at(high) < goal && high < 1e9) [low, high] = [high, high * 4];
  while (high - low > (isWhole ? 1 : high * 1e-6)) {
    const middle = isWhole ? Math.floor((low + high) / 2) : (low + high) / 2;
    if (at(middle) < goal) low = middle;
    else high = middle;
  }
  return goal - at(low) <= at(high) - goal ? low : high;
}

function respace(
  timeline: Timeline,
  paces: Figure[],
  seconds: number,
  endWith: (set: FieldChange[]) => number,
  end: number,
) {
  const at = (factor: number) => endWith(paces.map((pace) => ({ ...pace, value: scaled(pace, factor) })));
  const factor = solve(at, end, 0.01);
  return paces.flatMap((pace) =>
    changeOf(pace, dragged(timeline, pace, factor, Math.max(seconds, 0.1)), pace.value),
  );
}

/** Gives a span room for so many spawns and no more. */
function spanFor(timeline: Timeline, span: Figure & { from: number }, group: SpawnGroup, seconds: number) {
  const step = timeStep(timeline, span.part, span.field);
  const round =
    group.countBy !== 'time'
      ? undefined
      : group.planned.values.firstSpawn === 'atStart'
        ? Math.floor
        : Math.ceil;
  return changeOf(span, Math.max(step, roundTo(span.from + seconds, step, round)), span.value);
}

/** Moves a group's last spawn, by giving it more spawns at the same pace, or the same spawns at another pace. */
export function stretchGroup(
  timeline: Timeline,
  item: TimelineItem,
  end: number,
  by: 'count' | 'spacing',
  onLimit?: OnLimit,
): TimelineEdit {
  const { group, count, pace, span } = stretchCells(timeline, item, by);
  if (Math.abs(end - group.last) < SAME_TIME) return {};
  const { planned, batch, interval, start, first, last } = group;
  if (end < first) onLimit?.(problem('endMeetsStart'));
  const endWith = (set: FieldChange[]) => endAfter(timeline, waveAround(timeline, group), group, set);
  if (by === 'spacing') {
    if (!span) return { set: respace(timeline, [pace!], end - start, endWith, end) };
    const factor = Math.max(0.01, (end - start) / (last - start));
    if (!pace) return { set: spanFor(timeline, span, group, burstsOf(group) * interval * factor) };
    const value = dragged(timeline, pace, factor, Math.max(0.1, end - start));
    if (value === pace.value) return {};
    const spacing = pace.field === 'rate' ? batch / value : value;
    return {
      set: [
        ...changeOf(pace, value, pace.value),
        ...spanFor(timeline, span, group, burstsOf(group) * spacing),
      ],
    };
  }
  const times = planned.part === 'triggers' ? timeline.plan.countTimes : 1;
  const counted = (bursts: number) =>
    count
      ? changeOf(
          count,
          count.field === 'repeats' ? bursts : Math.max(1, Math.round((bursts * batch) / times)),
          NaN,
        )
      : [];
  const bursts = span
    ? Math.max(1, Math.round((end - first) / interval) + 1)
    : solve((any) => endWith(counted(any)), end, 1, true);
  if (bursts === burstsOf(group)) return {};
  const set = counted(bursts).filter(
    ({ field, value }) => field === 'repeats' || value !== planned.values.density,
  );
  return { set: [...set, ...(span ? spanFor(timeline, span, group, bursts * interval) : [])] };
}

/** The cells that say where a wave ends: its duration, or else the paces of its groups. */
export function endCells(timeline: Timeline, item: TimelineItem) {
  if (item.kind !== 'wave') return refuse('onlyGroupsStretch');
  const { wave } = item;
  if (wave.planned.values.durationSec !== '') {
    needCell(timeline, item, 'durationSec');
    return { wave, duration: durationOf(timeline, wave), paces: [] };
  }
  const spaced = wave.groups.filter(({ countBy, start, last }) => countBy !== 'time' && last > start);
  const queued =
    wave.planned.values.order === 'together' ? spaced : wave.groups.filter(({ interval }) => interval > 0);
  const paces = queued.flatMap((group) => unlessRefused(() => paceOf(timeline, group)) ?? []);
  if (paces.length === 0 || wave.end === wave.start) refuse('waveEndsWithSpawns');
  return { wave, paces: [...new Map(paces.map((pace) => [rowIdOf(pace), pace])).values()] };
}

/**
 * Moves a wave's end. Without `ripple`, the pause after it or else the next wave's duration gives way, so that the
 * waves after that stay. Where the data has neither, later waves follow.
 */
export function resizeWave(
  timeline: Timeline,
  item: TimelineItem,
  end: number,
  ripple = false,
  onLimit?: OnLimit,
): TimelineEdit {
  const { wave, duration, paces } = endCells(timeline, item);
  if (Math.abs(end - wave.end) < SAME_TIME) return {};
  const next = scheduleFor(timeline).waves[wave.number];
  const isSummed = !hasOwnTime(timeline, 'waves');
  const yielding =
    next && isSummed && !ripple
      ? (pauseBefore(timeline, next) ?? (duration && durationOf(timeline, next)))
      : undefined;
  const endWith = (set: FieldChange[]) => endAfter(timeline, wave, undefined, set);
  const byPace = () => {
    const goal = Math.min(end, wave.end + (yielding?.seconds ?? Infinity));
    if (goal < end || end < wave.start) onLimit?.(problem(goal < end ? 'nextGivesNoMore' : 'endMeetsStart'));
    const own = respace(timeline, paces, goal - wave.start, endWith, goal);
    const distance = endWith(own) - wave.end;
    return {
      set: [...own, ...pullLevers(timeline, { together: pulled(yielding, -1) }, distance).set],
      distance,
    };
  };
  const { set, distance } = duration
    ? pullLevers(
        timeline,
        { together: [...pulled(duration, 1), ...pulled(yielding, -1)] },
        end - wave.end,
        onLimit,
      )
    : byPace();
  if (set.length === 0 || !ripple) return { set };
  const later = itemsOf(timeline).filter(
    (any) =>
      any.time >= wave.end &&
      (any.kind === 'group' ? any.group.wave < 0 : any.kind !== 'wave' || (!isSummed && any.wave !== wave)),
  );
  const moved = unlessRefused(() => moveItems(timeline, later, distance)) ?? {};
  const rippled = isSummed ? moved : (unlessRefused(() => moveItems(timeline, later, distance, true)) ?? {});
  const durationSec = endRipples(timeline)
    ? Math.max(1, tidy(roundTo(timeline.plan.lengthSec! + distance, 0.001)))
    : undefined;
  return mergeEdits({ set, durationSec }, rippled);
}
