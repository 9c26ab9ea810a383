// Turns what people type into operations.
import { z } from 'zod';
import { problem, refuse, type Problem } from '../problems';
import { findColumn, findRow, formatAddress, nameRow, parseAssignment } from '../tables/address';
import { textOf } from '../tables/table';
import { parseCell } from '../tables/values';
import type { SetCell } from './operations';
import { locateRow } from './pages';
import type { Snapshot } from './snapshot';

export const cellEditSchema = z.object({ table: z.int(), row: z.int(), column: z.int(), text: z.string() });
export type CellEdit = z.infer<typeof cellEditSchema>;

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
    edits.push({ table: table.id, row: row.id, column: findColumn(table, address.column).id, text: value });
  }
  return { edits, params: Object.fromEntries(params) };
}

/** Text that does not fit its column is kept, with a warning: refusing it would lose what was typed. */
export function planEdits(snapshot: Snapshot, edits: readonly CellEdit[]) {
  const operations: SetCell[] = [];
  const warnings: Problem[] = [];
  const lastPerCell = new Map(edits.map((edit) => [`${edit.table} ${edit.row} ${edit.column}`, edit]));
  for (const { text, ...cell } of lastPerCell.values()) {
    const head = snapshot.byId('tables', cell.table);
    const column = head?.columns.find(({ id }) => id === cell.column);
    const found = head && locateRow(snapshot.objects, head.groups, cell.row);
    if (!column || !found) refuse('changedSince');
    const before = textOf(found.row, column);
    if (before === text) continue;
    operations.push({ kind: 'setCell', ...cell, before, after: text });
    if (parseCell(text, column).state !== 'invalid') continue;
    const place = formatAddress(head.name, nameRow(head, found.row, found.index), column.name);
    warnings.push(problem('wrongType', { text, type: column.type }, { place, cell }));
  }
  return { operations, warnings };
}
