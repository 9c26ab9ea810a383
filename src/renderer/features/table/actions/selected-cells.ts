// Turns the grid's selection into the address that a goal seek or a study of results works on.
import { formatKnobAddress } from '../../../../core/project/knob-address';
import type { PlacedRow } from '../../../../core/project/pages';
import { toIdRanges } from '../../../../core/project/source';
import { spellKey, spellName } from '../../../../core/syntax/tokens';
import { keyColumns, keyOf, type TableShape } from '../../../../core/tables/table';
import type { TableEditor } from '../state/editor.svelte';

/** Up to this many rows are named by their keys, which hold wherever the rows are moved. */
const MAX_NAMED = 30;

function conditionFor(table: TableShape, rows: PlacedRow[]): string {
  const [key, second] = keyColumns(table);
  const keys = rows.map(({ row }) => keyOf(table, row)[0] ?? '');
  if (key && !second && rows.length <= MAX_NAMED && !keys.includes(''))
    return keys.map((text) => `${spellName(key.name)} = ${spellKey(text)}`).join(' or ');
  return toIdRanges(rows.map(({ index }) => index + 1).sort((a, b) => a - b))
    .map(([first, count]) =>
      count === 1 ? `row() = ${first}` : `row() >= ${first} and row() < ${first + count}`,
    )
    .join(' or ');
}

/** The selected rows of the cursor's column. */
export async function selectedCells(editor: TableEditor): Promise<string> {
  const { table, selection, rows } = editor;
  const whole = { table: table.name, column: editor.column!.name };
  if (selection.isColumns && !rows.filtered) return formatKnobAddress(whole);
  const blocks = await Promise.all(
    selection.ranges.map(({ top, bottom }) => rows.read(top, Math.min(bottom, rows.count - 1))),
  );
  const placed = [
    ...new Map(blocks.flat().flatMap((found) => (found ? [[found.row.id, found]] : []))).values(),
  ];
  if (placed.length <= 1) return editor.address;
  return formatKnobAddress(
    placed.length === table.rows ? whole : { ...whole, where: conditionFor(table, placed) },
  );
}
