import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import { UserError } from '../base/problems';
import type { Objects } from '../project/objects';
import { pagesOf, readRows, rowsOf, type Span } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { readTimeline } from '../timelines/read';
import { isTimeline } from '../timelines/timeline';
import type { Changes, TableChanges } from './changes';
import { settingFacts } from './facts';
import { matchSettings, matchTables } from './match';
import { interleave, type Pairing } from './pairing';
import { compareTables, type Excerpt } from './table';

export const diffViewSchema = z.object({
  /** Only the table of this name. */
  table: z.string().optional(),
  unchanged: z.boolean().optional(),
  /** At most this many rows of each table: the first, or with `spaced`, from all over it. */
  limit: z.int().min(0).optional(),
  spaced: z.boolean().optional(),
});
export type DiffView = z.infer<typeof diffViewSchema>;

export function cutToView(changes: TableChanges, { limit = Infinity, spaced }: DiffView): TableChanges {
  const stride = spaced ? Math.ceil(changes.rows.length / limit) : 1;
  return { ...changes, rows: changes.rows.filter((_, at) => at % stride === 0 && at / stride < limit) };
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

/** Pages that both sides have, in one order and under the same columns, are not read. */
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

export function compareHeads(
  objects: Objects,
  before?: TableHead,
  after?: TableHead,
  unchanged = false,
): TableChanges {
  if (before && after && !unchanged) {
    const { old, now, leastSkipped } = excerpts(objects, before, after);
    const changes = compareTables(old, now, { kinship: 'related' });
    // With more moves than a skipped page has rows, it may be that page which has moved.
    if (changes.counts.moved <= leastSkipped) return changes;
  }
  const whole = (head?: TableHead) => head && { ...head, rows: readRows(objects, head.groups) };
  return compareTables(whole(before), whole(after), { kinship: 'related', unchanged });
}

/** Every table of either side with its counterpart, if it has one. */
export const lineUp = <T>(pairing: Pairing<T>): [before: T | undefined, after: T | undefined][] =>
  interleave(pairing, new Set()).map(([from, to]) => [pairing.before[from], pairing.after[to]]);

export const tablesThatDiffer = (before: Snapshot, after: Snapshot) =>
  lineUp(matchTables(before.all('tables'), after.all('tables'))).filter(
    ([old, now]) =>
      old !== now && JSON.stringify({ ...old, source: null }) !== JSON.stringify({ ...now, source: null }),
  );

function timelineChanges(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
): Changes['timelines'] {
  const [old, now] = [before, after].map((snapshot) => snapshot.all('scenarios').filter(isTimeline));
  return matchSettings(old!, now!).pairs.flatMap(([earlier, later]) => {
    try {
      const sides = {
        before: readTimeline(before, models, earlier.name),
        after: readTimeline(after, models, later.name),
      };
      const drawn = Object.values(sides).map(({ durationSec, phases, triggers }) =>
        JSON.stringify([durationSec, phases, triggers]),
      );
      return drawn[0] === drawn[1] ? [] : sides;
    } catch (error) {
      // One that cannot be drawn still has its tables' diffs.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
}

export function compareSnapshots(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
  view: DiffView = {},
): Changes {
  const tables = tablesThatDiffer(before, after)
    .filter(([old, now]) => view.table === undefined || (now ?? old)!.name === view.table)
    .map(([old, now]) => cutToView(compareHeads(after.objects, old, now, view.unchanged), view))
    .filter(({ state }) => state !== 'same');
  return view.table === undefined
    ? {
        tables,
        settings: settingFacts(before, after, models),
        timelines: timelineChanges(before, after, models),
      }
    : { tables, settings: [], timelines: [] };
}
