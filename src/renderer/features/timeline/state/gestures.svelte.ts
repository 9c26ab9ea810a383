// Handles the mouse on the timeline. A drag is drawn and simulated as it goes, and becomes one undo step.
import { UserError, type Problem } from '../../../../core/base/problems';
import { explain } from '../../../../core/i18n/explain';
import { roundTo } from '../../../../core/tables/numbers';
import { addAt, isEmptyEdit, type OnLimit, type TimelineEdit } from '../../../../core/timelines/gestures';
import type { TimelineItem } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { followPointer } from '../../../kit/drag';
import { words } from '../../../state/words.svelte';
import { additionIn } from './additions';
import { LABELS_WIDTH } from './axis.svelte';
import { itemsIn } from './contents';
import type { TimelineEditor } from './editor.svelte';
import { laneAt, type Lane } from './layout';
import { readoutOf } from './readout';

/** The pointer may move this many pixels before a click becomes a drag. */
export const CLICK_TOLERANCE = 3;
/** How long the reason for a refusal stays after the gesture. */
const REFUSAL_MILLISECONDS = 6000;

/** How often the inspector follows a drag. */
const GLIMPSE_MILLISECONDS = 150;

const addsTo = ({ shiftKey, ctrlKey, metaKey }: MouseEvent) => shiftKey || ctrlKey || metaKey;

/** How far a drag has come. */
export interface Pull {
  event: PointerEvent;
  seconds: number;
  /** In pixels. */
  right: number;
  up: number;
  lane: Lane | undefined;
  /** Whether Ctrl is held, which turns snapping off. */
  isFree: boolean;
  onLimit: OnLimit;
}

export interface Drag {
  /** It throws a `UserError` if the data cannot express the drag. */
  plan(pull: Pull): TimelineEdit;
  /** The time to mark while the draft is shown. */
  guide?(shown: Timeline): number | undefined;
  onClick?(): void;
}

