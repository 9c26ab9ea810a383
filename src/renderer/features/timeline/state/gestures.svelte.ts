// Handles the mouse on the timeline. A drag is drawn and simulated as it goes, and becomes one undo step.
import { roundTo } from '../../../../core/tables/numbers';
import {
  fitTime,
  setField,
  shiftItems,
  scaleTimeline,
  type FieldValue,
  type TimelineEdit,
} from '../../../../core/timelines/gestures/edits';
import { idOf, itemsOf, type TimelineItem, type Timeline } from '../../../../core/timelines/view/timeline';
import { followPointer } from '../../../kit/drag';
import { t } from '../../../state/words.svelte';
import type { TimelineEditor } from './editor.svelte';
import { laneAt, type Lane } from './layout';

/** The pointer may move this many pixels before a click becomes a drag. */
const CLICK_TOLERANCE = 3;

const addsTo = ({ shiftKey, ctrlKey, metaKey }: MouseEvent) => shiftKey || ctrlKey || metaKey;

export class Gestures {
  readonly #editor: TimelineEditor;
  readonly #lanes: () => Lane[];
  readonly #surface: () => Element;
  box = $state.raw<{ x: number; y: number; width: number; height: number } | null>(null);
  /** The time that the dragged item is at. */
  guide = $state<number | null>(null);

  constructor(editor: TimelineEditor, lanes: () => Lane[], surface: () => Element) {
    [this.#editor, this.#lanes, this.#surface] = [editor, lanes, surface];
  }

  locate({ clientX, clientY }: MouseEvent) {
    const { left, top } = this.#surface().getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    return { x, y, seconds: this.#editor.axis.x.invert(x), lane: laneAt(this.#lanes(), y) };
  }

  #edit(start: PointerEvent, plan: (event: PointerEvent) => TimelineEdit, onClick?: () => void): void {
    const editor = this.#editor;
    start.stopPropagation();
    editor.focus?.();
    if (start.button !== 0) return;
    followPointer(start, {
      move: (event) => {
        editor.isDragging ||=
          Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_TOLERANCE;
        const draft = editor.isDragging ? plan(event) : null;
        if (JSON.stringify(draft) !== JSON.stringify(editor.draft)) editor.draft = draft;
      },
      end: (isKept) => {
        if (!editor.isDragging) onClick?.();
        if (isKept) editor.commitDraft();
        else editor.draft = null;
        [editor.isDragging, this.guide] = [false, null];
      },
    });
  }

