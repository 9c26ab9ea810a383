import { z } from 'zod';
import { withPlace, refuse } from '../base/problems';
import { findField, sourceFor } from '../binding/field-sources';
import { rowsIn } from '../project/areas';
import { columnOf, type Draft } from '../project/draft';
import { countRows } from '../project/pages';
import { placeOf, STATUSES, valuesOf, type ProposalLine, type LineSide } from '../project/study';
import { readLines, type CurrentValue } from '../proposals/read-lines';
import { cellsFor } from '../proposals/row-lines';
import { nameRow } from '../tables/address';
import { isNumeric } from '../tables/table';
import {
  editCells,
  setValues,
  cellWriteOptions,
  cellWriteOptionsSchema,
  type CellWriteOptions,
} from './cells';
import { change } from './change';
import { checkFormula, setFormula } from './columns';
import { nameRows, reportUsages } from './deleting';
import { deleteRows, insertRows } from './rows';
import { locateRow } from '../project/pages';

interface Placed {
  line: ProposalLine;
  cell: NonNullable<NonNullable<CurrentValue>['cell']>;
}

/** Removals come first, so that each row that is put in gets the position that it had. */
function putRows(
  draft: Draft,
  table: number,
  placed: Placed[],
  side: LineSide,
  writing: CellWriteOptions,
): void {
  const head = draft.head(table);
  const ids = placed.flatMap(({ line, cell }) => (line[side] === '' ? cell.row! : []));
  if (ids.length > 0) {
    const gone = rowsIn(draft.snapshot, head, ids);
    const names = gone.map(({ row, index }) => nameRow(head, row, index));
    reportUsages(
      draft,
      nameRows(head, names),
      deleteRows(draft, writing.models, head, gone),
      writing.onlyIfUnused,
    );
  }
  const wanted = placed
    .filter(({ line }) => line[side] !== '')
    .sort((a, b) => a.line.row!.position - b.line.row!.position);
  const edits = wanted.flatMap(({ line, cell }) => {
    const index = Math.min(line.row!.position - 1, countRows(draft.head(table).groups));
    const row = cell.row ?? insertRows(draft, table, [{ cells: [] }], index)[0]!.row.id;
    return cellsFor(head, line.row!.cells).map(({ column, text }) => ({
      table,
      row,
      column: column.id,
      text,
      isExact: true,
    }));
  });
  editCells(draft, edits, writing);
}

function putField(draft: Draft, line: ProposalLine, side: LineSide): void {
  const { scenario, input, bound, field } = findField(draft.snapshot, line);
  const source = sourceFor(line[side], field, draft.snapshot.head(bound.table));
  const { [field]: replaced, ...others } = bound.fields;
  const fields = source === undefined ? others : { ...bound.fields, [field]: source };
  draft.put('scenarios', scenario.id, {
    ...scenario,
    binding: { ...scenario.binding, [input]: { ...bound, fields } },
  });
}

/** Applies the `after` or the `before` side of these lines. A `before` value is put back exactly, with no restyling. */
export function applyProposalLines(
  draft: Draft,
  lines: readonly ProposalLine[],
  side: LineSide,
  writing: CellWriteOptions,
): void {
  const found = readLines(draft.snapshot, writing.models, lines);
  const differing = lines.flatMap((line, nth) => {
    const now = found[nth] ?? refuse('lineIsGone', {}, { place: placeOf(line) });
    return now.text === line[side] ? [] : { line, cell: now.cell! };
  });
  const ofKind = (kind: ProposalLine['kind']) => differing.filter(({ line }) => line.kind === kind);
  const columnAt = ({ table, column }: Placed['cell']) => columnOf(draft.head(table), column!);
  const hasFormula = (cell: Placed['cell']) =>
    columnAt(cell).formula !== undefined ||
    locateRow(draft.snapshot.objects, draft.head(cell.table).groups, cell.row!)?.row.tags?.[cell.column!]
      ?.override;

  for (const { line, cell } of ofKind('formula'))
    setFormula(draft, cell.table, columnAt(cell), { formula: line[side], keepValues: line.hasOverrides });
  for (const { line } of ofKind('field')) putField(draft, line, side);
  // Emptying a cell returns it to its formula. Cells are set before rows are added or removed, which would shift `#3`.
  const cells = ofKind(undefined).map(({ line, cell }) =>
    line.computed === side && hasFormula(cell) ? { ...line, [side]: '' } : line,
  );
  setValues(draft, valuesOf(cells, side), writing, side === 'before');
  for (const [table, placed] of Map.groupBy(ofKind('row'), ({ cell }) => cell.table))
    putRows(draft, table, placed, side, writing);
  // Formulas are checked last, as they may need each other, or a constant that a new row brings.
  for (const { line, cell } of ofKind('formula').filter(({ line }) => line[side] !== '')) {
    const type = withPlace(line.address, () => checkFormula(draft, cell.table, cell.column!));
    const column = columnAt(cell);
    if (column.helper && !(type === 'decimal' && isNumeric(column)))
      draft.changeColumn(cell.table, column.id, { type });
  }
}

export const proposalChanges = {
  /**
   * Accepts or rejects the given `lines`, or else all open ones. Accepting applies a line. Rejecting reverts it if it
   * is already applied, as it is in a proposal that was made from the working changes.
   */
  decideLines: change(
    'decide',
    cellWriteOptionsSchema.extend({
      proposal: z.int(),
      lines: z.array(z.int()).optional(),
      status: z.enum(STATUSES),
    }),
    (draft, { proposal: id, lines: chosen, status, ...writing }, context) => {
      const { models } = context;
      const proposal = draft.snapshot.byId('proposals', id) ?? refuse('changedSince');
      const found = readLines(draft.snapshot, models, proposal.lines);
      const decided = proposal.lines.filter(
        (line, nth) => chosen?.includes(nth) ?? (line.status ?? 'open') === 'open',
      );
      const textAt = new Map(proposal.lines.map((line, nth) => [line, found[nth]?.text]));
      // Accepting all lines refuses one whose cell has changed since. A user who picks a single line has seen its cell.
      for (const line of status === 'accepted' && !chosen ? decided : []) {
        const text = textAt.get(line) ?? refuse('lineIsGone', {}, { place: placeOf(line) });
        if (text !== line.before && text !== line.after)
          refuse('lineOvertaken', { text }, { place: placeOf(line) });
      }
      const undone = decided.filter(
        (line) => textAt.get(line) === line.after && (status === 'rejected' || line.status === 'accepted'),
      );
      const [changed, side] =
        status === 'accepted' ? [decided, 'after' as const] : [undone, 'before' as const];
      applyProposalLines(draft, changed, side, cellWriteOptions(writing, context));
      // The lines are read again, because accepting a new key has also rewritten the addresses in them.
      const { lines } = draft.snapshot.byId('proposals', id)!;
      const isDecided = new Set(decided);
      draft.put('proposals', id, {
        ...proposal,
        lines: lines.map((line, nth) => (isDecided.has(proposal.lines[nth]!) ? { ...line, status } : line)),
      });
      return { name: proposal.name, decided: decided.length };
    },
  ),
};
