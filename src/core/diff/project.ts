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

/** Rows that only followed come last in a list of changed rows, so that the limit cuts them off first. */
export function limitRows(
  changes: TableChanges,
  { limit = Infinity, spaced, unchanged }: DiffView,
): TableChanges {
  const stride = spaced ? Math.ceil(changes.rows.length / limit) : 1;
  const rows =
    unchanged || spaced
      ? changes.rows
      : changes.rows.toSorted((a, b) => Number(onlyFollowed(a)) - Number(onlyFollowed(b)));
  return { ...changes, rows: rows.filter((_, at) => at % stride === 0 && at / stride < limit) };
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
