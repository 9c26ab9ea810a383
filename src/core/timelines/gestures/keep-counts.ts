// Changes the pace of whatever spawns for a time, so that it brings as many enemies when that time is stretched.
import { SAME_TIME, type SpawnGroup } from '../../../sdk';
import { unlessRefused } from '../../base/problems';
import { scheduleFor } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
import type { FieldChange, TimelineEdit } from './edits';
import { changeOf, fitFigure, hasCell, wholeStep, type FieldRef } from './fields';
import { NEAR_ENOUGH } from './pace';
import { previewEdit } from './preview';
import { burstsOf, paceOf } from './stretch';

type Pace = FieldRef & { value: number };

/** The pace for a time that is `factor` times as long. `share` is how far from exact it may be rounded. */
function paceFor(timeline: Timeline, pace: Pace, factor: number, share: number): number {
  const wanted = pace.field === 'rate' ? pace.value / factor : pace.value * factor;
  return fitFigure(timeline, pace, wanted, wanted * share) || wholeStep(timeline, pace.part, pace.field)!;
}

/** The pace with the fewest digits at which a group has as many batches in `span` as it has now. */
function paceOfGroup(timeline: Timeline, group: SpawnGroup, pace: Pace, span: number): number {
  const factor = span / group.span!;
  const share = Math.min(NEAR_ENOUGH / span, 0.25 / burstsOf(group));
  const keepsCount = (value: number) => {
    const interval = group.interval * (pace.field === 'rate' ? pace.value / value : value / pace.value);
    const bursts =
      group.planned.values.firstSpawn === 'atStart'
        ? Math.ceil((span - SAME_TIME) / interval)
        : Math.floor((span + SAME_TIME) / interval);
    return bursts === burstsOf(group);
  };
  // Where the batches fill their time exactly, rounding to the wrong side would add or lose one.
  const tries = [1, 1 + share, 1 - share].map((side) => paceFor(timeline, pace, factor * side, share * 0.99));
  return tries.find(keepsCount) ?? tries[0]!;
}

/** `times` is the edit that multiplies the stage's times by `factor`. A pace that no cell holds is left as it is. */
export function keepCounts(timeline: Timeline, times: TimelineEdit, factor: number): FieldChange[] {
  const spans = new Map(scheduleFor(previewEdit(timeline, times)).groups.map(({ id, span }) => [id, span]));
  const set: FieldChange[] = [];
  const paced = new Set<string>();
  for (const group of scheduleFor(timeline).groups) {
    const span = spans.get(group.id) ?? 0;
    const isTimed = group.countBy === 'time' && group.count > 0 && span > 0;
    const pace = isTimed && unlessRefused(() => paceOf(timeline, group));
    if (!pace || paced.has(rowIdOf(pace))) continue;
    paced.add(rowIdOf(pace));
    set.push(...changeOf(pace, paceOfGroup(timeline, group, pace, span), pace.value));
  }
  for (const { row, values } of timeline.plan.rates) {
    const field = values.rate === '' ? 'interval' : 'rate';
    const pace = { part: 'rates' as const, row, field, value: Number(values[field]) };
    if (pace.value > 0 && hasCell(timeline, 'rates', field))
      set.push(...changeOf(pace, paceFor(timeline, pace, factor, 1e-4), pace.value));
  }
  return set;
}