export class Gestures {
  readonly editor: TimelineEditor;
  readonly #lanes: () => Lane[];
  /** Where in the window the first lane starts, as seen from a height in it. Pinned lanes do not scroll with the rest. */
  readonly #origin: (clientY: number) => { left: number; top: number };
  #drag = $state.raw<Drag>();
  #noteTimer?: ReturnType<typeof setTimeout>;
  box = $state.raw<{ x: number; y: number; width: number; height: number } | null>(null);
  /** What the gesture changes, or why it cannot, and where in the window to say so. */
  note = $state.raw<{ x: number; y: number; lines: string[]; isRefusal: boolean } | null>(null);
  /** The cursor of what was grabbed, which stays for the whole drag. */
  cursor = $state('');
  /** The time that the dragged item is at. */
  readonly guide = $derived.by(() => (this.editor.draft && this.#drag?.guide?.(this.editor.shown)) ?? null);

  constructor(
    editor: TimelineEditor,
    lanes: () => Lane[],
    origin: (clientY: number) => { left: number; top: number },
  ) {
    [this.editor, this.#lanes, this.#origin] = [editor, lanes, origin];
  }

  locate({ clientX, clientY }: MouseEvent) {
    const { left, top } = this.#origin(clientY);
    const [x, y] = [clientX - left, clientY - top];
    return { x, y, seconds: this.editor.axis.x.invert(x), lane: laneAt(this.#lanes(), y) };
  }

  #say({ clientX: x, clientY: y }: MouseEvent, lines: string[], isRefusal = false): void {
    clearTimeout(this.#noteTimer);
    this.note = lines.length > 0 ? { x, y, lines, isRefusal } : null;
  }

  #fadeNote(): void {
    this.#noteTimer = setTimeout(() => (this.note = null), REFUSAL_MILLISECONDS);
  }

  /** Returns the edit, or else says at the pointer why there can be none. */
  #attempt(event: MouseEvent, plan: () => TimelineEdit): TimelineEdit | null {
    try {
      return plan();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#say(event, [explain(error.problems[0]!, words)], true);
      return null;
    }
  }

  /** Scrolls while the pointer is past a side of the lanes. Returns whether the view moved. */
  #scrollToward(x: number): boolean {
    const { axis } = this.editor;
    const past = x < LABELS_WIDTH ? x - LABELS_WIDTH : Math.max(0, x - LABELS_WIDTH - axis.plotWidth);
    const from = axis.start;
    if (past !== 0 && axis.isZoomed) axis.show(from + Math.max(-60, Math.min(60, past)) / 4 / axis.scale);
    return axis.start !== from;
  }

  drag(start: PointerEvent, drag: Drag): void {
    const { editor } = this;
    if (start.button === 1) return;
    start.stopPropagation();
    editor.focus?.();
    if (start.button !== 0) return;
    const from = this.locate(start);
    let [last, x] = [start, from.x];
    const { cursor } = getComputedStyle(start.target as Element);
    [this.#drag, this.note, this.cursor] = [
      drag,
      null,
      cursor === 'grab' || cursor === 'not-allowed' ? 'grabbing' : cursor,
    ];
    let readout: string[] = [];
    const move = (event: PointerEvent) => {
      const up = start.clientY - event.clientY;
      editor.isDragging ||= Math.hypot(event.clientX - start.clientX, up) > CLICK_TOLERANCE;
      if (!editor.isDragging || (event === last && !this.#scrollToward(x))) return;
      const to = this.locate(event);
      [last, x] = [event, to.x];
      const seconds = to.seconds - from.seconds;
      const isFree = event.ctrlKey || event.metaKey;
      let limit: Problem | undefined;
      const onLimit = (why: Problem) => (limit = why);
      const pull = { onLimit, event, seconds, right: seconds * editor.axis.scale, up, lane: to.lane, isFree };
      const draft = this.#attempt(event, () => drag.plan(pull));
      const isNew = JSON.stringify(draft) !== JSON.stringify(editor.draft);
      if (isNew) editor.draft = draft;
      if (!draft) return;
      if (isNew) readout = readoutOf(editor.saved!, draft);
      const isStuck = limit !== undefined && isEmptyEdit(draft);
      this.#say(event, [...(isStuck ? [] : readout), ...(limit ? [explain(limit, words)] : [])], isStuck);
    };
    editor.glimpse = editor.shown;
    const glimpsing = setInterval(() => (editor.glimpse = editor.shown), GLIMPSE_MILLISECONDS);
    followPointer(start, {
      move,
      everyFrame: true,
      onlyOnFrames: true,
      end: (isKept) => {
        clearInterval(glimpsing);
        if (!editor.isDragging) drag.onClick?.();
        if (isKept) editor.commitDraft();
        else editor.draft = null;
        [editor.isDragging, this.#drag] = [false, undefined];
        if (isKept && this.note?.isRefusal) this.#fadeNote();
        else this.note = null;
      },
    });
  }

  /** Selects an item when it is pressed. Returns a function that finishes the selection if no drag follows. */
  choose(event: PointerEvent, item: TimelineItem): () => void {
    const { editor } = this;
    const wasSelected = editor.isSelected(item);
    if (!wasSelected && event.button !== 1)
      editor.select(addsTo(event) ? [...editor.selected, item] : [item]);
    return () =>
      wasSelected &&
      editor.select(addsTo(event) ? editor.selected.filter(({ id }) => id !== item.id) : [item]);
  }

  scrub(start: PointerEvent): void {
    const { editor } = this;
    const move = (event: PointerEvent) =>
      (editor.playhead = Math.max(
        0,
        Math.min(editor.lengthSec, roundTo(this.locate(event).seconds, editor.axis.finest)),
      ));
    editor.isPlaying = false;
    move(start);
    followPointer(start, { move });
  }

  /** Pans the view. `secondsPerPixel` is negative to drag the drawing itself, and positive to drag a scroll bar. */
  pan(start: PointerEvent, secondsPerPixel = -1 / this.editor.axis.scale): void {
    const { axis } = this.editor;
    const from = axis.start;
    start.stopPropagation();
    followPointer(start, {
      move: ({ clientX }) => axis.show(from + (clientX - start.clientX) * secondsPerPixel),
    });
  }

  selectBox(start: PointerEvent): void {
    const { editor } = this;
    const [from, kept] = [this.locate(start), addsTo(start) ? editor.selected : []];
    this.note = null;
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
        // Phases leave no gaps, so a box takes only those that start in it.
        const isTouched = ({ kind, time, end }: TimelineItem) =>
          time <= last && (kind === 'phase' ? time : end) >= first;
        const touched = lanes.flatMap((lane) => itemsIn(editor.shown, lane).filter(isTouched));
        editor.select([...kept, ...touched]);
      },
      end: () => (this.box = null),
    });
  }

  create(event: MouseEvent): void {
    const { editor } = this;
    const { seconds, lane } = this.locate(event);
    const time = editor.snapped(seconds, event.ctrlKey || event.metaKey);
    const what = lane && additionIn(editor.saved!, lane);
    if (!what || seconds < editor.axis.start || time > (editor.shown.plan.lengthSec ?? Infinity)) return;
    const edit = this.#attempt(event, () => addAt(editor.saved!, time, what));
    if (edit) void editor.commit(edit);
    else this.#fadeNote();
  }
}
