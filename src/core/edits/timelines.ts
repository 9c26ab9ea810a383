// Commits what the timeline's gestures ask for.
import { z } from 'zod';
import { refuse } from '../base/problems';
import { translator } from '../i18n/translator';
import { validate } from '../i18n/validate';
import { paramsSchema, type Params } from '../project/settings';
import { changesByCell } from '../timelines/gestures/cells';
import { spellValue, timelineEditSchema, type AddedRow } from '../timelines/gestures/edits';
import { timeFieldOf, type RowRef, type TimedPart } from '../timelines/gestures/fields';
import { missesOfStretch, scaleTimeline } from '../timelines/gestures/length';
import { readTimeline, timelineScenario } from '../timelines/view/read';
import { checkLength, MAX_LENGTH, rowIdOf, type Part, type Timeline } from '../timelines/view/timeline';
import { editCells, cellWriteOptions, cellWriteOptionsSchema, setValues } from './cells';
import { change, type StepLabel } from './change';
import { addTimeline, playTimelineWith } from './new-timeline';
import { PartWriter, type TimelineWriting } from './part-writer';
import { languageSchema } from './starter-tables';
import { addTimelineRules } from './timeline-rules';
import { WaveWriter } from './wave-writer';

type Edit = z.output<typeof timelineEditSchema>;

/** The order of these rows says nothing that their times do not. That of waves and of their groups does. */
const SORTABLE: TimedPart[] = ['phases', 'triggers', 'bosses', 'rates', 'mixKeys', 'hpKeys'];

class TimelineWriter {
  readonly #writing: TimelineWriting;
  readonly #parts = new Map<Part, PartWriter>();
  readonly #params?: Params;
  #waveWriter?: WaveWriter;

  constructor(writing: TimelineWriting, params?: Params) {
    this.#writing = writing;
    this.#params = params;
  }

  #part(part: Part): PartWriter {
    if (!this.#parts.has(part)) this.#parts.set(part, new PartWriter(this.#writing, part));
    return this.#parts.get(part)!;
  }

  get #waves(): WaveWriter {
    const spawns = this.#writing.timeline.tables.triggers && this.#part('triggers');
    return (this.#waveWriter ??= new WaveWriter(this.#writing, this.#part('waves'), spawns));
  }

  #isOfWaves(part: Part): boolean {
    return part === 'waves' || (part === 'triggers' && this.#writing.timeline.tables.waves !== undefined);
  }

