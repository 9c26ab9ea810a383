// Turns the grid's selection into a study's knobs: one factor for each whole column, or else one knob for each
// cell.
import { refuse } from '../../../../core/base/problems';
import { formatKnobAddress } from '../../../../core/project/knob-address';
import { formatAddress, nameRow } from '../../../../core/tables/address';
import { nestedPaths, readNested } from '../../../../core/tables/nested';
import { readQuantity } from '../../../../core/tables/quantities';
import { textOf, type Column } from '../../../../core/tables/table';
import { boundsAround, FACTOR_BOUNDS, newStudyOfKnobs } from '../../studies/actions';
import type { TableEditor } from '../state/editor.svelte';

const MAX_KNOBS = 100;

/** Returns the number in a cell, or each number in a nested cell, with the column name to use in its address. */
function numbersIn(text: string, column: Column) {
  const isNested = column.type === 'nested' || column.type === 'list';
  return (isNested ? nestedPaths(text) : [[]]).flatMap((path) => {
    const read = readQuantity(readNested(text, path), column);
    return read && read !== 'unclear' ? { name: [column.name, ...path].join('.'), value: read.value } : [];
  });
}

export async function studyCells(editor: TableEditor, kind: 'tune' | 'sweep'): Promise<void> {
  const { table, selection, rows } = editor;
  const canBeKnob = ({ id, helper }: { id: number; helper?: boolean }) => !helper && !table.key.includes(id);
  if (selection.isColumns) {
    const columns = editor.selectedColumns.filter(canBeKnob);
    const first = await rows.read(0, MAX_KNOBS);
    const names = columns.flatMap((column) => {
      const found = first.flatMap((placed) => (placed ? numbersIn(textOf(placed.row, column), column) : []));
      return found.length > 0 ? found.map(({ name }) => name) : column.name;
    });
    const knobs = [...new Set(names)].slice(0, MAX_KNOBS).map((name) => ({
      address: formatKnobAddress({ table: table.name, column: name }),
      ...FACTOR_BOUNDS,
    }));
    return newStudyOfKnobs(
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
        if (!placed || !canBeKnob(column)) return [];
        const rowName = nameRow(table, placed.row, placed.index);
        return numbersIn(textOf(placed.row, column), column).map(({ name, value }) => ({
          place: `${table.id} ${placed.row.id} ${column.id}`,
          knob: { address: formatAddress(table.name, rowName, name), ...boundsAround(value) },
        }));
      }),
    ),
  );
  if (cells.length === 0) refuse('noKnobs');
  const knobs = [...new Map(cells.map(({ knob }) => [knob.address, knob])).values()].slice(0, MAX_KNOBS);
  return newStudyOfKnobs(kind, knobs, (cell) =>
    cells.some(({ place }) => place === `${cell.table} ${cell.row} ${cell.column}`),
  );
}
