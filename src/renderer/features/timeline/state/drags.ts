// What dragging each handle does.
import { refuse } from '../../../../core/base/problems';
import { roundTo } from '../../../../core/tables/numbers';
import {
  changeEnemy,
  mergeEdits,
  moveItems,
  openingOf,
  resizeWave,
  scaleTimeline,
  setField,
  setKeyValue,
  setLength,
  stretchGroup,
  whyFixed,
  type TimelineEdit,
} from '../../../../core/timelines/gestures';
import { itemsOf, type ItemOf, type TimelineItem } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { itemsIn } from './contents';
import { CLICK_TOLERANCE, type Gestures, type Pull } from './gestures.svelte';
import type { Lane } from './layout';

const timeOf =
  ({ id }: TimelineItem, edge: 'time' | 'end') =>
  (shown: Timeline) => {
    const item = itemsOf(shown).find((any) => any.id === id);
    return item && (edge === 'end' ? item.end : openingOf(shown, item));
  };

function shift({ editor }: Gestures, pull: Pull, grabbed: TimelineItem, items: TimelineItem[]): TimelineEdit {
  if (Math.abs(pull.right) <= CLICK_TOLERANCE) return {};
  const from = openingOf(editor.saved!, grabbed);
  const by = editor.snapped(from + pull.seconds, pull.isFree, items) - from;
  return moveItems(editor.saved!, items, by, editor.ripple, pull.onLimit);
}

/** Drags an item and the rest of the selection. Groups of one enemy change it when dragged to another's lane. */
export function dragItem(gestures: Gestures, start: PointerEvent, item: TimelineItem): void {
  const { editor } = gestures;
  const onClick = gestures.choose(start, item);
  const [selected, saved] = [editor.selected, editor.saved!];
  // A phase ends where the next one starts, so moving a phase moves the start of the next one too.
  const next = itemsIn(saved, { kind: 'phases', name: 'phases' }).filter(
    (phase, at, all) => at > 0 && editor.isSelected(all[at - 1]!) && !editor.isSelected(phase),
  );
  const from = gestures.locate(start).lane;
  const neighbours = new Set(from?.kind === 'enemy' ? itemsIn(saved, from).map(({ id }) => id) : []);
  const isOneLane = selected.every(({ id }) => neighbours.has(id));
  const [isTimeFixed, isEnemyFixed] = (['move', 'enemy'] as const).map((handle) =>
    selected.some((any) => whyFixed(saved, any, handle)),
  );
  gestures.drag(start, {
    onClick,
    guide: timeOf(item, 'time'),
    plan(pull) {
      // No hand moves in a straight line, so a drift in a direction that is fixed is not taken for an attempt.
      const { lane } = pull;
      const isSteep = Math.abs(pull.up) > Math.abs(pull.right);
      const isRetyped =
        isOneLane && lane?.kind === 'enemy' && lane.name !== from!.name && (isSteep || !isEnemyFixed);
      const moved = isRetyped && isTimeFixed ? {} : shift(gestures, pull, item, [...selected, ...next]);
      if (!isRetyped) return moved;
      // The lane that it leaves stays, even if it is then empty.
      if (!editor.addedEnemies.includes(from!.name))
        editor.addedEnemies = [...editor.addedEnemies, from!.name];
      return mergeEdits(moved, changeEnemy(saved, selected, lane.name, from!.name));
    },
  });
}

export function dragPhaseStart(gestures: Gestures, start: PointerEvent, phase: TimelineItem): void {
  gestures.editor.select([phase]);
  gestures.drag(start, {
    guide: timeOf(phase, 'time'),
    plan: (pull) => shift(gestures, pull, phase, [phase]),
  });
}

