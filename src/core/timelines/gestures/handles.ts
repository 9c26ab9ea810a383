// Says why an item cannot be changed in some way, before anyone tries.
import { ifRefused, refuse, type Problem } from '../../base/problems';
import type { TimelineItem } from '../view/items';
import type { Timeline } from '../view/timeline';
import { duplicateItems } from './add';
import { enemyCell } from './enemies';
import { carrierOf } from './levers';
import { removeItems } from './remove';
import { endCells, stretchCells } from './stretch';
import { countCell, factorsOf, rateCell, weightsOf } from './values';

/** `count` and `spacing` are the two ways to stretch a group. `value` is a keyframe's value, or a group's count. */
export type Handle = 'move' | 'count' | 'spacing' | 'end' | 'value' | 'enemy' | 'remove' | 'copy';

function valueCells(timeline: Timeline, item: TimelineItem): unknown {
  if (item.kind === 'wave') return refuse('itemHasNoEnemy');
  if (item.kind === 'group') return countCell(timeline, item);
  if (item.part === 'rates') return rateCell(timeline, item, 1);
  if (item.part === 'hpKeys') return factorsOf(timeline, item);
  return item.part === 'mixKeys' && weightsOf(timeline, item);
}

/** Each is the first step of its gesture, so that the two cannot disagree. */
const CHECKS: Record<Handle, (timeline: Timeline, item: TimelineItem) => unknown> = {
  move: carrierOf,
  count: (timeline, item) => stretchCells(timeline, item, 'count'),
  spacing: (timeline, item) => stretchCells(timeline, item, 'spacing'),
  end: endCells,
  value: valueCells,
  enemy: enemyCell,
  remove: (timeline, item) => item.kind === 'group' && removeItems(timeline, [item]),
  copy: (timeline, item) => item.kind === 'group' && duplicateItems(timeline, [item], 0),
};

export const whyFixed = (timeline: Timeline, item: TimelineItem, handle: Handle): Problem | undefined =>
  ifRefused(
    () => void CHECKS[handle](timeline, item),
    ([first]) => first,
  );
