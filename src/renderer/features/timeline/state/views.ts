// How much time a timeline spans, and which part of it to show first.
import { itemsOf, scheduleFor } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';

/** The time that the axis can show: the stage, and whatever is planned after its end. */
export function spanOf(timeline: Pick<Timeline, 'plan'>): number {
  const last = itemsOf(timeline).reduce((latest, { end }) => Math.max(latest, end), 0);
  if (timeline.plan.lengthSec !== null) return Math.max(timeline.plan.lengthSec, last);
  // An open end leaves room to drag into. It is rounded, so that most edits leave the scale as it is.
  const roomy = scheduleFor(timeline).lengthSec * 1.05 || 60;
  const step = 10 ** Math.floor(Math.log10(roomy / 10));
  return Math.ceil(roomy / step) * step;
}

/** About this many waves can be told apart, and read, side by side. */
const WAVES_IN_VIEW = 12;

/** How much time to show when a timeline opens. It leaves out a tail that would squeeze the waves together. */
export function openingLength(timeline: Pick<Timeline, 'plan'>): number {
  const { waves, lengthSec } = scheduleFor(timeline);
  const starts = [...new Set(waves.map(({ start }) => start))]
    .sort((a, b) => a - b)
    .slice(0, WAVES_IN_VIEW + 1);
  const gaps = starts
    .slice(1)
    .map((start, at) => start - starts[at]!)
    .sort((a, b) => a - b);
  const usual = gaps[gaps.length >> 1];
  const length = Math.min(lengthSec * 1.08, usual ? starts[0]! + usual * WAVES_IN_VIEW : Infinity);
  const span = spanOf(timeline);
  return length > 0 && length < span * 0.75 ? length : span;
}
