import { z } from 'zod';
import type { Input, ModelInfo } from '../../sdk';
import type { CellEdit } from '../base/cell-ref';
import { refuse } from '../base/problems';
import { findDeclared, findModel, quantityIn } from '../binding/field-values';
import { fromUnit } from '../binding/units';
import { Book } from '../formulas/book';
import { translator } from '../i18n/translator';
import { validate } from '../i18n/validate';
import { rowsIn } from '../project/areas';
import type { Draft } from '../project/draft';
import { findColumn } from '../tables/address';
import { freeName } from '../tables/names';
import { isWholeColumn, textOf, type Column, type Row } from '../tables/table';
import { parseBoolean, spellBoolean } from '../tables/values';
import { spellValue, scaleTimeline, timelineEditSchema, type FieldValue } from '../timelines/gestures/edits';
import { readTimeline, spellingOf, timelineScenario } from '../timelines/view/read';
import { MAX_LENGTH, PARTS, TIME_FIELDS, WAVES_MODEL, type Part } from '../timelines/view/timeline';
import { editCells, cellWriteOptions, cellWriteOptionsSchema, type CellWriteOptions } from './cells';
import { change } from './change';
import { columnChanges } from './columns';
import { FilteredRows } from './filtered-rows';
import { asDecimal } from './fit-column';
import { completeKey } from './new-keys';
import { addTimeline } from './new-timeline';
import { copyRows, removeRows } from './rows';
import { columnTypeOf, languageSchema } from './starter-tables';
import { addTimelineRules } from './timeline-rules';

/** One of a timeline's two tables, written to by the model's names for its fields. */
class PartWriter {
  readonly table: number;
  readonly own: FilteredRows;
  readonly #draft: Draft;
  readonly #scenario: string;
  readonly #part: Part;
  readonly #model: ModelInfo;
  readonly #input: Input;

