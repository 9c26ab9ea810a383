// What Steelyard adds to a table outlives importing its file again: formulas, helpers, locks, notes and overrides.
import { isNumeric, putTag, putText, textOf, type Column, type Row, type Table } from '../tables/table';
import { parseCell } from '../tables/values';

function carryColumn(read: Column, old: Column | undefined): Column {
  if (!old) return read;
  const { formula, locked, references, type, item, bareM } = old;
  // Results that all happen to be whole make a file look like one of whole numbers.
  const keepsType =
    references !== undefined || (formula !== undefined && type === 'decimal' && isNumeric(read));
  // Where the file now has a column of a helper's name, the formula fills that.
  return {
    ...read,
    description: read.description || old.description,
    formula,
    locked,
    bareM,
    ...(keepsType && { type, item, references }),
  };
}

/** `read` has the ids of `previous` wherever they have the same row or column. */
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
  const carryRow = ({ id, cells }: Row): Row => {
    const [row, old] = [{ id, cells: [...cells] }, earlier.get(id)];
    for (const column of old?.tags ? columns : []) putTag(row, column.id, old!.tags![column.id] ?? null);
    // Where the file has no value yet, it has no quarrel with the formula or with an override.
    for (const column of filled)
      if (['empty', 'tbd'].includes(parseCell(textOf(row, column), column).state))
        putText(row, column.id, old ? textOf(old, column) : '');
    return row;
  };
  const isPlain = filled.length === 0 && !previous.rows.some(({ tags }) => tags);
  const constants = columns.some(({ id }) => id === previous.constants) ? previous.constants : undefined;
  return { columns, rows: isPlain ? read.rows : read.rows.map(carryRow), lock: previous.lock, constants };
}
