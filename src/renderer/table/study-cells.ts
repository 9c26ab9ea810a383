// Turns what is selected in the grid into a study's knobs: a factor for each whole column, or else each cell.
import { refuse } from '../../core/problems';
import { formatKnobAddress } from '../../core/studies/knob-address';
import { formatAddress, nameRow } from '../../core/tables/address';
import { parseNumber } from '../../core/tables/numbers';
import { textOf } from '../../core/tables/table';
import { boundsAround, FACTOR_BOUNDS, studyOfKnobs } from '../studies/actions';
import type { Editor } from './state/editor.svelte';

const MAX_KNOBS = 100;

export async function studyCells(editor: Editor, kind: 'tune' | 'sweep'): Promise<void> {
  const { table, selection, rows } = editor;
  const isTurnable = ({ id, helper }: { id: number; helper?: boolean }) => !helper && !table.key.includes(id);
  if (selection.isColumns) {
    const columns = editor.selectedColumns.filter(isTurnable);
    const knobs = columns.map(({ name }) => ({
      address: formatKnobAddress({ table: table.name, column: name }),
      ...FACTOR_BOUNDS,
    }));
    return studyOfKnobs(
      kind,
      knobs,
      (cell) => cell.table === table.id && columns.some(({ id }) => id === cell.column),
    );
  }
  const blocks = await Promise.all(
    selection.ranges.map(({ top, bottom }) => rows.read(top, Math.min(bottom, top + MAX_KNOBS))),
  );
  const cells = selection.ranges.flatMap(({ left, right }, at) =>
    blocks[at]!.flatMap((placed) =>
      editor.layout.columns.slice(left, right + 1).flatMap(({ column }) => {
        const value =
          placed && isTurnable(column) ? parseNumber(textOf(placed.row, column), column.decimalComma) : null;
        if (value === null) return [];
        const address = formatAddress(table.name, nameRow(table, placed!.row, placed!.index), column.name);
        return {
          place: `${table.id} ${placed!.row.id} ${column.id}`,
          knob: { address, ...boundsAround(value) },
        };
      }),
    ),
  );
  if (cells.length === 0) refuse('noKnobs');
  const knobs = [...new Map(cells.map(({ place, knob }) => [place, knob])).values()].slice(0, MAX_KNOBS);
  return studyOfKnobs(kind, knobs, (cell) =>
    cells.some(({ place }) => place === `${cell.table} ${cell.row} ${cell.column}`),
  );
}