  /** Selects an item when it is pressed. Returns a function that finishes the selection if no drag follows. */
  #choose(event: PointerEvent, item: TimelineItem): () => void {
    const editor = this.#editor;
    const wasSelected = editor.isSelected(item);
    if (!wasSelected) editor.select(addsTo(event) ? [...editor.selected, item] : [item]);
    return () =>
      wasSelected &&
      editor.select(addsTo(event) ? editor.selected.filter((other) => idOf(other) !== idOf(item)) : [item]);
  }

  #shift(
    start: PointerEvent,
    event: PointerEvent,
    grabbed: TimelineItem,
    items: TimelineItem[],
  ): TimelineEdit {
    const editor = this.#editor;
    const isLevel = Math.abs(event.clientX - start.clientX) <= CLICK_TOLERANCE;
    const wanted = grabbed.time + (event.clientX - start.clientX) / editor.axis.scale;
    const by = isLevel ? 0 : editor.snapped(wanted, event.ctrlKey || event.metaKey, items) - grabbed.time;
    const ids = items.map(idOf);
    const moved = itemsOf(editor.saved!).filter((item) => ids.includes(idOf(item)));
    const edit = shiftItems(editor.saved!, moved, by, editor.ripple);
    this.guide = Number(edit.set?.find((change) => idOf(change) === idOf(grabbed))?.value ?? grabbed.time);
    return edit;
  }

  /**
   * Drags an item and the rest of the selection. Triggers of one enemy type change type when dragged to another
   * lane.
   */
  moveItem(start: PointerEvent, item: TimelineItem): void {
    const editor = this.#editor;
    const onClick = this.#choose(start, item);
    const { selected, saved } = editor;
    // A phase ends where the next one starts, so moving a phase moves the start of the next one too.
    const next = saved!.phases.filter(
      (_, at) => selected.includes(saved!.phases[at - 1]!) && !selected.includes(saved!.phases[at]!),
    );
    const from = this.locate(start).lane;
    const canRetype =
      from?.kind === 'enemy' &&
      selected.every(
        (other) => other.part === 'triggers' && (other as TimelineItem<'triggers'>).enemyType === from.name,
      );
    this.#edit(
      start,
      (event) => {
        const edit = this.#shift(start, event, item, [...selected, ...next]);
        const { lane } = this.locate(event);
        const retyped =
          canRetype && lane?.kind === 'enemy' && lane.name !== from.name
            ? setField(selected, 'enemyType', lane.name)
            : [];
        return { ...edit, set: [...(edit.set ?? []), ...retyped] };
      },
      onClick,
    );
  }

  moveEdge(start: PointerEvent, phase: TimelineItem<'phases'>): void {
    this.#editor.select([phase]);
    this.#edit(start, (event) => this.#shift(start, event, phase, [phase]));
  }

  /** Drags a phase's value up or down. `perPixel` is how much it grows for each pixel that the pointer rises. */
  moveHandle(
    start: PointerEvent,
    phase: TimelineItem<'phases'>,
    { name: field }: Lane<'curve'>,
    perPixel: number,
  ): void {
    const editor = this.#editor;
    editor.select([phase]);
    const step = field === 'maxEnemyCount' || editor.saved!.tables.phases.columns[field]?.isWhole ? 1 : 0.05;
    this.#edit(start, (event) => {
      const fine = event.ctrlKey || event.metaKey ? 0.2 : 1;
      const wanted = (phase[field] ?? 1) + (start.clientY - event.clientY) * perPixel * fine;
      const value = Math.max(
        field === 'maxEnemyCount' ? 0 : step,
        roundTo(wanted, step < 1 ? step * fine : step),
      );
      return { set: value === phase[field] ? [] : setField([phase], field, value) };
    });
  }

  moveEnd(start: PointerEvent): void {
    const editor = this.#editor;
    const saved = editor.saved!;
    this.#edit(start, (event) => {
      const end = (this.guide = Math.max(
        1,
        Math.round(editor.snapped(this.locate(event).seconds, event.ctrlKey || event.metaKey)),
      ));
      return event.altKey ? scaleTimeline(saved, end) : end === saved.durationSec ? {} : { durationSec: end };
    });
  }

  scrub(start: PointerEvent): void {
    const editor = this.#editor;
    const move = (event: PointerEvent) =>
      (editor.playhead = Math.max(
        0,
        Math.min(editor.shown.durationSec, roundTo(this.locate(event).seconds, 0.1)),
      ));
    editor.isPlaying = false;
    move(start);
    followPointer(start, { move });
  }

  /** Pans the view. `secondsPerPixel` is negative to drag the drawing itself, and positive to drag a scroll bar. */
  pan(start: PointerEvent, secondsPerPixel = -1 / this.#editor.axis.scale): void {
    const { axis } = this.#editor;
    const from = axis.start;
    start.stopPropagation();
    followPointer(start, {
      move: ({ clientX }) => axis.show(from + (clientX - start.clientX) * secondsPerPixel),
    });
  }

  #isIn(item: TimelineItem, lanes: Lane[]): boolean {
    const { enemyType, comms, shake } = item as TimelineItem<'triggers'>;
    return lanes.some(({ kind, name }) =>
      item.part === 'phases'
        ? kind === 'phases'
        : kind === 'enemy'
          ? name === enemyType
          : kind === 'cue' && (name === 'comms' ? comms : name === 'shake' && shake),
    );
  }

  selectBox(start: PointerEvent): void {
    const editor = this.#editor;
    const [from, kept] = [this.locate(start), addsTo(start) ? editor.selected : []];
    editor.select(kept);
    followPointer(start, {
      move: (event) => {
        const to = this.locate(event);
        const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
        const [first, last] = [Math.min(from.seconds, to.seconds), Math.max(from.seconds, to.seconds)];
        const lanes = this.#lanes().filter((lane) => lane.top < bottom && lane.top + lane.height > top);
        this.box = {
          x: Math.min(from.x, to.x),
          y: top,
          width: Math.abs(to.x - from.x),
          height: bottom - top,
        };
        editor.select([
          ...kept,
          ...itemsOf(editor.shown).filter(
            (item) => item.time >= first && item.time <= last && this.#isIn(item, lanes),
          ),
        ]);
      },
      end: () => (this.box = null),
    });
  }

  create(event: MouseEvent): void {
    const { seconds, lane } = this.locate(event);
    const time = this.#editor.snapped(seconds, event.ctrlKey || event.metaKey);
    if (lane && lane.kind !== 'output' && seconds >= 0 && time <= this.#editor.shown.durationSec)
      void addItem(this.#editor, time, lane);
  }
}

/** Adds an item at `time`. A phase copies the phase that it splits, and a trigger takes its lane's last density. */
export function addItem(editor: TimelineEditor, time: number, { kind, name }: Pick<Lane, 'kind' | 'name'>) {
  return editor.commit(addition(editor.saved!, time, kind, name));
}

function addition(timeline: Timeline, time: number, kind: Lane['kind'], name: string): TimelineEdit {
  const { phases, triggers } = timeline;
  if (kind === 'phases' || kind === 'curve' || (kind === 'cue' && name === 'music')) {
    const startSec = phases.length === 0 ? 0 : fitTime(timeline, 'phases', time);
    if (phases.some((phase) => phase.time === startSec)) return {};
    return {
      add: [
        { part: 'phases', from: phases.findLast((phase) => phase.time < time)?.row, values: { startSec } },
      ],
    };
  }
  const density = triggers.findLast((other) => other.enemyType === name && !other.isSpike)?.density ?? 5;
  const values: Record<string, FieldValue> =
    kind === 'enemy'
      ? { enemyType: name, density }
      : { density: 0, ...(name === 'comms' ? { comms: t('timeline.newComms') } : { shake: 1 }) };
  return {
    add: [{ part: 'triggers', values: { triggerSec: fitTime(timeline, 'triggers', time), ...values } }],
  };
}
