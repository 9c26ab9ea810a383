// What has changed since a version. The grid and the top bar ask this after every edit.
import { z } from 'zod';
import { countChanges, type TableChanges } from '../diff/changes';
import { settingFacts } from '../diff/facts';
import { compareHeads, tablesThatDiffer } from '../diff/heads';
import type { Snapshot, TableHead } from '../project/snapshot';
import { ancestorsOf } from '../tables/family';
import { query } from './query';

/** The last diff of each table is kept, because an edit changes only one table and scrolling changes none. */
const lastDiffs = new Map<number, { heads: string; changes: TableChanges }>();

function changesOf(snapshots: [Snapshot, Snapshot], old: TableHead, now: TableHead): TableChanges {
  const heads = JSON.stringify([old, now, ancestorsOf(snapshots[0], old), ancestorsOf(snapshots[1], now)]);
  if (lastDiffs.get(now.id)?.heads !== heads)
    lastDiffs.set(now.id, { heads, changes: compareHeads(snapshots, old, now) });
  return lastDiffs.get(now.id)!.changes;
}

const sinceSchema = z.object({ since: z.string() });

export const sinceQueries = {
  countChanges: query(sinceSchema, (snapshot, { since }) => {
    const earlier = snapshot.at(since);
    const differing = tablesThatDiffer(earlier, snapshot);
    const tables = differing.flatMap(([old, now]) =>
      old && now ? changesOf([earlier, snapshot], old, now) : [],
    );
    return {
      count:
        countChanges({ tables, settings: settingFacts(earlier, snapshot) }) +
        differing.length -
        tables.length,
      /** How many of those changes are formulas' results. */
      recalculated: tables.reduce((sum, table) => sum + (table.recalculated ?? 0), 0),
      tables: tables.flatMap(({ id, state }) => (state === 'same' ? [] : id!)),
    };
  }),

  /** For the grid's marks: which of these rows are new, and the earlier text of each changed cell in the others. */
  markChanges: query(
    sinceSchema.extend({ table: z.int(), rows: z.array(z.int()) }),
    (snapshot, { since, table, rows }) => {
      const [old, now] =
        tablesThatDiffer(snapshot.at(since), snapshot).find(([, head]) => head?.id === table) ?? [];
      if (!old || !now) return [];
      const [wanted, { columns, rows: changed }] = [
        new Set(rows),
        changesOf([snapshot.at(since), snapshot], old, now),
      ];
      return changed
        .filter(({ after }) => after && wanted.has(after.id))
        .map(({ before, after, cells }) => ({
          row: after!.id,
          isNew: !before,
          earlier: cells.map(({ column }) => ({
            column: columns[column]!.name,
            text: before!.texts[column]!,
          })),
        }));
    },
  ),
};
