// Writes to one of a timeline's tables, by the model's names for its fields.
import type { Input, ModelInfo } from '../../sdk';
import type { CellEdit } from '../base/cell-ref';
import { refuse } from '../base/problems';
import { findDeclared, findModel } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { rowsIn } from '../project/areas';
import { columnOf, type Draft } from '../project/draft';
import { findColumn } from '../tables/address';
import { ancestorColumns, isPlaceColumn, rowPaths } from '../tables/family';
import { freeName } from '../tables/names';
import { isWholeColumn, putText, textOf, type Column, type Row } from '../tables/table';
import { parseBoolean, spellBoolean } from '../tables/values';
import { spellValue, type AddedRow, type FieldValue } from '../timelines/gestures/edits';
import type { Part, PartTable, Timeline } from '../timelines/view/timeline';
import { editCells, type CellWriteOptions } from './cells';
import { columnChanges } from './columns';
import { FilteredRows, type RowPlace } from './filtered-rows';
import { asDecimal } from './fit-column';
import { followParents } from './follow-parents';
import { completeKey } from './new-keys';
import { copyChildren, copyRows, removeRows } from './rows';
import { columnTypeOf } from './starter-tables';

/** What all writers of one edit share. `timeline` is as it was before the edit. */
export interface TimelineWriting {
  draft: Draft;
  timeline: Timeline;
  options: CellWriteOptions;
}

/** `parent` is the row of the input above, for a new row of a child table. */
export type NewRowPlace = RowPlace & { parent?: number };

export class PartWriter {
  readonly table: number;
  readonly own: FilteredRows;
  readonly #writing: TimelineWriting;
  readonly #part: Part;
  readonly #input: Input;
  readonly #described: PartTable;

  constructor(writing: TimelineWriting, part: Part) {
    const { draft, timeline, options } = writing;
    [this.#writing, this.#part] = [writing, part];
    this.#described = timeline.tables[part] ?? refuse('noTableForItem');
    const model: ModelInfo = modelAsBound(findModel(options.models, timeline.model), this.#scenario.binding);
    this.#input = model.inputs[part]!;
    this.table = this.#described.table;
    this.own = new FilteredRows(draft, this.#bound, timeline.params);
  }

  get #scenario() {
    return this.#writing.draft.snapshot.scenario(this.#writing.timeline.scenario);
  }

  get #bound() {
    return this.#scenario.binding[this.#part]!;
  }

  get #head() {
    return this.#writing.draft.head(this.table);
  }

  get rows(): Row[] {
    return this.#writing.draft.snapshot.table(this.table).rows;
  }

