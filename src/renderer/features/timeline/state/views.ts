// How much time a timeline spans, and which part of it to show first.
import { itemsOf, scheduleFor } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';

/** The time that the axis can show: the stage, and whatever is planned after its end. */
export function spanOf(timeline: Pick<Timeline, 'plan'>): number {
  const last = itemsOf(timeline).reduce((latest, { end }) => Math.max(latest, end), 0);
  if (timeline.plan.lengthSec !== null) return Math.max(timeline.plan.lengthSec, last);
  // An open end leaves room to drag into. It is rounded, so that most edits leave the scale as it is.
  const roomy = scheduleFor(timeline).lengthSec * 1.05 || 60;
  const step = 10 ** Math.floor(Math.log10(roomy / 5));
  return Math.ceil(roomy / step) * step;
}
