// The input that a model is given, and how to trace a part of it back to its cell.
import type { Place, SpawnPlan } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import type { Problem } from '../base/problems';
import type { Params } from '../project/settings';
import type { FieldValue } from './field-values';

/** All that a model is given, as plain data. */
export interface ModelInput {
  inputs: Record<string, (Record<string, FieldValue> & { key: string })[]>;
  params: Params;
  /** The stage's spawns, for a model that plays a timeline. */
  plan?: SpawnPlan;
  /** The row keys that each `keepsAll` parameter names. */
  named?: Record<string, string[]>;
  cells?: ReadCell[];
  /** The inputs with linked figures at the ends of their intervals. Null where an end is not known, or is refused. */
  atLinkEnds?: (ModelInput['inputs'] | null)[];
}

/** A cell that a run read, and the input, row and field that it was read for. */
export interface ReadCell {
  cell: CellRef;
  address: string;
  text: string;
  input: string;
  row: string;
  field: string;
  /** Whether Steelyard made up the value, and nobody has changed or confirmed it since. */
  isIllustrative?: boolean;
}

/** Finds the cell for a place that a model names. If that field read no cell, the first of its row or input is used. */
export function locate(cells: readonly ReadCell[], place: Place): Pick<Problem, 'place' | 'cell'> {
  if ('param' in place) return { place: `@${place.param}` };
  const inRow = cells.filter(({ input, row }) => input === place.input && row === (place.key ?? row));
  const read = inRow.find(({ field }) => field === place.field) ?? inRow[0];
  return read ? { place: read.address, cell: read.cell } : {};
}

/** Locates the row of each metric that is about one row, by the metric's name. */
export function locateMetrics(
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

/** Valid numbers can multiply to an overflow. The likeliest cause is the input most powers of ten away from 1. */
export function findMostExtremeInput({ inputs, params }: ModelInput): Place | undefined {
  const ofRows = Object.entries(inputs).flatMap(([input, rows]) =>
    rows.flatMap((row) =>
      Object.entries(row).map(([field, value]) => ({ place: { input, key: row.key, field }, value })),
    ),
  );
  const ofParams = Object.entries(params).map(([param, value]) => ({ place: { param }, value }));
  const sizeOf = ({ value }: { value: unknown }) =>
    typeof value === 'number' && value !== 0 ? Math.abs(Math.log10(Math.abs(value))) : 0;
  return [...ofRows, ...ofParams].sort((a, b) => sizeOf(b) - sizeOf(a))[0]?.place;
}
