// Changes a stage's length, alone or together with everything in it.
import { totalsOf } from '../../../sdk';
import { problem, refuse, type Problem } from '../../base/problems';
import { roundTo } from '../../tables/numbers';
import { itemsOf, scheduleFor } from '../view/items';
import { formatClock, rowIdOf, type Timeline } from '../view/timeline';
import { mergeEdits, type FieldChange, type TimelineEdit } from './edits';
import {
  changeOf,
  fitTime,
  hasOwnTime,
  needCell,
  rowOfWave,
  timeFieldOf,
  timeStep,
  valuesOf,
  wholeStep,
  type RowRef,
  type TimedPart,
} from './fields';
import { keepCounts } from './keep-counts';
import { NEAR_ENOUGH, slowed } from './pace';
import { previewEdit } from './preview';
import { paceOf } from './stretch';

const FINE_STEP = 0.01;

/** Sets the stage's cell, or else the scenario's `lengthSec`. */
export function setLength(timeline: Timeline, seconds: number): TimelineEdit {
  const step = (timeline.cells.durationSec && wholeStep(timeline, 'stage', 'durationSec')) || 0.001;
  const durationSec = Math.max(step, roundTo(seconds, step));
  return durationSec === scheduleFor(timeline).lengthSec ? {} : { durationSec };
}

/** Multiplies a stage's times, each to the nearest `step`, and spaces its counted groups to match. */
function scaleTimes(timeline: Timeline, durationSec: number, factor: number, step: number): TimelineEdit {
  const { lengthSec, waves, groups } = scheduleFor(timeline);
  const set: FieldChange[] = [];
  /** `own` is the step for a stretch of time. Those are summed, so that coarse rounding would add up. */
  const scale = (row: RowRef, field: string, value: unknown, own = step, most = Infinity) => {
    if (typeof value !== 'number' || value === 0 || field === 'atShare') return;
    const fitted = fitTime(timeline, row.part, field, Math.min(most, roundTo(value * factor, own)));
    set.push(...changeOf(needCell(timeline, row, field), fitted, value));
  };
  const fine = Math.min(step, FINE_STEP);

  for (const item of itemsOf(timeline)) {
    const isLoose =
      item.kind === 'group'
        ? item.group.wave < 0 && item.part !== 'stage'
        : hasOwnTime(timeline, item.part as TimedPart);
    const field = timeFieldOf(timeline, item.part as TimedPart);
    if (isLoose) scale(item, field, item.values[field], step, item.time > lengthSec ? Infinity : durationSec);
  }
  let [wanted, written] = [0, 0];
  for (const wave of waves) {
    const { values } = wave.planned;
    for (const field of ['pauseBefore', 'durationSec', 'fightSec', 'pauseAfter'] as const) {
      const old = values[field];
      const isUnread =
        field !== 'durationSec' &&
        (hasOwnTime(timeline, 'waves') ||
          (field !== 'fightSec' && values.pauseOf === 'first' && wave.number > 1));
      if (!old || isUnread) continue;
      const cell = needCell(timeline, rowOfWave(wave), field);
      const own = Math.max(field === 'durationSec' ? step : fine, timeStep(timeline, 'waves', field));
      // Each is rounded so as to make up for those before it, which keeps every start in its place.
      wanted += old * factor;
      const value = Math.max(field === 'durationSec' ? own : 0, roundTo(wanted - written, own));
      written += value;
      set.push(...changeOf(cell, value, old));
    }
  }
  const paced = new Set<string>();
  for (const group of groups.filter(({ planned }) => planned.part === 'triggers')) {
    const { planned, countBy, wave } = group;
    const values = valuesOf(timeline, planned);
    if (wave >= 0) scale(planned, 'triggerSec', values.triggerSec, fine);
    scale(planned, 'durationSec', values.durationSec, fine);
    scale(planned, 'endSec', values.endSec, wave < 0 ? step : fine);
    const pace =
      countBy === 'time' || countBy === 'once' || group.interval === 0 ? undefined : paceOf(timeline, group);
    if (!pace || paced.has(rowIdOf(pace))) continue;
    paced.add(rowIdOf(pace));
    set.push(...changeOf(pace, slowed(timeline, pace, factor, durationSec), pace.value));
  }
  return mergeEdits({ set }, timeline.plan.lengthSec === null ? {} : { durationSec });
}

/** Changes a stage's length, and scales its times and paces with it, so that the same enemies come. */
export function scaleTimeline(timeline: Timeline, seconds: number, step = 1): TimelineEdit {
  const { lengthSec, plan } = scheduleFor(timeline);
  const { durationSec } = setLength(timeline, seconds);
  if (durationSec === undefined) return {};
  const tail = plan.lengthSec === null ? (plan.tailSec ?? 0) : 0;
  if (lengthSec === tail) refuse('nothingToStretch');
  if (durationSec <= tail) refuse('shorterThanTail', { seconds: tail });
  const factor = (durationSec - tail) / (lengthSec - tail);
  const scaledTo = (own: number) => {
    const times = scaleTimes(timeline, durationSec, factor, own);
    return mergeEdits(times, { set: keepCounts(timeline, times, factor) });
  };
  const edit = scaledTo(step);
  if (plan.lengthSec !== null) return edit;
  // A stage that ends with its spawns has the length that their rounded times give it.
  const missOf = (any: TimelineEdit) =>
    Math.abs(scheduleFor(previewEdit(timeline, any)).lengthSec - durationSec);
  if (missOf(edit) <= NEAR_ENOUGH) return edit;
  const finer = scaledTo(Math.min(step, FINE_STEP));
  return missOf(finer) < missOf(edit) ? finer : edit;
}

/** Says what a stretch could not keep, because cells hold only whole numbers or a pace is in no cell. */
export function missesOfStretch(before: Timeline, after: Timeline, seconds: number): Problem[] {
  const { lengthSec } = scheduleFor(after);
  const countOf = (timeline: Timeline) => totalsOf(scheduleFor(timeline)).count;
  const [was, now] = [countOf(before), countOf(after)];
  return [
    ...(Math.abs(lengthSec - seconds) >= 0.5
      ? [problem('stretchMissedLength', { length: formatClock(lengthSec), wanted: formatClock(seconds) })]
      : []),
    ...(Math.abs(now - was) >= 0.5
      ? [problem('stretchChangedCount', { before: Math.round(was), after: Math.round(now) })]
      : []),
  ];
}
