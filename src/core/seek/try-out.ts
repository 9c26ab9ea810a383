// Tries values in memory. They go through the same steps as an edit, so what is found is what applying it gives.
import type { CellEdit } from '../base/cell-ref';
import { resolveAssignments } from '../edits/cells';
import type { EditContext } from '../edits/change';
import type { Snapshot } from '../project/snapshot';
import { applyWhatIf } from '../scenarios/request';
import type { KnobPart } from '../studies/knobs';
import type { LocatedCell } from '../tables/locate';

export interface Written {
  part: KnobPart;
  text: string;
}

/** A whole cell is named by its id, so that rows which share a key can be sought too. */
export function editsOf(snapshot: Snapshot, written: readonly Written[]): CellEdit[] {
  const isNested = ({ part }: Written) => Boolean(part.path?.length);
  const assignments = written.filter(isNested).map(({ part, text }) => `${part.address}=${text}`);
  return [
    ...written.filter((each) => !isNested(each)).map(({ part, text }) => ({ ...part.cell!, text })),
    ...resolveAssignments(snapshot, assignments).edits,
  ];
}

export const tryEdits = (
  snapshot: Snapshot,
  { models, staysWhole }: EditContext,
  edits: CellEdit[],
  ignoreLocks = false,
) => applyWhatIf(snapshot, models, { edits, ignoreLocks }, staysWhole).snapshot;

/** The same cells in a snapshot in which only values have changed. */
export const cellsIn = <Cell extends LocatedCell>(snapshot: Snapshot, cells: readonly Cell[]): Cell[] =>
  cells.map((cell) => {
    const table = snapshot.table(cell.table.id);
    const column = table.columns.find(({ id }) => id === cell.column.id)!;
    return { ...cell, table, column, row: table.rows[cell.index]! };
  });
