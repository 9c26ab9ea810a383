// The step of `settle` that stores the results of workbooks' formulas in their cells.
import { changedTables } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { SetTag } from '../project/operations';
import type { Snapshot } from '../project/snapshot';
import { withTag } from '../tables/table';
import type { StaysWhole } from '../project/whole-columns';
import { widenForResults } from './fit-column';
import { isAsRead } from '../project/computed';
import { liveWorkbook, workbooksIn } from '../workbooks/open';
import { warnOfBrokenFormulas, warnOfShiftedResults } from './workbook-warnings';
import { problem } from '../base/problems';
import { Tracer } from '../formulas/trace';

/** Brings a workbook's results up to date. */
export function storeWorkbookResults(
  draft: Draft,
  source: number,
  staysWhole: StaysWhole = () => false,
): void {
  if (workbooksIn(draft.snapshot).get(source)!.every(isAsRead)) return;
  const frozen = liveWorkbook(draft.snapshot, source).freezeLostResults();
  draft.apply(frozen);
  if (frozen[0]) {
    const { table, row, column } = frozen[0];
    const { address: place, cell } = new Tracer(draft.snapshot).describe({ table, row, column });
    draft.warnings.push(problem('resultsFrozen', { cells: frozen.length }, { place, cell }));
  }
  const results = [...liveWorkbook(draft.snapshot, source).outdated.values()]
    .flat()
    .sort((a, b) => a.table - b.table);
  if (draft.operations.length > 0)
    draft.warnings.push(...warnOfShiftedResults(draft.start, draft.snapshot, results));
  draft.apply(results);
  // Excel knows no whole numbers, so a column that only happened to hold them takes a fraction, in a what-if too.
  widenForResults(draft, results, staysWhole);
}

/** Recalculates each workbook whose tables differ from those in `since`. A table that is deleted takes its edits along. */
export function calculateWorkbooks(draft: Draft, since: Snapshot, staysWhole?: StaysWhole): void {
  const changed = new Set(changedTables(since, draft.snapshot).map(([, { source }]) => source?.source));
  for (const [source, heads] of workbooksIn(draft.snapshot)) {
    if (!changed.has(source) && heads.length === workbooksIn(since).get(source)?.length) continue;
    if (since === draft.start) draft.warnings.push(...warnOfBrokenFormulas(since, draft.snapshot, source));
    storeWorkbookResults(draft, source, staysWhole);
  }
}

/** In a table that has left its workbook, or is a copy, the results become plain values. */
export function freezeResults(draft: Draft): void {
  for (const [old, head] of changedTables(draft.start, draft.snapshot)) {
    if (head.source?.sheet || (old ? !old.source?.sheet : head.source)) continue;
    const columns = head.columns.filter(({ formula }) => formula === undefined);
    draft.apply(
      draft.snapshot.table(head.id).rows.flatMap(({ id: row, tags }) =>
        (tags ? columns : []).flatMap(({ id: column }): SetTag | [] => {
          const before = tags![column];
          if (!before?.calculated && !before?.override) return [];
          const after = withTag(before, { calculated: false, override: false });
          return { kind: 'setTag', table: head.id, row, column, before, after };
        }),
      ),
    );
  }
}
