// Lists the typed numbers that a result rests on, with the one that a designer most likely wants to change first.
import type { CellRef } from '../base/cell-ref';
import { sortedBy } from '../base/lists';
import { unlessRefused } from '../base/problems';
import type { EditContext } from '../edits/change';
import { formatKnobAddress } from '../project/knob-address';
import type { Snapshot } from '../project/snapshot';
import { quantityAt, textAt } from '../studies/cell-targets';
import { numbersBehind } from '../studies/list-knobs';
import { isNamedValue, refOf, type PickedCell } from '../studies/pick-cells';
import { addressOf, columnNameOf, joinLabel, labelOf } from '../tables/cell-label';
import { partAt } from '../studies/resolve-knobs';
import { textWith } from '../studies/knobs';
import type { LocatedCell } from '../tables/locate';
import { tidy } from '../tables/numbers';
import { isWholeColumn } from '../tables/table';
import { cellsIn, editsOf, tryEdits } from './try-out';

export interface SeekInput {
  /** A cell, or a column. A column gives each row its own value, or for a single result is scaled by one factor. */
  address: string;
  label: string;
  /** The cell's text. A column has none. */
  text?: string;
  cell: CellRef;
  isLocked: boolean;
}

/** Only this many of the inputs are tried out, the nearest first. The others are listed after those that matter. */
const MOST_TRIED = 60;
/** A column's inputs are those of this many rows, spread over it. */
const SAMPLED_ROWS = 3;
/** A column is offered for scaling if a single result rests on at least this many of its cells. */
const LEAST_SCALED = 3;

export const sampleOf = (rows: PickedCell[]): PickedCell[] =>
  rows.filter((_, at) => (at + 1) % Math.ceil(rows.length / SAMPLED_ROWS) === 0 || at === rows.length - 1);

const isLocked = ({ table, column }: LocatedCell) => Boolean(column.locked) || table.lock === 'all';
const columnOf = (cell: LocatedCell) => ({ table: cell.table.name, column: columnNameOf(cell) });

/** By what share the results move when the cells rise by a tenth, over that tenth. It is 1 where they are in proportion. */
function leverageOf(
  snapshot: Snapshot,
  context: EditContext,
  results: PickedCell[],
  cells: LocatedCell[],
): number {
  const raised = cells.flatMap((cell) =>
    partAt(cell).map((part) => {
      const rise = Math.abs(part.value) / 10;
      const by = isWholeColumn(cell.column) || rise === 0 ? Math.max(1, Math.round(rise)) : rise;
      return { part, text: textWith(part, tidy(part.value + by)), share: by / (Math.abs(part.value) || 1) };
    }),
  );
  const changed = unlessRefused(() => tryEdits(snapshot, context, editsOf(snapshot, raised), true));
  if (!changed) return 0;
  const moves = cellsIn(changed, results).map((cell, at) => {
    const [before, after] = [results[at]!, cell].map((each) => quantityAt(each)?.value);
    return before === undefined || after === undefined ? 0 : (after - before) / Math.abs(before || 1);
  });
  return sortedBy(moves, (move) => -Math.abs(move))[0]! / raised[0]!.share;
}

export function rankInputs(
  snapshot: Snapshot,
  context: EditContext,
  all: PickedCell[],
  isColumn: boolean,
): SeekInput[] {
  const results = sampleOf(all);
  const behind = numbersBehind(snapshot, results.map(refOf));
  const isOwn = ({ table, row }: LocatedCell) =>
    results.some((own) => own.table.id === table.id && own.row.id === row.id);
  const columns = [...Map.groupBy(behind, (cell) => formatKnobAddress(columnOf(cell)))].flatMap(
    ([address, cells]) => {
      // A constant that all rows share cannot give each of them its own value.
      const isOffered = isColumn
        ? cells.some(isOwn) || cells.length >= results.length
        : cells.length >= LEAST_SCALED;
      return isOffered && (isColumn || !isNamedValue(cells[0]!))
        ? { address, label: joinLabel(...Object.values(columnOf(cells[0]!))), cells }
        : [];
    },
  );
  const single = behind.map((cell) => ({
    address: addressOf(cell),
    label: labelOf(cell),
    text: textAt(cell),
    cells: [cell],
  }));
  const nearestFirst = sortedBy([...columns, ...(isColumn ? [] : single)], ({ cells }) =>
    cells.some(isOwn) ? Number(cells.length > 1) : 2,
  );
  const scored = nearestFirst.map((input, at) => {
    const { cells } = input;
    const leverage = at < MOST_TRIED ? leverageOf(snapshot, context, results, cells) : undefined;
    const order = [
      isLocked(cells[0]!),
      leverage === 0,
      leverage === undefined,
      !isColumn && cells.length > 1,
      !cells.some(isOwn),
      Math.abs(leverage ?? 0) < 0.5,
      (leverage ?? 0) < 0,
      // A rate or a chance is more often a fixed trait, and an amount what is tuned.
      Math.abs(quantityAt(cells[0]!)?.value ?? 0) <= 1,
    ];
    return { input, rank: order.reduce((rank, isLater) => 2 * rank + Number(isLater), 0) };
  });
  return sortedBy(scored, ({ rank }) => rank).map(({ input: { cells, ...input } }) => ({
    ...input,
    cell: refOf(cells[0]!),
    isLocked: isLocked(cells[0]!),
  }));
}
