// Decides which input is turned for each of a goal's cells, and how far it may go.
import { sortedBy } from '../base/lists';
import { refuse, withPlace } from '../base/problems';
import type { EditContext } from '../edits/change';
import { Book } from '../formulas/book';
import { inputsBehind, refKey } from '../formulas/trace';
import type { Snapshot } from '../project/snapshot';
import type { KnobSpec } from '../project/study';
import { quantityAt } from '../studies/cell-targets';
import { linesAt, type Knob } from '../studies/knobs';
import {
  isNamedValue,
  parseTableAddress,
  pickCells,
  refOf,
  workedOutTest,
  type PickedCell,
} from '../studies/pick-cells';
import { findCells, partAt, resolveKnobs } from '../studies/resolve-knobs';
import { isWholeColumn } from '../tables/table';
import type { Room } from './find-setting';
import { sampleOf } from './inputs';
import type { Written } from './try-out';

export interface Dial {
  knob: Knob;
  room: Room;
}

/** Past this, a whole number would lose digits. */
const LARGEST = 1e15;

export const writtenAt = ({ knob }: Dial, setting: number): Written[] =>
  knob.parts.flatMap((part) =>
    linesAt([{ ...knob, parts: [part] }], [setting]).map(({ after }) => ({ part, text: after })),
  );

/** A named value has no column to tell its kind. A whole one above 1 is likelier a count than a factor. */
function isCount(cell: PickedCell): boolean {
  const { value = 0, unit } = quantityAt(cell) ?? {};
  return isNamedValue(cell) && !unit && Number.isInteger(value) && Math.abs(value) > 1;
}

/** How many rows away a row's input lies. It is -1 where a total adds up the rows above, and not its own. */
function offsetOfInputs(snapshot: Snapshot, results: PickedCell[], inputs: PickedCell[]): number {
  const positions = new Map(inputs.map((cell) => [refKey(refOf(cell)), cell.position]));
  const offsets = sampleOf(results).flatMap((result) =>
    inputsBehind(snapshot, refOf(result)).flatMap((cell) => {
      const position = positions.get(refKey(cell));
      return position === undefined ? [] : position - result.position;
    }),
  );
  return sortedBy(offsets, Math.abs)[0] ?? 0;
}

/** In another table, a row's own input is the one cell of the column that no row above it rests on. */
function ownInputs(snapshot: Snapshot, results: PickedCell[], inputs: PickedCell[], isSameTable: boolean) {
  if (isSameTable) {
    const byRow = new Map(inputs.map((cell) => [cell.position, cell]));
    const offset = offsetOfInputs(snapshot, results, inputs);
    return results.map(({ position }) => byRow.get(position + offset));
  }
  const free = new Map(inputs.map((cell) => [refKey(refOf(cell)), cell]));
  return results.map((result) => {
    const [own, second] = inputsBehind(snapshot, refOf(result)).flatMap(
      (cell) => free.get(refKey(cell)) ?? [],
    );
    if (!own || second) return undefined;
    free.delete(refKey(refOf(own)));
    return own;
  });
}

/** There is one dial for each result, but none for a row whose input is empty, is computed, or belongs to another. */
export function findDials(
  snapshot: Snapshot,
  { staysWhole }: EditContext,
  goal: { cells: PickedCell[]; isColumn: boolean; table: string },
  { input, allowsFractions }: { input: KnobSpec; allowsFractions?: boolean },
) {
  const [book, address] = [new Book(snapshot), parseTableAddress(input.address)];
  const where = { place: input.address };
  if (goal.isColumn && 'row' in address) refuse('seekNeedsColumn', {}, where);
  const isWorkedOut = workedOutTest(snapshot);
  const typed = pickCells(book, address).filter((cell) => !isWorkedOut(cell));
  const { table, column } = typed[0] ?? refuse('seekComputedInput', {}, where);
  const isFactor = !goal.isColumn && !('row' in address);
  const [resolved] = resolveKnobs(snapshot, [], [{ address: input.address }]);
  const cellsAreWhole =
    'row' in address
      ? resolved!.isStepped || isCount(typed[0]!)
      : withPlace(input.address, () => {
          const found = findCells(snapshot, address);
          return found.isWhole || Boolean(found.looksWhole);
        });
  const mustBeWhole = isWholeColumn(column) && Boolean(staysWhole?.(snapshot.head(table.id), column));
  const wantsFractions = allowsFractions || !Number.isInteger(input.step ?? 1);
  if (mustBeWhole && wantsFractions && !isFactor) refuse('seekStaysWhole', { name: column.name }, where);
  const isWhole = cellsAreWhole && !isFactor && !wantsFractions;
  const wholeColumn = pickCells(book, { table: address.table, column: address.column });
  // A price or a damage must not turn negative, but a column that has such values already may get more.
  const isSigned = !isFactor && wholeColumn.some((cell) => (quantityAt(cell)?.value ?? 0) < 0);
  const { min = isSigned ? -LARGEST : 0, max = LARGEST, step = isWhole ? 1 : undefined } = input;
  if (min > max || (isWhole && Math.ceil(min) > max)) refuse('badBounds', { min, max }, where);
  if (step !== undefined && step <= 0) refuse('stepNotPositive', {}, where);
  const origin = input.step === undefined ? 0 : isWhole ? Math.ceil(input.min ?? 0) : (input.min ?? 0);
  const dialOf = (cells: PickedCell[]): Dial | undefined => {
    const parts = cells.flatMap(partAt);
    const start = isFactor ? 1 : parts[0]?.value;
    if (start === undefined) return undefined;
    const knob = { ...resolved!, parts, start, rounding: isFactor ? resolved!.rounding : undefined };
    return { knob, room: { start, min, max, step, origin } };
  };
  const isSameTable = snapshot.head(address.table).id === snapshot.head(goal.table).id;
  const dials = goal.isColumn
    ? ownInputs(snapshot, goal.cells, typed, isSameTable).map((cell) => cell && dialOf([cell]))
    : [dialOf(typed)];
  if (!dials.some(Boolean)) refuse('seekNoOwnInputs', {}, where);
  return { dials, isWhole, isFactor, mayTakeFractions: cellsAreWhole && !isFactor && !mustBeWhole };
}
