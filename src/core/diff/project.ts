// Compares two snapshots: their tables, settings and timelines.
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import type { Snapshot } from '../project/snapshot';
import { typedFirst, type Changes, type RowChange, type TableChanges } from './changes';
import { settingFacts } from './facts';
import { formulaFactsBetween, withFacts } from './formula-facts';
import { compareHeads, tablesThatDiffer } from './heads';
import { timelineChanges } from './timelines';

export const diffViewSchema = z.object({
  /** Limits the diff to the table of this name. */
  table: z.string().optional(),
  unchanged: z.boolean().optional(),
  /** Lists at most this many rows of each table: the first ones, or with `spaced`, rows from all over it. */
  limit: z.int().min(0).optional(),
  spaced: z.boolean().optional(),
});
export type DiffView = z.infer<typeof diffViewSchema>;

const onlyFollowed = ({ cells, isMoved }: RowChange) =>
  !isMoved && cells.length > 0 && cells.every(({ isResult }) => isResult);

const largestStep = ({ cells }: RowChange) =>
  cells.reduce((most, { numbers: [old, now] = [0, 0] }) => Math.max(most, Math.abs(now - old)), 0);

/** Rows from all over a table, for a chart. Up to half of them are the rows that changed most, wherever those are. */
function spacedRows(rows: RowChange[], limit: number): RowChange[] {
  if (rows.length <= limit) return rows;
  const changed = rows.filter(({ state }) => state !== 'same');
  // Where most rows changed, only a few are picked, as the largest would crowd one end of the chart.
  const picked = changed.length > limit / 2 ? limit / 50 : limit / 2;
  const kept = new Set(changed.sort((a, b) => largestStep(b) - largestStep(a)).slice(0, picked));
  const stride = Math.ceil(rows.length / (limit - kept.size));
  return rows.filter((row, at) => kept.has(row) || at % stride === 0).slice(0, limit);
}

/** Rows that only followed come last in a list of changed rows, so that the limit cuts them off first. */
export function limitRows(
  changes: TableChanges,
  { limit = Infinity, spaced, unchanged }: DiffView,
): TableChanges {
  if (spaced) return { ...changes, rows: spacedRows(changes.rows, limit) };
  const rows = unchanged
    ? changes.rows
    : changes.rows.toSorted((a, b) => Number(onlyFollowed(a)) - Number(onlyFollowed(b)));
  return { ...changes, rows: rows.slice(0, limit) };
}

export function compareSnapshots(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
  view: DiffView = {},
): Changes {
  const formulas = formulaFactsBetween(before, after);
  const tables = tablesThatDiffer(before, after, formulas)
    .filter(([old, now]) => view.table === undefined || (now ?? old)!.name === view.table)
    .map(([old, now]) => limitRows(compareHeads([before, after], old, now, view.unchanged), view))
    .map((changes) => withFacts(changes, formulas.get(changes.name)))
    .filter(({ state }) => state !== 'same');
  return view.table === undefined
    ? {
        tables: typedFirst(tables),
        settings: settingFacts(before, after, models),
        timelines: timelineChanges([before, after], models),
      }
    : { tables, settings: [], timelines: [] };
}
