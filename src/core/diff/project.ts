// Compares two snapshots: their tables, settings and timelines.
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import { unlessRefused } from '../base/problems';
import { mayHaveNewPaths } from '../project/changed-rows';
import type { Objects } from '../project/objects';
import { pagesOf, readRows, rowsOf, type Span } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { isInFamily } from '../row-matching/match-family';
import { ancestorsOf } from '../tables/family';
import { readTimeline } from '../timelines/view/read';
import { isTimeline, type Timeline } from '../timelines/view/timeline';
import { typedFirst, type Changes, type RowChange, type TableChanges } from './changes';
import { settingFacts } from './facts';
import { formulaFactsBetween, withFacts } from './formula-facts';
import { matchSettings, matchTables } from './match';
import { listPairs } from '../row-matching/pairing';
import { compareTables, type Excerpt } from './table';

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

function excerpt(objects: Objects, head: TableHead, pages: Span[], skipped: ReadonlySet<string>): Excerpt {
  const table: Required<Pick<Excerpt, 'rows' | 'places'>> = { rows: [], places: [] };
  let [index, stretch] = [0, 0];
  for (const page of pages) {
    if (skipped.has(page.hash)) stretch++;
    else
      rowsOf(objects, page).forEach((row, at) => {
        table.rows.push(row);
        table.places.push({ index: index + at, stretch });
      });
    index += page.count;
  }
  return { ...head, ...table };
}

/** Reads both tables, but skips the pages that they share, if those are in the same order under the same columns. */
function excerpts(objects: Objects, before: TableHead, after: TableHead) {
  const [oldPages, pages] = [pagesOf(objects, before.groups), pagesOf(objects, after.groups)];
  const sharedBy = (own: Span[], other: Span[]) => {
    const hashes = new Set(other.map(({ hash }) => hash));
    return own.flatMap(({ hash }) => (hashes.has(hash) ? hash : []));
  };
  const shared = sharedBy(pages, oldPages);
  const header = ({ columns }: TableHead) => JSON.stringify(columns.map(({ id, name }) => [id, name]));
  const canSkip = header(before) === header(after) && shared.join() === sharedBy(oldPages, pages).join();
  const skipped = new Set(canSkip ? shared : []);
  return {
    old: excerpt(objects, before, oldPages, skipped),
    now: excerpt(objects, after, pages, skipped),
    leastSkipped: pages.reduce(
      (min, { hash, count }) => (skipped.has(hash) ? Math.min(min, count) : min),
      Infinity,
    ),
  };
}

/** Whether the rows of a table and of its ancestors still have the paths that they had. */
function hasSamePaths(snapshots: [Snapshot, Snapshot], before: TableHead, after: TableHead): boolean {
  const [old, now] = [before, after].map((head, side) => [...ancestorsOf(snapshots[side]!, head), head]);
  return now!.every((head, depth) => !mayHaveNewPaths(snapshots[1], old![depth], head));
}

export function compareHeads(
  snapshots: [Snapshot, Snapshot],
  before?: TableHead,
  after?: TableHead,
  unchanged = false,
): TableChanges {
  const { objects } = snapshots[1];
  const isShifted =
    before && after && isInFamily(snapshots[1], after) && !hasSamePaths(snapshots, before, after);
  if (before && after && !unchanged && !isShifted) {
    const { old, now, leastSkipped } = excerpts(objects, before, after);
    const changes = compareTables(old, now, { relation: 'related', sets: snapshots });
    // If more rows moved than a skipped page holds, it may be that page which moved, so the whole table is compared.
    if (changes.counts.moved <= leastSkipped) return changes;
  }
  const whole = (head?: TableHead) => head && { ...head, rows: readRows(objects, head.groups) };
  return compareTables(whole(before), whole(after), {
    relation: 'related',
    unchanged,
    sets: snapshots,
    byFamily: isShifted,
  });
}

/** The tables that are named in `others` are included even if they are the same. */
export const tablesThatDiffer = (before: Snapshot, after: Snapshot, others?: ReadonlyMap<string, unknown>) =>
  listPairs(matchTables(before.all('tables'), after.all('tables'))).filter(
    ([old, now]) =>
      (now && others?.has(now.name)) ||
      (old !== now && JSON.stringify({ ...old, source: null }) !== JSON.stringify({ ...now, source: null })),
  );

function timelineChanges(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
): Changes['timelines'] {
  const [old, now] = [before, after].map((snapshot) =>
    snapshot.all('scenarios').filter((scenario) => isTimeline(models, scenario)),
  );
  return matchSettings(old!, now!).pairs.flatMap(([earlier, later]) => {
    // A timeline that cannot be drawn is left out. The changes to its tables are still listed.
    const sides = unlessRefused(() => ({
      before: readTimeline(before, models, earlier.name),
      after: readTimeline(after, models, later.name),
    }));
    const drawn = ({ durationSec, phases, triggers }: Timeline) =>
      JSON.stringify([durationSec, phases, triggers]);
    return sides && drawn(sides.before) !== drawn(sides.after) ? sides : [];
  });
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
        timelines: timelineChanges(before, after, models),
      }
    : { tables, settings: [], timelines: [] };
}
