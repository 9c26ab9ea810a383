// A table's rows are stored as pages, and its pages as groups, so an edit rewrites only a few kilobytes.
// Pages end at fixed row ids rather than at a size: equal rows then have equal hashes, whatever their history.
import type { Row } from '../tables/table';
import type { Hash, Objects } from './objects';

const PAGE_IDS = 64;
const GROUP_IDS = PAGE_IDS * 32;

/** Points to a page of rows or a group of pages. Its count and ids let a search skip it without reading it. */
export interface Span {
  hash: Hash;
  count: number;
  minId: number;
  maxId: number;
  lastId: number;
}

/** A row as it is stored: its id, or its id with its tags where it has any, and then its cells. */
type StoredRow = [id: number | [id: number, tags: Row['tags']], ...cells: string[]];

function splitAfter<T>(items: readonly T[], isLast: (item: T) => boolean): T[][] {
  const parts: T[][] = [];
  let start = 0;
  items.forEach((item, index) => {
    if (!isLast(item) && index < items.length - 1) return;
    parts.push(items.slice(start, index + 1));
    start = index + 1;
  });
  return parts;
}

function storedRow({ id, cells, tags }: Row): StoredRow {
  const end = cells.findLastIndex((cell) => cell !== '') + 1;
  return [tags ? [id, tags] : id, ...(end === cells.length ? cells : cells.slice(0, end))];
}

function putPage(objects: Objects, rows: Row[]): Span {
  return {
    hash: objects.put(rows.map(storedRow)),
    count: rows.length,
    minId: rows.reduce((min, { id }) => Math.min(min, id), Infinity),
    maxId: rows.reduce((max, { id }) => Math.max(max, id), 0),
    lastId: rows.at(-1)!.id,
  };
}

function putGroup(objects: Objects, pages: Span[]): Span {
  return {
    hash: objects.put(pages),
    count: countRows(pages),
    minId: pages.reduce((min, { minId }) => Math.min(min, minId), Infinity),
    maxId: maxRowId(pages),
    lastId: pages.at(-1)!.lastId,
  };
}

const paginate = (objects: Objects, rows: Row[]) =>
  splitAfter(rows, ({ id }) => id % PAGE_IDS === 0).map((page) => putPage(objects, page));

const group = (objects: Objects, pages: Span[]) =>
  splitAfter(pages, ({ lastId }) => lastId % GROUP_IDS === 0).map((spans) => putGroup(objects, spans));

const idOf = ([head]: StoredRow) => (typeof head === 'number' ? head : head[0]);

function loadRow(stored: StoredRow): Row {
  const [head, cells] = [stored[0], stored.slice(1) as string[]];
  return typeof head === 'number' ? { id: head, cells } : { id: head[0], cells, tags: head[1] };
}

/** Returns copies of a page's rows, which the caller may change. */
export const rowsOf = (objects: Objects, page: Span): Row[] =>
  objects.get<StoredRow[]>(page.hash).map(loadRow);

export const pagesOf = (objects: Objects, groups: Span[]): Span[] =>
  groups.flatMap(({ hash }) => objects.get<Span[]>(hash));

export const countRows = (spans: Span[]): number => spans.reduce((sum, { count }) => sum + count, 0);

export const maxRowId = (spans: Span[]): number => spans.reduce((max, { maxId }) => Math.max(max, maxId), 0);

export const storeRows = (objects: Objects, rows: Row[]): Span[] => group(objects, paginate(objects, rows));

/** Finds the spans, `from` up to `to`, that hold the rows `start` up to `end`. `offset` rows come before them. */
function covering(spans: Span[], start: number, end: number) {
  let from = 0;
  let offset = 0;
  while (from < spans.length && offset + spans[from]!.count <= start) offset += spans[from++]!.count;
  let to = from;
  for (let reached = offset; to < spans.length && reached < end;) reached += spans[to++]!.count;
  return { from, to, offset };
}

export function readRows(objects: Objects, groups: Span[], start = 0, end = Infinity): Row[] {
  const outer = covering(groups, start, end);
  const pages = pagesOf(objects, groups.slice(outer.from, outer.to));
  const inner = covering(pages, start - outer.offset, end - outer.offset);
  const skipped = outer.offset + inner.offset;
  return pages
    .slice(inner.from, inner.to)
    .flatMap((page) => rowsOf(objects, page))
    .slice(start - skipped, end - skipped);
}

/** Returns a test of whether a span may hold any of `ids`, which needs only the span's lowest and highest id. */
function mayHoldAny(ids: ReadonlySet<number>) {
  const sorted = Float64Array.from(ids).sort();
  return ({ minId, maxId }: Span) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sorted[middle]! < minId) low = middle + 1;
      else high = middle;
    }
    return low < sorted.length && sorted[low]! <= maxId;
  };
}

export interface PlacedRow {
  row: Row;
  index: number;
}

/** Finds the rows with these ids, in the table's order. Ids that the table lacks are skipped. */
export function findRows(objects: Objects, groups: Span[], ids: ReadonlySet<number>): PlacedRow[] {
  const mayHold = mayHoldAny(ids);
  const found: PlacedRow[] = [];
  let offset = 0;
  for (const span of groups) {
    for (const page of mayHold(span) ? pagesOf(objects, [span]) : [span]) {
      (mayHold(page) ? objects.get<StoredRow[]>(page.hash) : []).forEach((stored, at) => {
        if (ids.has(idOf(stored))) found.push({ row: loadRow(stored), index: offset + at });
      });
      offset += page.count;
    }
  }
  return found;
}

export const locateRow = (objects: Objects, groups: Span[], id: number): PlacedRow | null =>
  findRows(objects, groups, new Set([id]))[0] ?? null;

/** Lets `change` write into a copy of each row with one of `ids`. */
export function changeRows(
  objects: Objects,
  groups: Span[],
  ids: Set<number>,
  change: (row: Row) => void,
): Span[] {
  const mayHold = mayHoldAny(ids);
  const changePage = (page: Span) => {
    const rows = mayHold(page) ? rowsOf(objects, page) : [];
    const changed = rows.filter(({ id }) => ids.has(id));
    changed.forEach(change);
    return changed.length > 0 ? putPage(objects, rows) : page;
  };
  return groups.map((span) =>
    mayHold(span) ? putGroup(objects, pagesOf(objects, [span]).map(changePage)) : span,
  );
}

export function spliceRows(
  objects: Objects,
  groups: Span[],
  start: number,
  count: number,
  added: Row[],
): Span[] {
  const pages = pagesOf(objects, groups);
  // One more row is taken on each side, so that the rewritten rows start and end on the boundaries of pages.
  const { from, to, offset } = covering(pages, Math.max(0, start - 1), start + count + 1);
  const rows = pages.slice(from, to).flatMap((page) => rowsOf(objects, page));
  const spliced = rows.slice(0, start - offset).concat(added, rows.slice(start - offset + count));
  return group(objects, pages.slice(0, from).concat(paginate(objects, spliced), pages.slice(to)));
}
