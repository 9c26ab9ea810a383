// Decides which row of an earlier table is which row of a later one. Diffs, merges, imports and a cell's history all
// call `matchRows`. Row ids alone cannot decide it: a file has none, and two copies of a project give out the same ids
// for different rows.
//
// 1. Rows are paired by key or id where nothing speaks against that. For most tables, that is all.
// 2. Each column is weighed (`evidence.ts`). Sharing a rare value, such as a name, says much. Sharing a common value
//    says little, and a column that was rewritten from top to bottom says nothing.
// 3. Each remaining row gets a few candidates (`candidates.ts`), and each candidate a probability from its cells and
//    its position (`link-chances.ts`). `find-links.ts` repeats steps 2 and 3, as better links give better weights.
// 4. A link that is at least 98% likely, and whose rows look alike, becomes a pair. The other rows get a best guess,
//    and are reported as doubts, which a merge asks the user about. `row-tracer.ts` runs these four steps.
//
// The results of a workbook's formulas are left out of all this, even where they are the key (`typed-cells.ts`).
import { isPlaceColumn } from '../tables/family';
import type { Row } from '../tables/table';
import {
  isRekeyed,
  rowComparer,
  similarityIn,
  type ColumnPair,
  type Relation,
  type SharedColumns,
} from './compare';
import { Pairing } from './pairing';
import { findRecounts, type Recount } from './recounted-rows';
import { pairRenumbered } from './renumbered-rows';
import { findReusedSlots } from './reused-slots';
import { MAX_CANDIDATES, RowTracer, type RowMatch } from './row-tracer';
import { pairShiftedRows } from './shifted-rows';
import { holdsResults, tellsRowsApart, typedColumns, withBlankResults } from './typed-cells';

const FEW_COLUMNS = 2;

export interface MatchOptions {
  relation: Relation;
  /**
   * - `keysMayChange` follows a record whose key was edited or renumbered, and reports doubts. Merges use it.
   * - `keysDecide` takes each key at its word, unless ids or cells show that it was renumbered. It weighs only rows whose key is
   *   blank or repeated. Diffs use it.
   * - `exact` pairs only rows with equal keys or equal cells. It weighs nothing, so it is always quick.
   */
  mode: 'keysMayChange' | 'keysDecide' | 'exact';
}

export function matchRows(
  before: readonly Row[],
  after: readonly Row[],
  shared: SharedColumns,
  options: MatchOptions,
): RowMatch {
  if (!before.some(holdsResults) && !after.some(holdsResults))
    return matchByCells(before, after, shared, options);
  const typed = typedColumns(before, after, shared);
  const isWeighed = options.mode !== 'exact' && typed.key.length === 0;
  // Where a file's rows have come or gone, and next to nothing in them is typed, only their results can hint at where.
  const needsResults =
    isWeighed &&
    options.relation === 'unrelated' &&
    before.length !== after.length &&
    !tellsRowsApart(before, typed);
  const { pairing: found, doubts } = needsResults
    ? matchByCells(before, after, { ...shared, key: [] }, options)
    : matchByCells(withBlankResults(before), withBlankResults(after), typed, options);
  const pairing = new Pairing(before, after);
  found.origins.forEach((from, to) => from >= 0 && pairing.pair(from, to));
  if (!isWeighed || options.relation === 'related' || typed.columns.length > FEW_COLUMNS)
    return { pairing, doubts };
  // So few cells are easily all edited, so a row that was rewritten in its place is taken for the same row.
  pairing.byNeighbours(() => true);
  if (options.mode === 'keysMayChange')
    pairing.origins.forEach((from, to) => {
      if (from !== found.origins[to]) doubts.set(from, [...new Set([to, ...(doubts.get(from) ?? [])])]);
    });
  return { pairing, doubts };
}

/** Pairs the rows of a run as its recount does. A row that was edited too is left in doubt. */
function overrule({ pairing, doubts }: RowMatch, { pairing: run, unsure, candidates }: Recount): void {
  const own = new Set(run.before);
  for (const to of run.after) if (own.has(pairing.origins[to]!)) pairing.unpair(to);
  for (const [from, to] of run.pairs) {
    if (pairing.isTaken(from)) pairing.unpair(pairing.origins.indexOf(from));
    pairing.unpair(to);
    pairing.pair(from, to);
    doubts.delete(from);
  }
  const [guesses, places] = [new Map(run.pairs), new Map(candidates.map((to, nth) => [to, nth]))];
  for (const from of candidates.length > 0 ? unsure : []) {
    const guess = guesses.get(from) ?? candidates[0]!;
    const first = Math.max(0, places.get(guess)! - MAX_CANDIDATES / 2);
    doubts.set(from, [...new Set([guess, ...candidates.slice(first, first + MAX_CANDIDATES)])]);
  }
}

/** Leaves each row with its number, but in doubt wherever the recount would pair it otherwise. */
function doubtShift({ pairing, doubts }: RowMatch, { pairing: run }: Recount): void {
  const shifted = new Map(run.pairs);
  for (const to of run.after) {
    const from = pairing.origins[to]!;
    if (from < 0 || shifted.get(from) === to || doubts.has(from)) continue;
    doubts.set(from, shifted.has(from) ? [to, shifted.get(from)!] : [to]);
  }
}

