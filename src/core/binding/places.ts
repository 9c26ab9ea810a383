import type { Place } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import type { Problem } from '../base/problems';

/** A cell behind a result. */
export interface ReadCell {
  cell: CellRef;
  address: string;
  text: string;
  input: string;
  row: string;
  field: string;
  /** Its value was invented, and nobody has changed or confirmed it since. */
  isIllustrative?: boolean;
}

/** Where a model's place is in the project: the cell itself if one was read, or else the first of its row or table. */
export function locate(cells: readonly ReadCell[], place: Place): Pick<Problem, 'place' | 'cell'> {
  if ('param' in place) return { place: `@${place.param}` };
  const inRow = cells.filter(({ input, row }) => input === place.input && row === (place.key ?? row));
  const read = inRow.find(({ field }) => field === place.field) ?? inRow[0];
  return read ? { place: read.address, cell: read.cell } : {};
}

/** By the name of each metric that is about a row: where that row is. */
export function subjectsOf(
  metrics: readonly { name: string; about?: { input: string; key: string } }[],
  cells: readonly ReadCell[],
) {
  const byKey = Map.groupBy(cells, ({ row }) => row);
  return Object.fromEntries(
    metrics.flatMap(({ name, about }) =>
      about ? [[name, locate(byKey.get(about.key) ?? [], about)] as const] : [],
    ),
  );
}