  /** Whether the stage's rows are in order of time, and those rows in that order if each has a time. */
  #resorted(timeline: Timeline, part: TimedPart) {
    const field = timeFieldOf(timeline, part);
    const timed = this.#part(part).rows.flatMap((row) => {
      const values = timeline.values[rowIdOf({ part, row: row.id })];
      return values ? { row, time: typeof values[field] === 'number' ? values[field] : NaN } : [];
    });
    const isInOrder = timed.every(({ time }, at) => time >= (timed[at - 1]?.time ?? -Infinity));
    const isTimed = timed.every(({ time }) => !Number.isNaN(time));
    return { isInOrder, rows: isTimed ? timed.sort((a, b) => a.time - b.time).map(({ row }) => row) : [] };
  }

  #setLength(seconds: number): void {
    const { draft, timeline, options } = this.#writing;
    const cell = timeline.cells.durationSec;
    if (cell) editCells(draft, [{ ...cell, text: spellValue(seconds, cell) }], options);
    else
      setValues(
        draft,
        [{ address: '@lengthSec', value: String(seconds), scenario: timeline.scenario }],
        options,
      );
  }

  #add(added: AddedRow, earlier: readonly RowRef[]): number {
    const { values } = this.#writing.timeline;
    const { part, into, before } = added;
    const rowsOf = (any: Part) =>
      Object.keys(values).flatMap((id) => (id.startsWith(`${any} `) ? Number(id.slice(any.length)) : []));
    const [stage] = rowsOf('stage');
    const owner = into === undefined ? undefined : (earlier[into] ?? refuse('addWaveFirst')).row;
    if (part === 'waves') return this.#waves.addWave(added, stage);
    if (this.#isOfWaves(part)) return this.#waves.addGroup(added, owner ?? added.wave, stage);
    const fields = Object.entries(added.values);
    const own = Object.fromEntries(fields.filter(([name]) => !name.includes(':')));
    const row = this.#part(part).add({ ...added, values: own }, { before, parent: owner ?? stage });
    for (const [name, value] of fields.filter(([any]) => any.includes(':'))) {
      const [other, field] = name.split(':') as [Part, string];
      this.#part(other).write(row, { [field]: value });
    }
    return row;
  }

  #remove(remove: Edit['remove']): void {
    const rowsOf = (part: Part, unlessShared = false) =>
      remove.flatMap((any) =>
        any.part === part && Boolean(any.unlessShared) === unlessShared ? any.row : [],
      );
    const parts = [...new Set(remove.map(({ part }) => part))];
    if (parts.some((part) => this.#isOfWaves(part)))
      this.#waves.remove(rowsOf('waves'), rowsOf('triggers'), rowsOf('triggers', true));
    for (const part of parts.filter((any) => !this.#isOfWaves(any))) this.#part(part).remove(rowsOf(part));
  }

  /** An edit that was made while another stage was shown names that stage's rows. */
  #checkInStage({ part, row }: RowRef): void {
    const { tables, values } = this.#writing.timeline;
    const isRead = (any: Part) =>
      tables[any]!.table === tables[part]!.table && rowIdOf({ part: any, row }) in values;
    if ((Object.keys(tables) as Part[]).some(isRead)) return;
    // A row that has been deleted has a message of its own.
    this.#part(part).row(row);
    refuse('rowOfOtherStage');
  }

  write({ set, add, remove, durationSec }: Edit): RowRef[] {
    const { draft, timeline, options } = this.#writing;
    const touched = new Set([...set, ...add, ...remove].map(({ part }) => part));
    // Each writer notes its filter's rows, and which groups they are in, before any of them changes.
    for (const part of touched) this.#part(part);
    for (const row of [...set, ...remove]) this.#checkInStage(row);
    // A game may rely on its rows being in order of time, so a table that was sorted is kept sorted.
    const sorted = SORTABLE.filter(
      (part) => touched.has(part) && !this.#isOfWaves(part) && this.#resorted(timeline, part).isInOrder,
    );
    const edits = changesByCell(timeline, set).map(({ part, row, field, value }) =>
      this.#part(part).edit(row, field, value),
    );
    editCells(draft, edits, options);
    if (durationSec !== undefined) this.#setLength(durationSec);
    const items: RowRef[] = [];
    for (const added of add) items.push({ part: added.part, row: this.#add(added, items) });
    this.#remove(remove);
    this.#waveWriter?.finish();
    for (const { own } of this.#parts.values()) own.finish();
    const isRetimed = (part: TimedPart) =>
      add.some((any) => any.part === part) ||
      set.some((any) => any.part === part && any.field === timeFieldOf(timeline, part));
    const retimed = sorted.filter(isRetimed);
    const source = timelineScenario(draft.snapshot, options.models, timeline.scenario, this.#params);
    const after = retimed.length > 0 ? readTimeline(draft.snapshot, options.models, source) : timeline;
    for (const part of retimed) {
      const [{ isInOrder, rows }, { own }] = [this.#resorted(after, part), this.#part(part)];
      if (isInOrder || rows.length === 0) continue;
      own.reorder(rows);
      own.finish();
    }
    return items.filter(({ part }, at) => part !== 'mix' && add[at]!.into === undefined);
  }
}

const editTimeline = (writing: TimelineWriting, edit: Edit, params?: Params) => ({
  name: writing.timeline.scenario,
  items: new TimelineWriter(writing, params).write(edit),
});

const FIELDS_BY_GESTURE = {
  moveSpawns: /^(startSec|triggerSec|atShare|pause)/,
  changeCounts: /^(density|batch|count)/,
  changeSpacing: /^interval/,
  changeDuration: /^(durationSec|endSec)/,
  changeEnemy: /^enemyType/,
};

/** Names the gesture that an edit amounts to, for the undo button. */
function gestureOf({ set, add, remove, durationSec }: Edit): StepLabel['action'] | undefined {
  const hasWave = (rows: { part: Part }[]) => rows.some(({ part }) => part === 'waves');
  if (add.length > 0 && remove.length > 0) return undefined;
  if (add.length > 0) return hasWave(add) ? 'addWaves' : 'addSpawns';
  if (remove.length > 0) return hasWave(remove) ? 'deleteWaves' : 'deleteSpawns';
  if (durationSec !== undefined) return 'changeDuration';
  const gestures = Object.keys(FIELDS_BY_GESTURE) as (keyof typeof FIELDS_BY_GESTURE)[];
  return gestures.find((name) => set.every(({ field }) => FIELDS_BY_GESTURE[name].test(field)));
}

/** `params` stand in for the scenario's own, and so choose the stage that is edited. */
const stageShape = { scenario: z.string(), params: paramsSchema.optional() };
const scenarioSchema = cellWriteOptionsSchema.extend(stageShape);

export const timelineChanges = {
  addTimeline,
  playTimelineWith,

  editTimeline: change(
    'editCells',
    scenarioSchema.extend(timelineEditSchema.shape),
    (draft, input, context) => {
      const source = timelineScenario(draft.snapshot, context.models, input.scenario, input.params);
      const timeline = readTimeline(draft.snapshot, context.models, source);
      return editTimeline(
        { draft, timeline, options: cellWriteOptions(input, context) },
        input,
        input.params,
      );
    },
    gestureOf,
  ),

  stretchTimeline: change(
    'stretch',
    scenarioSchema.extend({
      durationSec: z.number().positive().max(MAX_LENGTH),
      step: z.number().positive().optional(),
    }),
    (draft, { scenario, durationSec, params, step, ...writing }, context) => {
      const source = timelineScenario(draft.snapshot, context.models, scenario, params);
      checkLength(source.model, durationSec);
      const timeline = readTimeline(draft.snapshot, context.models, source, context.staysWhole);
      const edit = validate(timelineEditSchema, scaleTimeline(timeline, durationSec, step));
      const options = cellWriteOptions(writing, context);
      const made = editTimeline({ draft, timeline, options }, edit, params);
      const stretched = timelineScenario(draft.snapshot, context.models, scenario, params);
      const after = readTimeline(draft.snapshot, context.models, stretched);
      draft.warnings.push(...missesOfStretch(timeline, after, durationSec));
      return made;
    },
  ),

  addTimelineRules: change(
    'addRules',
    z.object({ ...stageShape, language: languageSchema }),
    (draft, { scenario, params, language }, { models }) => ({
      name: scenario,
      rules: addTimelineRules(draft, models, scenario, translator(language), params),
    }),
  ),
};