function matchByCells(
  before: readonly Row[],
  after: readonly Row[],
  shared: SharedColumns,
  { relation, mode }: MatchOptions,
): RowMatch {
  if (shared.columns.some(([, column]) => isPlaceColumn(column)))
    return matchSiblings(before, after, shared, { relation, mode });
  if (mode === 'keysMayChange') {
    const match = new RowTracer(before, after, shared, relation).trace();
    // The tracer knows a running number only where it is the whole key.
    if (relation === 'unrelated' && shared.key.length > 1)
      for (const recount of findRecounts(before, after, shared))
        (recount.keepsLength ? doubtShift : overrule)(match, recount);
    for (const { from, to } of findReusedSlots(match.pairing, shared))
      if (!match.doubts.has(from)) match.doubts.set(from, [to]);
    return match;
  }
  const { keyOf, plainKeyOf, contentOf, isSame, others } = rowComparer(shared);
  const pairing = new Pairing(before, after);
  const byId = (accept: typeof isSame) => relation === 'related' && pairing.by(({ id }) => id, { accept });
  // Untouched rows are paired first, so that a diff may skip the pages that both sides share and get the same result.
  byId(isSame);
  if (relation === 'related') pairRenumbered(pairing, shared);
  else if (mode === 'keysDecide')
    for (const recount of findRecounts(before, after, shared).filter(({ keepsLength }) => !keepsLength))
      for (const [from, to] of recount.pairing.pairs) pairing.pair(from, to);
  pairing.by(keyOf, { onlyUnique: true });
  if (mode === 'exact') pairing.by(contentOf);
  else traceUnkeyed(pairing, shared, relation);
  pairing.by(plainKeyOf);
  byId((old, now) => isRekeyed(old, now, others));
  return { pairing, doubts: new Map() };
}

/** Matches a child table's rows parent by parent. A position is no evidence, as one new row changes all below it. */
function matchSiblings(
  before: readonly Row[],
  after: readonly Row[],
  { columns, key }: SharedColumns,
  options: MatchOptions,
): RowMatch {
  const isValue = (pair: ColumnPair) => !pair.some(isPlaceColumn);
  const shared = { columns: columns.filter(isValue), key: key.filter(isValue) };
  const { isSame, keyOf } = rowComparer(shared);
  const { contentOf: parentOf } = rowComparer({
    columns: columns.filter(([, { role }]) => role === 'ancestor'),
    key: [],
  });
  const earlierByParent = Map.groupBy(before.keys(), (at) => parentOf(before[at]!, 'before'));
  const match: RowMatch = { pairing: new Pairing(before, after), doubts: new Map() };
  for (const [parent, later] of Map.groupBy(after.keys(), (at) => parentOf(after[at]!, 'after'))) {
    const earlier = earlierByParent.get(parent) ?? [];
    const [oldRows, rows] = [earlier.map((at) => before[at]!), later.map((at) => after[at]!)];
    if (oldRows.length === rows.length && rows.every((row, at) => isSame(oldRows[at]!, row))) {
      later.forEach((to, at) => match.pairing.pair(earlier[at]!, to));
      continue;
    }
    const pairing = pairShiftedRows(oldRows, rows, shared);
    const [oldLeft, left] = [pairing.unpaired('before'), pairing.unpaired('after')];
    const rest = matchByCells(
      oldLeft.map((at) => oldRows[at]!),
      left.map((at) => rows[at]!),
      shared,
      options,
    );
    // Taken out of their list, a deleted row and a new one elsewhere would pass for one row that was rewritten.
    const isWhole = left.length === rows.length;
    const similarity = similarityIn(shared.columns);
    rest.pairing.origins.forEach((from, nth) => {
      const [old, to] = [oldLeft[from], left[nth]!];
      if (old === undefined) return;
      if (isWhole || similarity(oldRows[old]!, rows[to]!) > 0) pairing.pair(old, to);
      else rest.doubts.set(from, rest.doubts.get(from) ?? [nth]);
    });
    // A short list gives too little evidence to weigh, so a row that was rewritten in its place stays the same row.
    if (options.mode === 'keysDecide')
      pairing.byNeighbours((old, now) => !keyOf(old, 'before') && !keyOf(now, 'after'));
    pairing.origins.forEach((from, to) => from >= 0 && match.pairing.pair(earlier[from]!, later[to]!));
    for (const [from, candidates] of rest.doubts)
      match.doubts.set(
        earlier[oldLeft[from]!]!,
        candidates.map((to) => later[left[to]!]!),
      );
  }
  return match;
}

/** Pairs the rows whose key is blank or repeated. It never pairs two rows with different keys. */
function traceUnkeyed(pairing: Pairing<Row>, shared: SharedColumns, relation: Relation): void {
  const { before, after } = pairing;
  const { keyOf } = rowComparer(shared);
  let [earlier, later] = [pairing.unpaired('before'), pairing.unpaired('after')];
  // Rows that are left with a key of their own are new or deleted, so there is nothing to weigh.
  const keysLeft = new Set(earlier.map((at) => keyOf(before[at]!, 'before')));
  if (!later.some((at) => keysLeft.has(keyOf(after[at]!, 'after')))) return;
  // Paired rows help to place the others. Between related tables they are left out, as a diff may have skipped some.
  if (relation === 'unrelated') [earlier, later] = [[...before.keys()], [...after.keys()]];
  const { pairing: traced, doubts } = new RowTracer(
    earlier.map((at) => before[at]!),
    later.map((at) => after[at]!),
    { ...shared, key: [] },
    relation,
  ).trace();
  const similarity = similarityIn(shared.columns);
  traced.origins.forEach((origin, nth) => {
    const [from, to] = [earlier[origin], later[nth]!];
    if (from === undefined || pairing.isTaken(from) || pairing.origins[to]! >= 0) return;
    const [old, now] = [before[from]!, after[to]!];
    const isPlausible =
      !doubts.has(origin) || similarity(old, now) > 0 || (relation === 'related' && old.id === now.id);
    if (isPlausible && keyOf(old, 'before') === keyOf(now, 'after')) pairing.pair(from, to);
  });
}
