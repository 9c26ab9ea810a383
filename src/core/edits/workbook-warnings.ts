// Says when an edit has had an effect on a workbook's formulas that the user may not expect.
import { problem, unlessRefused, type Problem } from '../base/problems';
import { changedTables, diffTable } from '../project/changed-rows';
import type { Operation, SetCell } from '../project/operations';
import { countRows, locateRow } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { formatAddress, nameRow } from '../tables/address';
import { plainNumber } from '../tables/numbers';
import { isNumeric, withoutHelpers } from '../tables/table';
import { placeName } from '../workbooks/distrust';
import { liveWorkbook, workbooksIn } from '../workbooks/open';

/** Whether the table has only had rows or columns moved, or names changed. */
function keepsNumbers({ objects }: Snapshot, old: TableHead | undefined, now: TableHead): boolean {
  if (!old || old.source?.asRead !== now.source?.asRead) return false;
  const { added, removed, cells, tags } = diffTable(objects, old, now);
  const isName = (id: number) =>
    now.columns.some(
      (column) => column.id === id && !isNumeric(column) && (column.references ?? now.key.includes(id)),
    );
  const keepsColumns = withoutHelpers(old).columns.every(({ id }) =>
    now.columns.some((column) => column.id === id),
  );
  return keepsColumns && added.size + removed.size + tags.size === 0 && [...cells.keys()].every(isName);
}

/**
 * A formula may find its cells by a text or by their place, as `SUMIF(…, "slime", …)` and `INDIRECT("C3")` do. No writer
 * can make those follow, so a mere rename or move may change a number. `results` are the operations that recalculate
 * the snapshot `edited`.
 */
export function warnOfShiftedResults(start: Snapshot, edited: Snapshot, results: Operation[]): Problem[] {
  const numbers = results.filter(
    (step): step is SetCell => step.kind === 'setCell' && plainNumber(step.before) !== null,
  );
  if (numbers.length === 0) return [];
  const tables = changedTables(start, edited).filter(([, { source }]) => source?.sheet);
  if (!tables.every(([old, now]) => keepsNumbers(edited, old, now))) return [];
  const { table, row, column, before, after } = numbers[0]!;
  const head = edited.head(table);
  const placed = locateRow(edited.objects, head.groups, row)!;
  const name = head.columns.find(({ id }) => id === column)!.name;
  const place = formatAddress(head.name, nameRow(head, placed.row, placed.index), name);
  return [
    problem(
      'resultsShifted',
      { cells: numbers.length, before, after },
      { place, cell: { table, row, column } },
    ),
  ];
}

/** Deleting a cell that a formula names breaks the formula, which may lie outside every table. */
export function warnOfBrokenFormulas(start: Snapshot, edited: Snapshot, source: number): Problem[] {
  const hasLostCells = ([old, now]: [TableHead | undefined, TableHead]) =>
    now.source?.source === source &&
    old?.source?.asRead === now.source.asRead &&
    (countRows(now.groups) < countRows(old.groups) || now.columns.length < old.columns.length);
  if (!workbooksIn(start).has(source) || !changedTables(start, edited).some(hasLostCells)) return [];
  const brokenIn = (snapshot: Snapshot) =>
    unlessRefused(() =>
      liveWorkbook(snapshot, source).file.formulas.filter(({ text }) => text.includes('#REF!')),
    ) ?? [];
  const [before, after] = [brokenIn(start), brokenIn(edited)];
  const known = new Set(before.map(({ text }) => text));
  const first = after.find(({ text }) => !known.has(text)) ?? after[0];
  const cells = after.length - before.length;
  return cells > 0
    ? [problem('formulasBroken', { cells, formula: first!.text }, { place: placeName(first!) })]
    : [];
}
