// Turns what people type into operations.
import { z } from 'zod';
import { at, problem, refuse, type Problem } from '../problems';
import { isComputed } from '../sources/computed';
import { findRow, formatAddress, formatRowName, nameRow, parseAssignment } from '../tables/address';
import { findColumnPath, replaceNested } from '../tables/nested';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf, type CellRef, type Column } from '../tables/table';
import { parseCell, parseJson } from '../tables/values';
import type { SetCell } from './operations';
import { locateRow } from './pages';
import type { Snapshot } from './snapshot';

export const cellEditSchema = z.object({ table: z.int(), row: z.int(), column: z.int(), text: z.string() });
export type CellEdit = z.infer<typeof cellEditSchema>;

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
  const edits: CellEdit[] = [];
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
    const before = edits.findLast((edit) => keyOf(edit) === keyOf(cell))?.text ?? textOf(row, column);
    const place = formatAddress(table.name, formatRowName(address.row), column.name);
    edits.push({ ...cell, text: at(place, () => replaceNested(before, path, value)) });
  }
  return { edits, params: Object.fromEntries(params) };
}

/** Text that does not fit its column is kept, with a warning: refusing it would lose what was typed. */
export function planEdits(
  snapshot: Snapshot,
  edits: readonly CellEdit[],
  { overwriteFormulas = false } = {},
) {
  const operations: SetCell[] = [];
  const warnings: Problem[] = [];
  const lastPerCell = new Map(edits.map((edit) => [keyOf(edit), edit]));
  for (const { text: typed, ...cell } of lastPerCell.values()) {
    const head = snapshot.byId('tables', cell.table);
    const column = head?.columns.find(({ id }) => id === cell.column);
    const found = head && locateRow(snapshot.objects, head.groups, cell.row);
    if (!column || !found) refuse('changedSince');
    const [before, text] = [textOf(found.row, column), respell(typed, column)];
    if (before === text) continue;
    const place = formatAddress(head.name, nameRow(head, found.row, found.index), column.name);
    if (!overwriteFormulas && isComputed(snapshot, head, cell, before))
      refuse('computedCell', {}, { place, cell });
    operations.push({ kind: 'setCell', ...cell, before, after: text });
    if (parseCell(text, column).state !== 'invalid') continue;
    warnings.push(problem('wrongType', { text, type: column.type }, { place, cell }));
  }
  return { operations, warnings };
}
