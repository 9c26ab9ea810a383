// Finds a result worth watching while some numbers are varied: one that really changes with them.
import type { CellRef } from '../base/cell-ref';
import { sortedBy } from '../base/lists';
import { refuse, unlessRefused } from '../base/problems';
import type { EditContext } from '../edits/change';
import { Book } from '../formulas/book';
import { refKey, Tracer } from '../formulas/trace';
import { diffTables } from '../project/changed-rows';
import { columnOf } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import { valuesOf, type KnobSpec } from '../project/study';
import { applyWhatIf } from '../scenarios/request';
import { quantityAt } from '../studies/cell-targets';
import { linesAt, type Knob } from '../studies/knobs';
import { parseTableAddress, pickCells, refOf } from '../studies/pick-cells';
import { resolveKnobs } from '../studies/resolve-knobs';
import { addressOf } from '../tables/cell-label';
import type { LocatedCell } from '../tables/locate';

/** Only this many results are asked whether their formulas read a varied cell themselves. */
const MOST_TRACED = 200;

/** The numbers that change when all the knobs are set to one of their bounds. */
function movedAt(snapshot: Snapshot, context: EditContext, knobs: Knob[], bound: 'min' | 'max') {
  const point = knobs.map((knob) => knob[bound]);
  const whatIf = { values: valuesOf(linesAt(knobs, point), 'after'), ignoreLocks: true };
  const changed = unlessRefused(() => applyWhatIf(snapshot, context.models, whatIf, context.staysWhole));
  return [...(changed ? diffTables(snapshot, changed.snapshot) : [])].flatMap(([id, { cells }]) => {
    const table = snapshot.table(id);
    return [...cells].flatMap(([columnId, rows]) => {
      const column = columnOf(snapshot.head(id), columnId);
      return table.rows
        .flatMap((row, index): LocatedCell[] =>
          rows.has(row.id) ? [{ table, row, index, column, path: [] }] : [],
        )
        .filter(quantityAt);
    });
  });
}

/** Gives a changing cell of the first of the `preferred` addresses that has any, or else the nearest that changes. */
export function findResult(
  snapshot: Snapshot,
  context: EditContext,
  { knobs: specs, preferred }: { knobs: KnobSpec[]; preferred: string[] },
): string {
  const knobs = resolveKnobs(snapshot, [], specs);
  const varied = knobs.flatMap(({ parts }) => parts.map(({ cell }) => cell!));
  const rowKey = ({ table, row }: CellRef) => `${table} ${row}`;
  const [ownCells, ownRows] = [new Set(varied.map(refKey)), new Set(varied.map(rowKey))];
  const moved = (['max', 'min'] as const)
    .flatMap((bound) => movedAt(snapshot, context, knobs, bound))
    .filter((cell) => !ownCells.has(refKey(refOf(cell))));
  const book = new Book(snapshot);
  const among = (address: string) => {
    const cells = unlessRefused(() => pickCells(book, parseTableAddress(address))) ?? [];
    const keys = new Set(cells.map((cell) => refKey(refOf(cell))));
    return moved.filter((cell) => keys.has(refKey(refOf(cell))));
  };
  const distance = (cell: LocatedCell) =>
    ownRows.has(rowKey(refOf(cell))) ? 0 : cell.table.id === varied[0]!.table ? 1 : 2;
  const nearest = sortedBy(preferred.map(among).find((cells) => cells.length > 0) ?? moved, distance);
  const tracer = new Tracer(snapshot);
  const direct = nearest
    .slice(0, MOST_TRACED)
    .find((cell) => tracer.reads(refOf(cell)).some((read) => ownCells.has(refKey(read))));
  return addressOf(direct ?? nearest[0] ?? refuse('nothingFollows', {}, { place: specs[0]!.address }));
}
