// Changes a stage's length, alone or together with everything in it.
import { refuse } from '../../base/problems';
import { roundTo } from '../../tables/numbers';
import { itemsOf, scheduleFor } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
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
import { slowed } from './pace';
import { paceOf } from './stretch';

/** Sets the stage's cell, or else the scenario's `lengthSec`. */
export function setLength(timeline: Timeline, seconds: number): TimelineEdit {
  const step = (timeline.cells.durationSec && wholeStep(timeline, 'stage', 'durationSec')) || 0.001;
  const durationSec = Math.max(step, roundTo(seconds, step));
  return durationSec === scheduleFor(timeline).lengthSec ? {} : { durationSec };
}

/**
 * Changes a stage's length, and scales its times with it, each to the nearest `step`. Groups with a count keep it, and
 * are spaced to match. Rates stay, so whatever spawns for a time brings more in a longer one.
 */
export function scaleTimeline(timeline: Timeline, seconds: number, step = 1): TimelineEdit {
  const { lengthSec, waves, groups } = scheduleFor(timeline);
  const { durationSec } = setLength(timeline, seconds);
  if (durationSec === undefined) return {};
  if (lengthSec === 0) refuse('nothingToStretch');
  const factor = durationSec / lengthSec;
  const set: FieldChange[] = [];
  /** `own` is the step for a stretch of time. Those are summed, so that coarse rounding would add up. */
  const scale = (row: RowRef, field: string, value: unknown, own = step, most = Infinity) => {
    if (typeof value !== 'number' || value === 0 || field === 'atShare') return;
    const fitted = fitTime(timeline, row.part, field, Math.min(most, roundTo(value * factor, own)));
    set.push(...changeOf(needCell(timeline, row, field), fitted, value));
  };
  const fine = Math.min(step, 0.01);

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
