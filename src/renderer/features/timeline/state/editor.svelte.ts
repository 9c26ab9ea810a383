// The state of an open timeline. It is kept after the tab closes.
import { problemsOf, type Problem } from '../../../../core/base/problems';
import { roundTo } from '../../../../core/tables/numbers';
import { isEmptyEdit, previewEdit, type TimelineEdit } from '../../../../core/timelines/gestures/edits';
import {
  idOf,
  itemsOf,
  type TimelineItem,
  type Part,
  type Timeline,
} from '../../../../core/timelines/view/timeline';
import { api } from '../../../backend/api';
import { tryEdit } from '../../../kit/edits';
import { createStateCache } from '../../../state/state-cache.svelte';
import { Axis } from './axis.svelte';

/** A dragged item snaps to the start of a phase that is within this many pixels. */
const SNAP_PIXELS = 5;

export class TimelineEditor {
  /** The id of the timeline's scenario. */
  readonly id: number;
  name = $state('');
  saved = $state.raw<Timeline>();
  problems = $state.raw<Problem[]>([]);
  /** The uncommitted edit of the drag or held key that is in progress. */
  draft = $state.raw<TimelineEdit | null>(null);
  /** Edits that have been sent to the project and are not confirmed yet. */
  unsaved = $state.raw<TimelineEdit[]>([]);
  isDragging = $state(false);
  selection = $state.raw<string[]>([]);
  playhead = $state<number | null>(null);
  isPlaying = $state(false);
  snap = $state(5);
  ripple = $state(false);
  /** What to draw over the timeline: another timeline by `id`, or this one at an earlier `version`. */
  overlay = $state.raw<{ id?: number; byShare?: boolean; version?: string } | null>(null);
  /** The timeline that `overlay` names, once it is loaded. Its times are multiplied by `overlayScale`. */
  overlaid = $state.raw<Timeline>();
  readonly overlayScale = $derived.by(() =>
    this.overlay?.byShare && this.overlaid ? this.shown.durationSec / this.overlaid.durationSec : 1,
  );
  focus?: () => void;
  /** The last duplicate action. The next one waits for it, so that repeats copy the newest copy. */
  lastCopy: Promise<unknown> = Promise.resolve();

  /** The saved timeline with the draft applied. It may be read only once `saved` is loaded. */
  readonly shown = $derived.by(() => (this.draft ? previewEdit(this.saved!, this.draft) : this.saved!));
  readonly selected = $derived(
    this.saved ? itemsOf(this.shown).filter((item) => this.selection.includes(idOf(item))) : [],
  );

  // The axis spans the saved timeline and ignores the draft, so that it holds still during a drag.
  readonly axis = new Axis(() => {
    const { saved, overlaid, overlay } = this;
    const ends = saved ? [saved.durationSec, ...itemsOf(saved).map(({ time }) => time)] : [60];
    return Math.max(...ends, overlaid && !overlay?.byShare ? overlaid.durationSec : 0);
  });

  constructor(id: number) {
    this.id = id;
  }

  async load(after?: TimelineEdit): Promise<void> {
    try {
      const saved = await api.readTimeline({ scenario: this.name });
      // The answer is dropped if a later edit is pending, because it would undo that edit on screen.
      if (this.unsaved.at(-1) === after) [this.saved, this.problems] = [saved, []];
    } catch (error) {
      this.problems = problemsOf(error);
    }
  }

  /** Returns the item as the overlaid version had it, null if it is new, or undefined if no version is overlaid. */
  earlier<P extends Part>(item: TimelineItem<P>): TimelineItem<P> | null | undefined {
    if (this.overlay?.version === undefined || !this.overlaid) return undefined;
    return (this.overlaid[item.part] as TimelineItem<P>[]).find(({ row }) => row === item.row) ?? null;
  }

  isSelected = (item: TimelineItem): boolean => this.selection.includes(idOf(item));

  select(items: readonly Pick<TimelineItem, 'part' | 'row'>[]): void {
    this.selection = items.map(idOf);
  }

  /** Snaps a time to a nearby phase start or to the grid. Items in `moving` are not snapped to. */
  snapped(seconds: number, isFree = false, moving: readonly TimelineItem[] = []): number {
    if (isFree || this.snap === 0) return roundTo(seconds, 0.1);
    const near = this.saved!.phases.find(
      (phase) =>
        !moving.some((item) => idOf(item) === idOf(phase)) &&
        Math.abs(phase.time - seconds) * this.axis.scale <= SNAP_PIXELS,
    );
    return near?.time ?? roundTo(seconds, this.snap);
  }

  /** Sends an edit to the project as one undo step. */
  async commit(edit: TimelineEdit): Promise<void> {
    if (isEmptyEdit(edit)) return;
    this.unsaved = [...this.unsaved, edit];
    const done = await tryEdit(undefined, (consent) =>
      api.editTimeline({ scenario: this.name, ...edit, ...consent }),
    );
    await this.load(edit);
    this.unsaved = this.unsaved.filter((other) => other !== edit);
    if (done?.items.length) this.select(done.items);
  }

  /** Commits the draft. It counts as saved at once, so that the next gesture can start from it. */
  commitDraft(): void {
    const { draft, shown } = this;
    if (!draft) return;
    [this.saved, this.draft] = [shown, null];
    void this.commit(draft);
  }
}

const editors = createStateCache<TimelineEditor>();

export const timelineEditorOf = (file: string, id: number): TimelineEditor =>
  editors(`${file} ${id}`, () => new TimelineEditor(id));
