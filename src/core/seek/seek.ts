// Goal seek: sets a cell, or each cell of a column, to a goal by changing one input.
import type { CellEdit } from '../base/cell-ref';
import { problem, refuse, type Problem } from '../base/problems';
import type { EditContext } from '../edits/change';
import { refKey } from '../formulas/trace';
import type { Snapshot } from '../project/snapshot';
import type { KnobSpec, ProposalLine } from '../project/study';
import { checkTimeUnit, readCellTarget, type CellTarget } from '../studies/cell-targets';
import { parseTableAddress } from '../studies/pick-cells';
import type { CellResult, CellResults } from '../studies/results';
import { findDials, writtenAt } from './dials';
import { RowSolver, type SoughtRow } from './solve';
import { editsOf, tryEdits } from './try-out';

export interface SeekRequest {
  target: CellTarget;
  input: KnobSpec;
  /** Lets an input take fractions although its column has held only whole numbers so far. */
  allowsFractions?: boolean;
}

export interface SoughtCell {
  before: CellResult;
  after: CellResult;
  /** The input's text. For a column that is scaled, it is the factor. A row without an input of its own has none. */
  input?: { before: string; after: string };
  /** Why the goal is missed, if it is. */
  reason?: Problem;
}

export interface Seeking extends Pick<CellResults, 'isColumn' | 'unit'> {
  met: boolean;
  rows: SoughtCell[];
  changes: ProposalLine[];
  /** The same changes, by the ids of their cells. */
  edits: CellEdit[];
  mayTakeFractions: boolean;
}

const MOST_ROWS = 10_000;

function reasonFor(row: SoughtRow | undefined, after: CellResult, isWhole: boolean): Problem {
  const where = { place: after.address, cell: after.cell };
  if (!row) return problem('seekNoOwnInput', {}, where);
  const { offs, setting, room } = row;
  if (after.value === null) return problem('seekNoNumber', {}, where);
  if (new Set(offs).size === 1) return problem('seekNoEffect', {}, where);
  if (offs.some((off) => off > 0) && offs.some((off) => off < 0))
    return problem(isWhole ? 'seekNoWholeNumber' : 'seekJumps', {}, where);
  const isAtBound = setting === room.min || setting === room.max;
  return isAtBound ? problem('seekAtBound', { bound: setting }, where) : problem('seekOutOfReach', {}, where);
}

export function seek(snapshot: Snapshot, context: EditContext, request: SeekRequest): Seeking {
  const { target } = request;
  const start = readCellTarget(snapshot, target);
  checkTimeUnit(target, start);
  if (start.cells.length > MOST_ROWS) refuse('seekTooManyRows', { most: MOST_ROWS });
  const { table } = parseTableAddress(target.cells);
  const { dials, isWhole, isFactor, mayTakeFractions } = findDials(
    snapshot,
    context,
    { ...start, table },
    request,
  );
  const sought = dials.map(
    (dial, at): SoughtRow | undefined =>
      dial && {
        ...dial,
        cell: start.cells[at]!,
        setting: dial.room.start,
        offs: [],
      },
  );
  const turned = sought.filter((row) => row !== undefined);
  const tryOut = (written: Parameters<typeof editsOf>[1]) => {
    const edits = editsOf(snapshot, written);
    return { edits, ...readCellTarget(tryEdits(snapshot, context, edits), target) };
  };
  new RowSolver(snapshot, context, target, turned).solve();
  // A result that cannot be recalculated also never moves, and that is to be refused, not taken for a flat stretch.
  const unmoved = sought.flatMap((row, at) =>
    row && row.setting === row.room.start && start.results[at]!.verdict !== 'met' ? row : [],
  );
  if (unmoved.length > 0) tryOut(unmoved.flatMap((row) => writtenAt(row, Math.floor(row.room.start) + 1)));

  const written = sought.map((row) => (row ? writtenAt(row, row.setting) : []));
  const end = tryOut(written.flat());
  const results = new Map(end.results.map((result) => [refKey(result.cell), result]));
  const rows = start.results.map((before, at): SoughtCell => {
    const row = sought[at];
    // The change may have taken the row out of those that the goal is for.
    const after = results.get(refKey(before.cell)) ?? {
      ...before,
      text: '',
      value: null,
      verdict: 'missed',
    };
    const was = row?.knob.parts[0]!.text ?? '';
    const input = isFactor
      ? { before: '×1', after: `×${row!.setting}` }
      : row && { before: was, after: written[at]![0]?.text ?? was };
    return {
      before,
      after,
      input,
      reason: after.verdict === 'met' ? undefined : reasonFor(row, after, isWhole),
    };
  });
  return {
    isColumn: start.isColumn,
    unit: start.unit,
    met: rows.every(({ reason }) => !reason),
    rows,
    changes: written
      .flat()
      .map(({ part, text }) => ({ address: part.address, before: part.text, after: text })),
    edits: end.edits,
    mayTakeFractions,
  };
}