function dragEnd(
  gestures: Gestures,
  start: PointerEvent,
  item: TimelineItem,
  plan: (saved: Timeline, end: number, pull: Pull) => TimelineEdit,
): void {
  const { editor } = gestures;
  editor.select([item]);
  // Whatever starts after it may move with its end, and so is nothing to snap to.
  const moving = item.kind === 'wave' ? itemsOf(editor.saved!).filter(({ time }) => time >= item.time) : [];
  gestures.drag(start, {
    guide: timeOf(item, 'end'),
    plan: (pull) =>
      Math.abs(pull.right) <= CLICK_TOLERANCE
        ? {}
        : plan(editor.saved!, editor.snapped(item.end + pull.seconds, pull.isFree, moving), pull),
  });
}

export const dragWaveEnd = (gestures: Gestures, start: PointerEvent, wave: ItemOf<'wave'>): void =>
  dragEnd(gestures, start, wave, (saved, end, { onLimit }) =>
    resizeWave(saved, wave, end, gestures.editor.ripple, onLimit),
  );

export const dragGroupEnd = (
  gestures: Gestures,
  start: PointerEvent,
  group: ItemOf<'group'>,
  by: 'count' | 'spacing',
): void =>
  dragEnd(gestures, start, group, (saved, end, { event, onLimit }) =>
    stretchGroup(saved, group, end, event.altKey ? 'spacing' : by, onLimit),
  );

/** How a value follows the pointer. */
export interface ValueDrag {
  value: number;
  /** How much it grows for each pixel that the pointer rises. */
  perPixel: number;
  step: number;
  least: number;
  most?: number;
  /** Whether the value is the seconds between two enemies, and so the inverse of a rate. */
  isInterval?: boolean;
}

function valueAt({ value, perPixel, step, least, most = Infinity }: ValueDrag, { up, isFree }: Pull): number {
  const fine = isFree ? 0.2 : 1;
  return Math.min(
    most,
    Math.max(least, roundTo(value + up * perPixel * fine, step < 1 ? step * fine : step)),
  );
}

export function dragPhaseValue(
  gestures: Gestures,
  start: PointerEvent,
  phase: TimelineItem,
  { name: field, label }: Lane<'curve'>,
  drag: ValueDrag,
): void {
  gestures.editor.select([phase]);
  gestures.drag(start, {
    plan(pull) {
      if (!gestures.editor.saved!.tables.phases?.columns[field]) refuse('notFromColumn', { label });
      const value = valueAt(drag, pull);
      return { set: value === drag.value ? [] : setField([phase], field, value) };
    },
  });
}

/** Drags a keyframe in time and in value. A drag that is nearly level or nearly upright changes only one of them. */
export function dragKeyframe(
  gestures: Gestures,
  start: PointerEvent,
  key: ItemOf<'keyframe'>,
  drag: ValueDrag,
  enemy?: string,
): void {
  const { editor } = gestures;
  const onClick = gestures.choose(start, key);
  const [selected, saved] = [editor.selected, editor.saved!];
  const counts = (own: number, other: number, isFixed: unknown) =>
    Math.abs(own) > Math.max(CLICK_TOLERANCE, Math.abs(other) * (isFixed ? 1 : 0.15));
  const [isTimeFixed, isValueFixed] = [whyFixed(saved, key, 'move'), whyFixed(saved, key, 'value')];
  gestures.drag(start, {
    onClick,
    guide: timeOf(key, 'time'),
    plan(pull) {
      const value = counts(pull.up, pull.right, isValueFixed) ? valueAt(drag, pull) : drag.value;
      return mergeEdits(
        counts(pull.right, pull.up, isTimeFixed) ? shift(gestures, pull, key, selected) : {},
        value === drag.value ? {} : setKeyValue(saved, key, drag.isInterval ? 1 / value : value, enemy),
      );
    },
  });
}

export function dragStageEnd(gestures: Gestures, start: PointerEvent): void {
  const { editor } = gestures;
  const [saved, { lengthSec }] = [editor.saved!, editor];
  gestures.drag(start, {
    guide: ({ plan }) => plan.lengthSec ?? undefined,
    plan({ seconds, isFree, event }) {
      const end = Math.max(1, Math.round(editor.snapped(lengthSec + seconds, isFree)));
      return end === lengthSec ? {} : (event.altKey ? scaleTimeline : setLength)(saved, end);
    },
  });
}