  row(id: number): Row {
    return rowsIn(this.#writing.draft.snapshot, this.#head, [id])[0]!.row;
  }

  /** The column of a field, if it has one. */
  column(name: string): Column | undefined {
    const [known, source] = [this.#described.columns[name], this.#bound.fields[name]];
    if (known) return columnOf(this.#head, known.id);
    return typeof source === 'string' ? findColumn(this.#head, source) : undefined;
  }

  /** One of the model's own fields that has no column yet gets one, which holds the default that every row has had. */
  #columnFor(name: string): Column {
    const [{ draft }, found] = [this.#writing, this.column(name)];
    if (found) return found;
    const field = findDeclared(this.#input.fields, name, 'unknownField', this.#part);
    if (this.#bound.fields[name]) refuse('notFromColumn', { label: field.label });
    if (!this.#described.modelFields.includes(name)) refuse('noColumnForField', { label: field.label });
    const free = freeName(name, (candidate) =>
      this.#head.columns.some((column) => column.name === candidate),
    );
    const { column } = columnChanges.addColumn.plan(
      draft,
      { table: this.table, name: free, type: columnTypeOf(field) },
      { models: [] },
    );
    const text = field.mayBeEmpty ? '' : spellValue(field.default ?? '');
    editCells(
      draft,
      this.rows.map(({ id }) => ({ table: this.table, row: id, column, text })),
      { models: [] },
    );
    const scenario = this.#scenario;
    const bound = { ...this.#bound, fields: { ...this.#bound.fields, [name]: free } };
    draft.put('scenarios', scenario.id, {
      ...scenario,
      binding: { ...scenario.binding, [this.#part]: bound },
    });
    return this.#columnFor(name);
  }

  edit(row: number, field: string, value: FieldValue): CellEdit {
    const column = this.#columnFor(field);
    const texts = () => this.rows.map((other) => textOf(other, column));
    const cell = { table: this.table, row, column: column.id };
    if (typeof value === 'boolean') {
      const others = texts().map((text) => text.trim());
      return {
        ...cell,
        text: spellBoolean(
          value,
          others.filter((text) => parseBoolean(text) !== null),
        ),
      };
    }
    // A fraction will widen a column of whole numbers, so it is written with the decimal mark that the column then
    // gets.
    const widens = isWholeColumn(column) && this.#head.columns.some((any) => any.decimalComma);
    const { decimalComma } = widens ? asDecimal(this.#head, column, texts()) : column;
    return { ...cell, text: spellValue(value, { ...this.#described.columns[field], decimalComma }) };
  }

  /** Sets a row's fields, and its `cells` by their columns' names where the table has such columns. */
  write(row: number, values: Record<string, FieldValue>, cells: Record<string, string> = {}): void {
    // A field with no column gets one only for a value that differs from its default.
    const isNeeded = ([name, value]: [string, FieldValue]) =>
      this.column(name) ||
      (!this.#bound.fields[name] &&
        spellValue(value) !== spellValue(this.#input.fields[name]?.default ?? ''));
    const fed = Object.entries(values)
      .filter(isNeeded)
      .map(([name, value]) => this.edit(row, name, value));
    const isFree = (column: Column) =>
      Object.hasOwn(cells, column.name) &&
      column.formula === undefined &&
      !column.role &&
      !this.#head.key.includes(column.id) &&
      !this.own.columns.some(({ id }) => id === column.id);
    const others = this.#head.columns
      .filter(isFree)
      .map((column) => ({ table: this.table, row, column: column.id, text: cells[column.name]! }));
    editCells(this.#writing.draft, [...others, ...fed], this.#writing.options);
  }

  /** The names of the rows that a new row is nested in. */
  #pathAt({ before, after, parent }: NewRowPlace): string[] | undefined {
    const [{ draft, timeline }, head] = [this.#writing, this.#head];
    const beside = before ?? after;
    if (!head.parent) return undefined;
    if (beside !== undefined) return ancestorColumns(head).map((column) => textOf(this.row(beside), column));
    const { under } = this.#described;
    if (parent === undefined || !under) return undefined;
    const [above, direct] = [timeline.tables[under]!.table, head.parent.table].map((id) =>
      draft.snapshot.table(id),
    );
    const path = rowPaths(above!)[above!.rows.findIndex(({ id }) => id === parent)]!;
    const found = rowPaths(direct!).find((any) => path.every((name, depth) => any[depth] === name));
    return found ?? refuse('noParentRows', { table: direct!.name }, { place: head.name });
  }

  add({ values: given, cells, from, like }: Omit<AddedRow, 'part'>, place: NewRowPlace): number {
    const [{ draft, timeline }, head, source] = [this.#writing, this.#head, from ?? like];
    const original = source === undefined ? undefined : this.row(source);
    const copy: Row = { cells: [], ...(original && copyRows(draft, head, [original])[0]), id: 0 };
    const values: Record<string, FieldValue> = {};
    const fed = Object.values(timeline.tables).flatMap(({ table, columns }) =>
      table === this.table ? Object.entries(columns) : [],
    );
    // A copy gets a key of its own, but not by making up another time, enemy or stage.
    const kept = fed.flatMap(([field, { id }]) =>
      field !== 'name' && head.key.includes(id) ? columnOf(head, id) : [],
    );
    for (const column of original ? this.own.columns : [])
      putText(copy, column.id, textOf(original!, column));
    for (const column of kept.filter((any) => !isPlaceColumn(any))) putText(copy, column.id, '');
    for (const [name, field] of from === undefined ? Object.entries(this.#input.fields) : []) {
      const isReset = original
        ? this.#described.modelFields.includes(name) && this.#part === 'triggers'
        : true;
      if (isReset && this.column(name) && field.default !== undefined)
        values[name] = field.kind === 'number' && field.mayBeEmpty ? '' : (field.default as FieldValue);
    }
    const path = this.#pathAt(place);
    if (path) ancestorColumns(head).forEach(({ id }, depth) => putText(copy, id, path[depth]!));
    const { id: unused, ...content } = copy;
    const { id } = this.own.add(content, original !== undefined, place);
    Object.assign(values, given);
    // The game notices a new phase by its name, so no two phases may have the same one.
    const named = this.#part === 'phases' && this.column('name');
    if (named)
      values.name = freeName(String(given.name ?? (original ? textOf(original, named) : 'PHASE')), (name) =>
        this.own.rows.some((other) => other.id !== id && textOf(other, named) === name),
      );
    this.write(id, values, cells);
    const blank = original ? kept.filter((column) => textOf(this.row(id), column) === '') : [];
    const restored = blank.map((column) => ({
      table: this.table,
      row: id,
      column: column.id,
      text: textOf(original!, column),
    }));
    editCells(draft, restored, this.#writing.options);
    completeKey(draft, this.table, id, [
      ...fed.map(([, column]) => columnOf(head, column.id)),
      ...this.own.columns,
    ]);
    const ownTables = from === undefined ? Object.values(timeline.tables).map(({ table }) => table) : [];
    if (original) copyChildren(draft, { heads: [head, head], pairs: [[original.id, id]] }, ownTables);
    followParents(draft);
    return id;
  }

  remove(ids: readonly number[]): void {
    const [{ draft }, gone] = [this.#writing, new Set(ids)];
    const placed = this.rows.flatMap((row, index) => (gone.has(row.id) ? { row, index } : []));
    removeRows(draft, this.table, placed);
    followParents(draft);
  }
}
