// The state of an open timeline. It is kept after the tab closes.
import { untrack } from 'svelte';
import { problemsOf, type Problem } from '../../../../core/base/problems';
import { roundTo } from '../../../../core/tables/numbers';
import {
  cellEditsOf,
  isEmptyEdit,
  previewEdit,
  type TimelineEdit,
} from '../../../../core/timelines/gestures';
import { itemsOf, scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
import { indexOfStage, type StageParams } from '../../../../core/timelines/view/stage-list';
import { rowIdOf, type Timeline } from '../../../../core/timelines/view/timeline';
import type { Text } from '../../../../sdk';
import { api } from '../../../backend/api';
import { tryEdit } from '../../../kit/edits';
import { createStateCache } from '../../../state/state-cache.svelte';
import { Axis } from './axis.svelte';
import { isChanged } from './item-changes';
import { chooseStage, chosenStageOf } from './shown-stage';
import { openingLength, spanOf } from './views';

/** A dragged item snaps to the start of a phase or wave that is within this many pixels. */
const SNAP_PIXELS = 5;

const byId = (timeline: Timeline) => new Map(itemsOf(timeline).map((item) => [item.id, item]));

/** Whether an edit sets everything that an earlier one did, so that nothing of that one would be left. */
function overwrites(edit: TimelineEdit, earlier: TimelineEdit): boolean {
  const cellsOf = ({ set = [], durationSec }: TimelineEdit) => [
    ...set.map((change) => `${rowIdOf(change)} ${change.field}`),
    ...(durationSec === undefined ? [] : ['length']),
  ];
  const cells = new Set(cellsOf(edit));
  return cellsOf(earlier).every((cell) => cells.has(cell));
}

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
  /** The grid that dragged times snap to, in seconds. With 0 there is none, and `auto` follows the zoom. */
  snap = $state<number | 'auto'>('auto');
  /** The grid in seconds, with `auto` worked out. */
  readonly snapStep = $derived.by(() => (this.snap === 'auto' ? this.axis.grid : this.snap));
  /** Enemies that were given a lane although the stage does not use them. */
  addedEnemies = $state.raw<string[]>([]);
  /** The enemy whose keyframes can be dragged, in lanes that have a line for each. */
  keyEnemy = $state<string>();
  /** The series over time that the model last returned. */
  outputs = $state.raw<{ name: string; label: Text }[]>([]);
  /** The stages that the timeline's tables hold. */
  stages = $state.raw<StageParams[]>([]);
  /** The parameters that `saved` was read with in place of the scenario's. Edits go to this stage, and to no other. */
  stage = $state.raw<StageParams>({});
  /** Which of `stages` is shown, or -1. */
  readonly stageIndex = $derived(indexOfStage(this.stages, this.saved?.params ?? {}));
  ripple = $state(false);
  /** What to draw over the timeline: another timeline by `id`, this one at an earlier `version`, or another stage by `params`. */
  overlay = $state.raw<{ id?: number; byShare?: boolean; version?: string; params?: StageParams } | null>(
    null,
  );
  /** The timeline that `overlay` names, once it is loaded. Its times are multiplied by `overlayScale`. */
  overlaid = $state.raw<Timeline>();
  readonly overlayScale = $derived.by(() =>
    this.overlay?.byShare && this.overlaid ? this.lengthSec / (scheduleFor(this.overlaid).lengthSec || 1) : 1,
  );
  /** What the backend made of a draft, with every formula worked out. */
  #exact = $state.raw<{ saved: Timeline; draft: TimelineEdit; timeline: Timeline }>();
  /** The stage, and the reading of its tables, that the view was last fitted to. */
  #viewed?: string;
  focus?: () => void;
  /** The last duplicate action. The next one waits for it, so that repeats copy the newest copy. */
  lastCopy: Promise<unknown> = Promise.resolve();

  /** The saved timeline with the draft applied. It may be read only once `saved` is loaded. */
  readonly shown = $derived.by(() => {
    const { saved, draft } = this;
    if (!draft) return saved!;
    const exact = this.#exact?.saved === saved ? this.#exact : undefined;
    if (exact?.draft === draft) return exact.timeline;
    // Going on from the last exact answer keeps what formulas gave from jumping back until the next one comes.
    return previewEdit(exact && overwrites(draft, exact.draft) ? exact.timeline : saved!, draft);
  });
  /** The cells that the draft and the unconfirmed edits change. */
  readonly pendingCells = $derived.by(() => {
    const { saved, unsaved, draft } = this;
    return saved ? [...unsaved, draft ?? {}].flatMap((edit) => cellEditsOf(saved, edit)) : [];
  });
  /** How long the shown stage lasts, whether its length is fixed or follows from its spawns. */
  readonly lengthSec = $derived(scheduleFor(this.shown).lengthSec);
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is made afresh, and never changed.
  readonly #selection = $derived(new Set(this.selection));
  readonly selected = $derived(
    this.saved ? itemsOf(this.shown).filter(({ id }) => this.#selection.has(id)) : [],
  );
  /** What was shown when a drag last gave the inspector a turn. */
  glimpse = $state.raw<Timeline>();
  readonly #inspected = $derived((this.isDragging && this.glimpse) || this.shown);
  /** `shown` and `selected` for panels of figures. Nobody reads those sixty times a second, so they lag behind a drag. */
  readonly inspected = $derived({
    shown: this.#inspected,
    selected: itemsOf(this.#inspected).filter(({ id }) => this.#selection.has(id)),
  });
  readonly #savedItems = $derived.by(() => byId(this.saved!));
  readonly #earlier = $derived(
    this.overlay?.version !== undefined && this.overlaid ? byId(this.overlaid) : undefined,
  );

  // The axis spans the saved timeline and ignores the draft, so that it holds still during a drag.
  readonly axis = new Axis(() => {
    const { saved, overlaid, overlay } = this;
    return Math.max(saved ? spanOf(saved) : 60, overlaid && !overlay?.byShare ? spanOf(overlaid) : 0);
  });

  constructor(id: number) {
    this.id = id;
    this.stage = chosenStageOf(id);
  }

  async load(after?: TimelineEdit): Promise<void> {
    const params = untrack(() => chosenStageOf(this.id));
    const isRead = (stage: StageParams) => JSON.stringify(stage) === JSON.stringify(params);
    try {
      const saved = await api.readTimeline({ scenario: this.name, params });
      // The answer is dropped if a later edit is pending, because it would undo that edit on screen.
      if (this.unsaved.at(-1) !== after || !isRead(chosenStageOf(this.id))) return;
      if (!isRead(this.stage)) {
        // A gesture that has begun holds the rows of the stage that it began in.
        if (this.isDragging || this.draft) return chooseStage(this.id, this.stage);
        [this.stage, this.selection] = [params, []];
      }
      [this.saved, this.problems] = [saved, []];
    } catch (error) {
      if (isRead({})) return void (this.problems = problemsOf(error));
      // The timeline may no longer have the parameters that chose the stage.
      if (isRead(chosenStageOf(this.id))) chooseStage(this.id, {});
      await this.load(after);
    }
  }

  /** Returns a call that has the backend work out the draft, if formulas make its preview inexact. */
  exactPreview(): (() => Promise<void>) | undefined {
    const { saved, draft, name, stage } = this;
    if (!saved?.hasFormulas || !draft || isEmptyEdit(draft)) return undefined;
    const edits = this.pendingCells;
    return async () => {
      const timeline = await api.readTimeline({ scenario: name, params: stage, edits });
      // A length that the scenario holds is no cell, so the backend has not seen it.
      this.#exact = { saved, draft, timeline: previewEdit(timeline, { durationSec: draft.durationSec }) };
    };
  }

  /** Fits the view to a stage when it is first shown. Against an earlier version, it includes the first change. */
  fitView(): void {
    const { saved, overlaid, axis } = this;
    if (!saved) return;
    const tables = Object.values(saved.tables).map(({ table, filter, columns }) => [
      table,
      filter,
      Object.keys(columns),
    ]);
    const stage = JSON.stringify([saved.mode, tables]);
    if (this.#viewed === stage) return;
    [this.#viewed, this.addedEnemies] = [stage, []];
    axis.show(0, openingLength(saved));
    const changed =
      overlaid && itemsOf(saved).find((item) => isChanged(item, saved, this.earlier(item), overlaid));
    if (changed && this.#earlier) axis.reveal(changed.time);
  }

  /** Returns the item as the overlaid version had it, null if it is new, or undefined if no version is overlaid. */
  earlier<Item extends TimelineItem>({ id }: Item): Item | null | undefined {
    return this.#earlier && ((this.#earlier.get(id) as Item | undefined) ?? null);
  }

  /** The time to put in an item's name. Only the dragged items' names follow a drag, which may move hundreds more. */
  spokenTime(item: TimelineItem, edge: 'time' | 'end'): number {
    return ((this.draft && !this.isSelected(item) && this.#savedItems.get(item.id)) || item)[edge];
  }

  isSelected = ({ id }: Pick<TimelineItem, 'id'>): boolean => this.#selection.has(id);

  select(items: readonly Pick<TimelineItem, 'id'>[]): void {
    // A mix is in several lanes, so a box may meet it more than once.
    this.selection = [...Map.groupBy(items, ({ id }) => id).keys()];
  }

  /** Selects what these rows make. A row that is both a wave and its spawns counts as the part that is named. */
  selectRows(rows: readonly Pick<TimelineItem, 'part' | 'row'>[]): void {
    const ids = rows.map(rowIdOf);
    const made = itemsOf(this.shown).filter((item) => ids.includes(rowIdOf(item)));
    const own = made.map(({ id }) => id);
    this.select(made.filter((item) => item.id === rowIdOf(item) || !own.includes(rowIdOf(item))));
  }

  /** Snaps a time to a nearby start of a phase or wave, or to the grid. Items in `moving` are not snapped to. */
  snapped(seconds: number, isFree = false, moving: readonly TimelineItem[] = []): number {
    if (isFree || this.snapStep === 0) return roundTo(seconds, this.axis.finest);
    const near = itemsOf(this.saved!).find(
      ({ kind, id, time }) =>
        (kind === 'phase' || kind === 'wave') &&
        Math.abs(time - seconds) * this.axis.scale <= SNAP_PIXELS &&
        !moving.some((item) => item.id === id),
    );
    return near?.time ?? roundTo(seconds, this.snapStep);
  }

  /** Sends an edit to the project as one undo step. */
  async commit(edit: TimelineEdit): Promise<void> {
    if (isEmptyEdit(edit)) return;
    const params = this.stage;
    this.unsaved = [...this.unsaved, edit];
    const done = await tryEdit(undefined, (consent) =>
      api.editTimeline({ scenario: this.name, params, ...edit, ...consent }),
    );
    await this.load(edit);
    this.unsaved = this.unsaved.filter((other) => other !== edit);
    if (done?.items.length) this.selectRows(done.items);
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
