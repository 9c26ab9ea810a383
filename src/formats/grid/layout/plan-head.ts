// Plans the names, types and descriptions in the rows above an edited table's data.
import { typeWord } from '../../../core/sources/declared-types';
import { distinctNames } from '../../../core/tables/names';
import type { Column, TableShape } from '../../../core/tables/table';
import type { TableEdit, WriteOptions } from '../../common/format';
import type { Grid } from './read-grid';
import type { Cells } from './row-kinds';

/** A text for each column of the table. Undefined keeps the cell that the column already has. */
type Texts = (string | undefined)[];

const DEFAULT_WORDS: Partial<Record<Column['type'], string>> = {
  integer: 'int',
  long: 'long',
  decimal: 'float',
  boolean: 'bool',
};

const typeWordFor = ({ type }: Column, typeRow: Cells) =>
  typeRow.find((word) => /^\w+$/.test(word) && typeWord(word) === type) ?? DEFAULT_WORDS[type] ?? 'string';

function plainHeader(header: Cells, { table: read }: Grid, { table, columnOrigins }: TableEdit): Texts {
  const written = table.columns.map(({ name }, at) => {
    const origin = columnOrigins[at] ?? -1;
    return read.columns[origin]?.name === name ? header[origin]! : name;
  });
  // The second of two columns headed `hp` is read as `hp_2`. If a move would change that, `hp_2` is written out.
  const readBack = distinctNames(written);
  return table.columns.map(({ name }, at) =>
    written[at] === '' || readBack[at] === name ? written[at] : name,
  );
}

/** Adjacent columns of one group stay under its name. A column that has left its group gets its full name. */
function groupedHeader(rows: Cells[], { table, columnOrigins }: TableEdit): Texts[] {
  /** What is left of each name below the groups that have been written. It is undefined once all of it has been. */
  const rest: (string | undefined)[] = table.columns.map(({ name }) => name);
  const paths = table.columns.map(() => '');
  let hasGroups = false;
  return rows.map((header, level) => {
    const groups = rest.map((name, at) => {
      const origin = columnOrigins[at] ?? null;
      const candidates = origin === null ? header : header.slice(0, origin + 1);
      const isLast = level === rows.length - 1;
      return isLast
        ? undefined
        : candidates.findLast((group) => group !== '' && name?.startsWith(`${group} `));
    });
    const above = [...paths];
    const shares = (at: number, other: number) =>
      groups[at] !== undefined && groups[at] === groups[other] && above[at] === above[other];
    const hadGroups = hasGroups;
    return rest.map((name, at) => {
      const origin = columnOrigins[at] ?? -1;
      // A name that is merged downwards fills each of its rows.
      if (name === undefined)
        return hadGroups && header[origin] && header[origin] === rows[level - 1]![origin] ? paths[at] : '';
      const isGrouped = shares(at, at - 1) || shares(at, at + 1);
      hasGroups ||= isGrouped;
      rest[at] = isGrouped ? name.slice(groups[at]!.length + 1) : undefined;
      paths[at] = isGrouped ? `${paths[at]} ${groups[at]}` : name;
      return !isGrouped ? name : shares(at, at - 1) ? '' : groups[at];
    });
  });
}

/** Returns the new texts of each head row, by record index. Cells that need no change are undefined. */
export function planHead(records: readonly Cells[], grid: Grid, edit: TableEdit): Map<number, Texts> {
  const { header, nameRows, typeRow, descriptionRow, firstColumn } = grid.placement;
  const { table, columnOrigins } = edit;
  const cellsOf = (record: number) =>
    grid.table.columns.map((_, at) => records[record]?.[firstColumn + at]?.trim() ?? '');
  const before = (at: number) => grid.table.columns[columnOrigins[at] ?? -1];
  const wanted = new Map<number, Texts>();

  const keepsNames =
    table.columns.length === grid.table.columns.length &&
    table.columns.every(({ name }, at) => columnOrigins[at] === at && before(at)!.name === name);
  if (!keepsNames && nameRows > 1) {
    const rows = Array.from({ length: nameRows }, (_, level) => cellsOf(header + level));
    groupedHeader(rows, edit).forEach((texts, level) => wanted.set(header + level, texts));
  } else if (!keepsNames) wanted.set(header, plainHeader(cellsOf(header), grid, edit));
  // A heading that is a formula is replaced only by a new name.
  for (const texts of wanted.values())
    table.columns.forEach(({ name }, at) => {
      if (grid.computedHeadings?.has(columnOrigins[at] ?? -1) && before(at)!.name === name)
        texts[at] = undefined;
    });
  const descriptions = table.columns.map(({ description }, at) =>
    description === (before(at)?.description ?? '') ? undefined : description,
  );
  const types = table.columns.map((column, at) =>
    before(at) ? undefined : typeWordFor(column, cellsOf(typeRow)),
  );
  // The lower row of a grouped header can be read as descriptions too, but what it holds is names.
  if (descriptionRow < header || descriptionRow >= header + nameRows)
    wanted.set(descriptionRow, descriptions);
  wanted.set(typeRow, types);

  return new Map(
    [...wanted].map(([record, texts]) => {
      const cells = cellsOf(record);
      return [record, texts.map((text, at) => (text === cells[columnOrigins[at] ?? -1] ? undefined : text))];
    }),
  );
}

/** The rows above the data in a new file: the names, and the descriptions where there are any and they are wanted. */
export function headRows({ columns }: TableShape, { describe }: WriteOptions): string[][] {
  const names = columns.map(({ name }) => name);
  const descriptions = columns.map(({ description }) => description);
  return describe && descriptions.some((text) => text.trim() !== '') ? [names, descriptions] : [names];
}
