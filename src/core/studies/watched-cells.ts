// The cells that a sweep, a sensitivity study or a comparison watches in place of a scenario's metrics.
import { refuse, unlessRefused } from '../base/problems';
import { Book } from '../formulas/book';
import { refuseStale } from '../formulas/stale';
import type { Snapshot } from '../project/snapshot';
import { exactly, UNKNOWN } from '../stats/intervals';
import type { LocatedCell } from '../tables/locate';
import { onFreshCells } from '../targets/fresh';
import { quantityAt, textAt, unitAt } from './cell-targets';
import { Counterparts } from './counterparts';
import { parseTableAddress, pickCells, refOf } from './pick-cells';
import { addressOf, labelOf, rowLabelOf } from '../tables/cell-label';

const MOST_WATCHED = 500;

function figureAt(cell?: LocatedCell) {
  const value = cell && quantityAt(cell)?.value;
  return value === undefined ? UNKNOWN : exactly(value);
}

function pickWatched(snapshot: Snapshot, cells: string): LocatedCell[] {
  const book = new Book(snapshot);
  const picked = onFreshCells(book, () => pickCells(book, parseTableAddress(cells)));
  if (picked.length === 0) refuse('targetOfNoCells', {}, { place: cells });
  if (picked.length > MOST_WATCHED) refuse('tooManyWatched', { most: MOST_WATCHED }, { place: cells });
  refuseStale(snapshot, picked.map(refOf));
  return picked;
}

/** A cell's address is the name of its metric. */
function describeWatched(picked: LocatedCell[]) {
  const names = new Set<string>();
  return picked.map((cell) => {
    // Rows that share a key are told apart by their positions.
    const name = addressOf(
      names.has(addressOf(cell)) ? { ...cell, table: { ...cell.table, key: [] } } : cell,
    );
    names.add(name);
    const figure = figureAt(cell);
    return { name, label: labelOf(cell), unit: unitAt(cell), cell: refOf(cell), text: textAt(cell), figure };
  });
}

export const watchCells = (snapshot: Snapshot, cells: string) =>
  describeWatched(pickWatched(snapshot, cells));

/** The cells at an address in `after`, each with what the same record held `before`, if it was there. */
export function watchInBoth(before: Snapshot, after: Snapshot, cells: string) {
  const [picked, others] = [pickWatched(after, cells), new Counterparts(after, before)];
  const earlier = picked.map((cell) => others.cell(cell));
  refuseStale(
    before,
    earlier.flatMap((cell) => (cell ? refOf(cell) : [])),
  );
  return describeWatched(picked).map((watched, at) => {
    const text = earlier[at] && unlessRefused(() => textAt(earlier[at]!));
    // The rows of a column need not repeat its name.
    const label = picked.length > 1 ? rowLabelOf(picked[at]!) : watched.label;
    return {
      ...watched,
      label,
      earlier: { text, figure: figureAt(text === undefined ? undefined : earlier[at]) },
    };
  });
}

export type WatchedCell = ReturnType<typeof watchCells>[number];