  constructor(draft: Draft, models: readonly ModelInfo[], scenario: string, part: Part) {
    [this.#draft, this.#scenario, this.#part] = [draft, scenario, part];
    this.#model = findModel(models, WAVES_MODEL);
    this.#input = this.#model.inputs[part]!;
    this.table = draft.snapshot.head(this.#bound.table).id;
    this.own = new FilteredRows(draft, this.#bound, draft.snapshot.scenario(scenario).params);
  }

  get #bound() {
    return this.#draft.snapshot.scenario(this.#scenario).binding[this.#part]!;
  }

  get #rows(): Row[] {
    return this.#draft.snapshot.table(this.table).rows;
  }

  #spellingOf(field: string) {
    const { snapshot } = this.#draft;
    return spellingOf(new Book(snapshot), this.#model, snapshot.scenario(this.#scenario), this.#part, field);
  }

  /** A field that has no column yet gets one, which holds the default that every row has had. */
  #columnFor(name: string): Column {
    const draft = this.#draft;
    const [field, source] = [
      findDeclared(this.#input.fields, name, 'unknownField', this.#part),
      this.#bound.fields[name],
    ];
    if (typeof source === 'string') return findColumn(draft.head(this.table), source);
    if (source) refuse('notFromColumn', { label: field.label });
    const free = freeName(name, (candidate) =>
      draft.head(this.table).columns.some((column) => column.name === candidate),
    );
    const { column } = columnChanges.addColumn.plan(
      draft,
      { table: this.table, name: free, type: columnTypeOf(field) },
      { models: [] },
    );
    const text = field.mayBeEmpty ? '' : spellValue(field.default ?? '');
    editCells(
      draft,
      this.#rows.map(({ id }) => ({ table: this.table, row: id, column, text })),
      { models: [] },
    );
    const scenario = draft.snapshot.scenario(this.#scenario);
    const bound = { ...this.#bound, fields: { ...this.#bound.fields, [name]: free } };
    draft.put('scenarios', scenario.id, {
      ...scenario,
      binding: { ...scenario.binding, [this.#part]: bound },
    });
    return this.#columnFor(name);
  }

  edit(row: number, field: string, value: FieldValue): CellEdit {
    const column = this.#columnFor(field);
    const head = this.#draft.head(this.table);
    // A fraction will widen a column of whole numbers, so it is written with the decimal mark that the column then
    // gets.
    const { decimalComma } = isWholeColumn(column)
      ? asDecimal(
          head,
          column,
          this.#rows.map((other) => textOf(other, column)),
        )
      : column;
    const others = () =>
      this.#rows.map((other) => textOf(other, column).trim()).filter((text) => parseBoolean(text) !== null);
    return {
      table: this.table,
      row,
      column: column.id,
      text:
        typeof value === 'boolean'
          ? spellBoolean(value, others())
          : spellValue(value, { ...this.#spellingOf(field), decimalComma }),
    };
  }

  add(given: Record<string, FieldValue>, from: number | undefined, writing: CellWriteOptions): number {
    const [draft, { fields }] = [this.#draft, this.#bound];
    const head = draft.head(this.table);
    const original = from === undefined ? undefined : rowsIn(draft.snapshot, head, [from])[0]!.row;
    const row = this.own.add(original && copyRows(draft, head, [original])[0]);
    const defaults = Object.entries(original ? {} : this.#input.fields).flatMap(([name, field]) =>
      typeof fields[name] === 'string' &&
      field.default !== undefined &&
      !(field.kind === 'number' && field.mayBeEmpty)
        ? [[name, field.default]]
        : [],
    );
    const values: Record<string, FieldValue> = { ...Object.fromEntries(defaults), ...given };
    // The game notices a new phase by its name, so no two phases may have the same one.
    if (this.#part === 'phases' && typeof fields.name === 'string') {
      const column = findColumn(head, fields.name);
      const wanted = String(values.name ?? (original ? textOf(original, column) : 'PHASE'));
      values.name = freeName(wanted, (name) =>
        this.own.rows.some((other) => other.id !== row.id && textOf(other, column) === name),
      );
    }
    // A field with no column gets one only for a value that differs from its default.
    const isNeeded = ([name, value]: [string, FieldValue]) =>
      typeof fields[name] === 'string' ||
      (!fields[name] && spellValue(value) !== spellValue(this.#input.fields[name]?.default ?? ''));
    const edits = Object.entries(values)
      .filter(isNeeded)
      .map(([name, value]) => this.edit(row.id, name, value));
    editCells(draft, edits, writing);
    const fed = head.columns.filter(({ name }) => Object.values(fields).includes(name));
    completeKey(draft, this.table, row.id, [...fed, ...this.own.columns]);
    return row.id;
  }

  /** The rows in order of time, or null if one has no time to go by. */
  #sorted(): Row[] | null {
    const source = this.#bound.fields[TIME_FIELDS[this.#part]];
    const column = typeof source === 'string' ? findColumn(this.#draft.head(this.table), source) : undefined;
    const table = this.#draft.snapshot.table(this.table);
    const { unit } = this.#spellingOf(TIME_FIELDS[this.#part]);
    const timeIn = (row: Row, from: Column) => {
      const read = quantityIn(textOf(row, from), { cell: { table, column: from } });
      if (!read || read === 'unclear') return null;
      return read.unit ? read.value : fromUnit(read.value, unit);
    };
    const timed = this.own.rows.map((row) => ({ row, time: column ? timeIn(row, column) : null }));
    return timed.some(({ time }) => time === null)
      ? null
      : timed.sort((a, b) => a.time! - b.time!).map(({ row }) => row);
  }

  get isInOrder(): boolean {
    const { rows } = this.own;
    return this.#sorted()?.every((row, at) => row === rows[at]) ?? false;
  }

  putInOrder(): void {
    const after = this.#sorted();
    if (after && !this.isInOrder) this.own.reorder(after);
  }
}

function editTimeline(
  draft: Draft,
  scenario: string,
  { set, add, remove, durationSec }: z.output<typeof timelineEditSchema>,
  writing: CellWriteOptions,
) {
  const { models } = writing;
  const writers = {
    phases: new PartWriter(draft, models, scenario, 'phases'),
    triggers: new PartWriter(draft, models, scenario, 'triggers'),
  };
  // A game may rely on its rows being in order of time, so a table that was sorted is kept sorted.
  const ordered = PARTS.filter((part) => writers[part].isInOrder);
  const edits = set.map(({ part, row, field, value }) => writers[part].edit(row, field, value));
  if (durationSec !== undefined) {
    const cell = readTimeline(draft.snapshot, models, scenario).cells.durationSec;
    edits.push({
      ...(cell ?? refuse('notFromColumn', { label: 'durationSec' })),
      text: spellValue(durationSec, cell),
    });
  }
  editCells(draft, edits, writing);
  const items = add.map(({ part, values, from }) => ({
    part,
    row: writers[part].add(values, from, writing),
  }));
  for (const [part, gone] of Map.groupBy(remove, (item) => item.part)) {
    const { table } = writers[part];
    removeRows(
      draft,
      table,
      rowsIn(
        draft.snapshot,
        draft.head(table),
        gone.map(({ row }) => row),
      ),
    );
  }
  for (const part of ordered) writers[part].putInOrder();
  for (const part of PARTS) writers[part].own.finish();
  return { name: scenario, items };
}

const scenarioSchema = cellWriteOptionsSchema.extend({ scenario: z.string() });

export const timelineChanges = {
  addTimeline,

  editTimeline: change(
    'editCells',
    scenarioSchema.extend(timelineEditSchema.shape),
    (draft, input, context) => editTimeline(draft, input.scenario, input, cellWriteOptions(input, context)),
  ),

  stretchTimeline: change(
    'stretch',
    scenarioSchema.extend({
      durationSec: z.number().positive().max(MAX_LENGTH),
      step: z.number().positive().optional(),
    }),
    (draft, { scenario, durationSec, step, ...writing }, context) => {
      const timeline = readTimeline(draft.snapshot, context.models, scenario, context.staysWhole);
      const edit = validate(timelineEditSchema, scaleTimeline(timeline, durationSec, step));
      return editTimeline(draft, scenario, edit, cellWriteOptions(writing, context));
    },
  ),

  addTimelineRules: change(
    'addRules',
    z.object({ scenario: z.string(), language: languageSchema }),
    (draft, { scenario, language }, { models }) => ({
      name: scenario,
      rules: addTimelineRules(draft, models, scenario, translator(language)),
    }),
  ),
};
