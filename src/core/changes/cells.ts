// Turns what people type into operations.
import { z } from 'zod';
import type { ModelInfo } from '../model';
import { at, findNamed, problem, refuse } from '../problems';
import { cellsIn, rowsIn, selectionSchema, type PlacedCell } from '../project/areas';
import { columnOf, type Draft } from '../project/draft';
import type { SetCell, SetTag } from '../project/operations';
import { newValueSchema, type NewValue } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { checkParams, findModel } from '../simulation/field-values';
import { isComputed } from '../sources/computed';
import { formatAddress, formatRowName, nameRow, parseAssignment, rowIndexer } from '../tables/address';
import { findColumnPath, replaceNested } from '../tables/nested';
import { parseNumber } from '../tables/numbers';
import { isNumeric, MARKS, textOf, withTag, type CellRef, type Column } from '../tables/table';
import { parseCell, parseJson } from '../tables/values';
import { change } from './change';
import { setCells } from './follow-keys';

const MAX_WARNINGS = 50;

export const cellEditSchema = z.object({ table: z.int(), row: z.int(), column: z.int(), text: z.string() });
export type CellEdit = z.infer<typeof cellEditSchema>;

/** Typing over a cell that Excel computes has to be asked for. */
export const writingSchema = z.object({ overwriteFormulas: z.boolean().optional() });
export type Writing = z.infer<typeof writingSchema> & { models: readonly ModelInfo[] };

const keyOf = ({ table, row, column }: CellRef) => `${table} ${row} ${column}`;

/** Someone who types 2.5 into a column of 1,5 means 2,5, and by 3,4 in a column of JSON lists means [3,4]. */
function respell(text: string, column: Column): string {
  if (column.type === 'list' && parseCell(text, column).state === 'invalid' && parseJson(`[${text}]`))
    return `[${text}]`;
  const isForeign = column.decimalComma && isNumeric(column) && parseNumber(text, true) === null;
  return isForeign && /^[^,]*$/.test(text) && parseNumber(text) !== null ? text.replace('.', ',') : text;
}

/** Sorts `ADDRESS=VALUE` texts into cell edits and parameter values. */
export function resolveAssignments(snapshot: Snapshot, assignments: readonly string[]) {
  const edits = new Map<string, CellEdit>();
  const findRow = rowIndexer();
  const params: [name: string, value: string][] = [];
  for (const { address, value } of assignments.map(parseAssignment)) {
    if ('parameter' in address) {
      params.push([address.parameter, value]);
      continue;
    }
    const table = snapshot.table(address.table);
    const row = table.rows[findRow(table, address.row)]!;
    const { column, path } = findColumnPath(table, address.column);
    const cell = { table: table.id, row: row.id, column: column.id };
    const before = edits.get(keyOf(cell))?.text ?? textOf(row, column);
    const place = formatAddress(table.name, formatRowName(address.row), column.name);
    edits.set(keyOf(cell), { ...cell, text: at(place, () => replaceNested(before, path, value)) });
  }
  return { edits: [...edits.values()], params: Object.fromEntries(params) };
}

/**
 * The one way that text gets into cells. Text that does not fit its column is kept, with a warning: refusing it
 * would lose what was typed. Returns how many cells changed.
 */
export function writeCells(
  draft: Draft,
  table: number,
  cells: readonly (PlacedCell & { text: string })[],
  { overwriteFormulas, models }: Writing,
): number {
  const head = draft.head(table);
  const operations: SetCell[] = [];
  for (const { row, index, column, text: typed } of cells) {
    const [before, text] = [textOf(row, column), respell(typed, column)];
    if (before === text) continue;
    const cell = { table, row: row.id, column: column.id };
    const where = () => ({ place: formatAddress(head.name, nameRow(head, row, index), column.name), cell });
    if (column.helper) refuse('helperCell', { name: column.name }, where());
    if (!overwriteFormulas && isComputed(draft.snapshot, head, cell, before))
      refuse('computedCell', {}, where());
    operations.push({ kind: 'setCell', ...cell, before, after: text });
    if (draft.warnings.length < MAX_WARNINGS && parseCell(text, column).state === 'invalid')
      draft.warnings.push(problem('wrongType', { text, type: column.type }, where()));
  }
  setCells(draft, models, table, operations);
  return operations.length;
}

