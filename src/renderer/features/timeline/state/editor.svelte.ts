// All that is known of one timeline on screen. It outlasts the tab.
import { problemsOf, type Problem } from '../../../../core/base/problems';
import { roundTo } from '../../../../core/tables/numbers';
import { isEmptyEdit, preview, type TimelineEdit } from '../../../../core/timelines/edits';
import { idOf, itemsOf, type Item, type Part, type Timeline } from '../../../../core/timelines/timeline';
import { api } from '../../../backend/api';
import { tryEdit } from '../../../kit/edits';
import { createStateCache } from '../../../state/state-cache.svelte';
import { Axis } from './axis.svelte';

/** How near, in pixels, a phase's start has to be to attract what is dragged. */
const MAGNET = 5;

export class TimelineEditor {
  /** The scenario's. */
  readonly id: number;
  name = $state('');
  saved = $state.raw<Timeline>();
  problems = $state.raw<Problem[]>([]);
  /** What a drag, or a key that is held down, has done so far. */
  draft = $state.raw<TimelineEdit | null>(null);
  /** Edits on their way to the project. */
  unsaved = $state.raw<TimelineEdit[]>([]);
  isDragging = $state(false);
  selection = $state.raw<string[]>([]);
  playhead = $state<number | null>(null);
  isPlaying = $state(false);
  snap = $state(5);
  ripple = $state(false);
  /** Another timeline by its id, or this one as a version had it. */
  overlay = $state.raw<{ id?: number; byShare?: boolean; version?: string } | null>(null);
  /** The overlaid timeline, and what its times are multiplied by. */
  overlaid = $state.raw<Timeline>();
  readonly overlayScale = $derived.by(() =>
    this.overlay?.byShare && this.overlaid ? this.shown.durationSec / this.overlaid.durationSec : 1,
  );
  focus?: () => void;
  /** Copies are made one after another, each from the last. */
  lastCopy: Promise<unknown> = Promise.resolve();

  /** Only for screens that are drawn once `saved` is there. */
  readonly shown = $derived.by(() => (this.draft ? preview(this.saved!, this.draft) : this.saved!));
  readonly selected = $derived(
    this.saved ? itemsOf(this.shown).filter((item) => this.selection.includes(idOf(item))) : [],
  );

  // It goes by what is saved, so that it holds still under a drag.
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
      // It would take back what is shown ahead of being saved.
      if (this.unsaved.at(-1) === after) [this.saved, this.problems] = [saved, []];
    } catch (error) {
      this.problems = problemsOf(error);
    }
  }

  /** While an earlier state is overlaid: the item as it was then, or null if it is new. */
  earlier<P extends Part>(item: Item<P>): Item<P> | null | undefined {
    if (this.overlay?.version === undefined || !this.overlaid) return undefined;
    return (this.overlaid[item.part] as Item<P>[]).find(({ row }) => row === item.row) ?? null;
  }

  isSelected = (item: Item): boolean => this.selection.includes(idOf(item));

  select(items: readonly Pick<Item, 'part' | 'row'>[]): void {
    this.selection = items.map(idOf);
  }

  /** `moving` are the items that must not attract themselves. */
  snapped(seconds: number, isFree = false, moving: readonly Item[] = []): number {
    if (isFree || this.snap === 0) return roundTo(seconds, 0.1);
    const near = this.saved!.phases.find(
      (phase) =>
        !moving.some((item) => idOf(item) === idOf(phase)) &&
        Math.abs(phase.time - seconds) * this.axis.scale <= MAGNET,
    );
    return near?.time ?? roundTo(seconds, this.snap);
  }

  /** One step of undo. */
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

  /** It counts as saved at once, so that the next gesture can start from it. */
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
