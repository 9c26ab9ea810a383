// Finds the tables that differ between two snapshots, and compares one of them.
import { mayHaveNewPaths } from '../project/changed-rows';
import type { Objects } from '../project/objects';
import { pagesOf, readRows, rowsOf, type Span } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { isInFamily } from '../row-matching/match-family';
import { listPairs } from '../row-matching/pairing';
import { ancestorsOf } from '../tables/family';
import type { TableChanges } from './changes';
import { matchTables } from './match';
import { compareTables, type Excerpt } from './table';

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
