// The lines of a proposal that add or remove a row.
import { unlessRefused } from '../base/problems';
import type { ProposalLine } from '../project/study';
import {
  formatAddress,
  formatRowName,
  parseCellAddress,
  type CellAddress,
  type RowName,
} from '../tables/address';
import { textOf, type Row, type Table } from '../tables/table';

type RowCells = NonNullable<ProposalLine['row']>['cells'];

const ANY_COLUMN = 'x';

/** Formats a row's address, as in `Table[key]`. */
export const formatRowAddress = (table: string, row: RowName): string =>
  formatAddress(table, formatRowName(row), ANY_COLUMN).slice(0, -ANY_COLUMN.length - 1);

export const parseRowAddress = (text: string): CellAddress | undefined =>
  unlessRefused(() => parseCellAddress(`${text}.${ANY_COLUMN}`));

/** Spells a row as a line's text. That is never empty, because an empty text means that there is no row. */
export const spellRow = (cells: RowCells): string =>
  cells
    .map(({ text }) => text)
    .filter(Boolean)
    .join(', ') || '–';

/** Pairs each cell with its column, and drops the cells whose column the table no longer has. */
export const cellsFor = ({ columns }: Pick<Table, 'columns'>, cells: RowCells) =>
  cells.flatMap(({ column: name, text }) => {
    const column = columns.find((other) => other.name === name);
    return column && !column.helper ? { column, text } : [];
  });

export const holdsCells = (row: Row, cells: ReturnType<typeof cellsFor>): boolean =>
  cells.every(({ column, text }) => textOf(row, column) === text);
