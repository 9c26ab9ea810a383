// A row or a column that the kept workbook has deleted can come back, but its formulas are in that workbook no more.
import { problem, type Problem } from '../base/problems';
import { formatAddress } from '../tables/address';
import type { Column, Row } from '../tables/table';
import type { AlignedTable, TableSide } from './aligned-table';
import type { Conflict, Side, Triple } from './conflicts';

const SHOWN_CELLS = 20;

const withFormulas = new WeakMap<TableSide, Set<number>>();

function columnsWithFormulas(side: TableSide): Set<number> {
  if (!withFormulas.has(side))
    withFormulas.set(
      side,
      new Set([...(side.computed?.keys() ?? [])].map((cell) => Number(cell.split(' ')[1]))),
    );
  return withFormulas.get(side)!;
}

/** Names those of the cells that would become plain values, as the side `file` has no formula to give them. */
export function frozenIfKept(
  table: AlignedTable,
  file: Side,
  rows: Triple<Row>[],
  columns: Triple<Column>[],
): Pick<Conflict, 'frozen'> {
  const keeper = file === 'mine' ? 'theirs' : 'mine';
  const cells = columns.flatMap((from) => {
    if (!from[keeper] || (from[file] && columnsWithFormulas(table.sides[file]).has(from[file].id))) return [];
    return rows
      .filter((row) => row[keeper] && table.cellOf(keeper, row, from).formula)
      .map((row) => () => formatAddress(table.sides.mine.name, table.nameRow(row), from[keeper]!.name));
  });
  const names = cells.slice(0, SHOWN_CELLS).map((name) => name());
  const others = cells.length > SHOWN_CELLS ? ` (+${cells.length - SHOWN_CELLS})` : '';
  return cells.length > 0 ? { frozen: { [keeper]: names.join(', ') + others } } : {};
}

export function warnOfFrozen({ kind, frozen, answer }: Conflict): Problem[] {
  const cells = kind === 'deleted' && (answer === 'mine' || answer === 'theirs') && frozen?.[answer];
  return cells ? [problem('formulasFrozen', { cells })] : [];
}
