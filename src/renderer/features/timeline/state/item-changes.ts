import { scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
import { rowIdOf, type Timeline } from '../../../../core/timelines/view/timeline';

function signatureOf(item: TimelineItem, timeline: Timeline): string {
  const wave = item.kind === 'group' ? scheduleFor(timeline).waves[item.group.wave] : undefined;
  const times = [item.time - (wave?.start ?? 0), item.kind === 'phase' ? 0 : item.end - item.time];
  // A wave's row may hold its elites and bosses, which a change to its other cells leaves as they are.
  const texts = item.kind === 'group' && item.id !== rowIdOf(item) ? null : timeline.texts[rowIdOf(item)];
  const spawns = item.kind === 'group' && [
    item.group.count,
    item.group.mix.map(({ name, share }) => [name, share]),
  ];
  return JSON.stringify([times.map((time) => time.toFixed(4)), texts, spawns]);
}

/** Whether an item differs from its twin in another version. A group that only moved with its wave does not. */
export const isChanged = (
  item: TimelineItem,
  timeline: Timeline,
  twin: TimelineItem | null | undefined,
  other: Timeline,
): boolean => !twin || signatureOf(item, timeline) !== signatureOf(twin, other);
