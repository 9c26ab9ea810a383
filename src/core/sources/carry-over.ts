// When an import replaces a table, this keeps what the file cannot hold: formulas, helpers, locks, notes, overrides.
import {
  inheritedFrom,
  isUsersTag,
  withTag,
  isNumeric,
  putTag,
  putText,
  textOf,
  type Column,
  type Row,
  type Table,
} from '../tables/table';
import { parseCell } from '../tables/values';

function carryColumn(read: Column, old: Column | undefined): Column {
  if (!old) return read;
  const { formula, locked, references, type, item, bareM } = old;
  // A formula's results may all happen to be whole, which must not turn its decimal column into an integer one.
  const keepsType =
    references !== undefined || (formula !== undefined && type === 'decimal' && isNumeric(read));
  // If the file now has a column with a helper's name, it takes over the helper's formula and is no longer a helper.
  return {
    ...read,
    description: read.description || old.description,
    formula,
    locked,
    bareM,
    ...(keepsType && { type, item, references }),
  };
}

/** `read` must already have the ids of `previous` for the rows and columns that they share. */
export function carryOver(
  read: Table,
  previous: Table,
): Pick<Table, 'columns' | 'rows' | 'lock' | 'constants'> {
  const columns = read.columns.map((column) =>
    carryColumn(
      column,
      previous.columns.find(({ id }) => id === column.id),
    ),
  );
  previous.columns.forEach((column, at) => {
    if (!column.helper || columns.some(({ id }) => id === column.id)) return;
    const left = previous.columns.slice(0, at).findLast((old) => columns.some(({ id }) => id === old.id));
    columns.splice(columns.findIndex(({ id }) => id === left?.id) + 1, 0, column);
  });
  const filled = columns.filter(({ formula }) => formula !== undefined);
  const earlier = new Map(previous.rows.map((row) => [row.id, row]));
  const carryRow = (own: Row): Row => {
    const [row, old] = [{ ...own, cells: [...own.cells] }, earlier.get(own.id)];
    for (const column of old?.tags ? columns : []) {
      // What is inherited or calculated is the file's to say.
      const tag = withTag(old!.tags![column.id], {
        inherited: inheritedFrom(own, column),
        calculated: own.tags?.[column.id]?.calculated,
        ...(column.formula === undefined && { override: false }),
      });
      if (isUsersTag(tag)) putTag(row, column.id, tag);
    }
    // Where the file's cell is empty or TBD, the formula's earlier result or the override stays.
    for (const column of filled)
      if (['empty', 'tbd'].includes(parseCell(textOf(row, column), column).state))
        putText(row, column.id, old ? textOf(old, column) : '');
    return row;
  };
  const isPlain = filled.length === 0 && !previous.rows.some(({ tags }) => tags);
  const constants = columns.some(({ id }) => id === previous.constants) ? previous.constants : undefined;
  return { columns, rows: isPlain ? read.rows : read.rows.map(carryRow), lock: previous.lock, constants };
}