export function editCells(draft: Draft, edits: readonly CellEdit[], writing: Writing): number {
  const lastPerCell = new Map(edits.map((edit) => [keyOf(edit), edit]));
  let changed = 0;
  for (const [table, inTable] of Map.groupBy(lastPerCell.values(), (edit) => edit.table)) {
    const head = draft.head(table);
    const rows = new Map(
      rowsIn(
        draft.snapshot,
        head,
        inTable.map(({ row }) => row),
      ).map((placed) => [placed.row.id, placed]),
    );
    const cells = inTable.map(({ row, column, text }) => ({
      ...rows.get(row)!,
      column: columnOf(head, column),
      text,
    }));
    changed += writeCells(draft, table, cells, writing);
  }
  return changed;
}

/** For the history: the one cell's address, or else the tables. */
function nameEdits({ start }: Draft, edits: readonly CellEdit[]): string {
  if (edits.length !== 1) return [...new Set(edits.map(({ table }) => start.head(table).name))].join(', ');
  const { table, row, column } = edits[0]!;
  const head = start.head(table);
  const [placed] = rowsIn(start, head, [row]);
  return formatAddress(head.name, nameRow(head, placed!.row, placed!.index), columnOf(head, column).name);
}

function setParam(
  draft: Draft,
  models: readonly ModelInfo[],
  name: string,
  { value, scenario, segment }: NewValue,
): void {
  const [kind, owner] =
    segment === undefined
      ? (['scenarios', draft.snapshot.scenario(scenario ?? refuse('whichScenario', { name }))] as const)
      : (['segments', findNamed(draft.snapshot.all('segments'), segment, 'unknownSegment')] as const);
  const checked = checkParams(findModel(models, owner.model), { [name]: value });
  draft.put(kind, owner.id, { ...owner, params: { ...owner.params, ...checked } });
}

/** Sets cells and parameters by their addresses. */
export function setValues(draft: Draft, values: readonly NewValue[], writing: Writing) {
  const { edits } = resolveAssignments(
    draft.snapshot,
    values.map(({ address, value }) => `${address}=${value}`),
  );
  let changed = editCells(draft, edits, writing);
  for (const value of values) {
    const { address } = parseAssignment(`${value.address}=`);
    if (!('parameter' in address)) continue;
    setParam(draft, writing.models, address.parameter, value);
    changed++;
  }
  return { changed, edits };
}

export const cellChanges = {
  editCells: change(
    'editCells',
    writingSchema.extend({ edits: z.array(cellEditSchema) }),
    (draft, { edits, ...writing }, { models }) => ({
      changed: editCells(draft, edits, { ...writing, models }),
      name: nameEdits(draft, edits),
    }),
  ),

  /** Edits written as `ADDRESS=VALUE`, or as `values`. All or none. */
  assign: change(
    'editCells',
    writingSchema.extend({
      assignments: z.array(z.string()).default([]),
      scenario: z.string().optional(),
      values: z.array(newValueSchema).default([]),
    }),
    (draft, { assignments, scenario, values, ...writing }, { models }) => {
      const written = assignments.map((text) => {
        const { value } = parseAssignment(text);
        return { address: text.slice(0, -value.length - 1), value, scenario };
      });
      const all: NewValue[] = [...written, ...values];
      const { changed, edits } = setValues(draft, all, { ...writing, models });
      return { changed, name: nameEdits(draft, edits) || (all[0]?.segment ?? all[0]?.scenario) };
    },
  ),

  /** What is left out stays as it is. An empty note or a null mark removes it. */
  noteCells: change(
    'note',
    selectionSchema.extend({ note: z.string().trim().max(10_000).optional(), mark: z.enum(MARKS).nullish() }),
    (draft, { note, mark, ...selection }) => {
      const changes = {
        ...(note !== undefined && { note }),
        ...(mark !== undefined && { mark: mark ?? undefined }),
      };
      draft.apply(
        cellsIn(draft.snapshot, selection).map(({ row, column }): SetTag => {
          const before = row.tags?.[column.id] ?? null;
          return {
            kind: 'setTag',
            table: selection.table,
            row: row.id,
            column: column.id,
            before,
            after: withTag(before, changes),
          };
        }),
      );
      return { name: draft.head(selection.table).name };
    },
  ),
};
