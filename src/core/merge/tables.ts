// Decides which tables of the three snapshots are the same table, and merges each, a parent before its children.
import { isSameState } from '../project/source';
import { problem, type Problem } from '../base/problems';
import { matchTables } from '../diff/match';
import { Pairing } from '../row-matching/pairing';
import { compareHeads } from '../diff/heads';
import { diffTable } from '../project/changed-rows';
import { earlierRows, placesIn } from '../project/earlier-rows';
import type { Snapshot, TableHead } from '../project/snapshot';
import { withoutParent } from '../tables/family';
import { idAndNameAllocator, alignCollection, type Snapshots } from './collections';
import {
  differsFromBase,
  isSameData,
  mapSides,
  type ConflictResolver,
  type EditedSide,
  type Side,
  type Triple,
} from './conflicts';
import { keptUnderParent } from './family';
import { mergeHeads, type IsWritten, type MergedHead } from './heads';
import type { MergedSource } from './sources';
import type { Matcher } from './align-lists';

export interface MergeOptions {
  base: Snapshot;
  theirs: Snapshot;
  resolver: ConflictResolver;
  /**
   * Set when merging files that were just read: the ids of their sources, and whose bytes are kept. Row and column
   * ids then mean nothing across the sides, except that a base which was read from my own bytes has my ids.
   */
  read?: { sources: number[]; file: EditedSide };
}

/** New tables of mine and theirs are paired by name only, because each side gave out its own new ids. */
const tableMatcher: Matcher<TableHead> = (before, after, [from]) =>
  from === 'base'
    ? matchTables(before, after)
    : new Pairing(before, after).by(({ name }) => name.normalize());

/** Whether a name, a key or a row's position may have changed. It is quick, as it reads only pages that differ. */
function mayHaveRenamed({ objects }: Snapshot, old: TableHead, now: TableHead): boolean {
  const namesOf = ({ name, columns }: TableHead) => [name, ...columns.map((column) => column.name)];
  if (!isSameData(namesOf(old), namesOf(now))) return true;
  const { cells, reordered } = diffTable(objects, old, now);
  return reordered || now.key.some((column) => cells.has(column));
}

export function mergeTables(
  snapshots: Snapshots,
  sources: MergedSource[],
  { resolver, read }: MergeOptions,
  warnings: Problem[],
): MergedHead[] {
  const allocator = idAndNameAllocator(snapshots, 'tables', warnings);
  const isWritten: IsWritten = (side, source, cell) =>
    sources.some(({ from, written }) => from[side]?.id === source && written(side).has(cell));
  const sourcesBy = mapSides(
    snapshots,
    (_, side) => new Map(sources.map((one) => [one.from[side]?.id, one])),
  );
  const linkedTo = (heads: Triple<TableHead>, side: Side) =>
    heads[side]?.source && sourcesBy[side]!.get(heads[side].source.source);
  /** A table's link to a source is valid only for the exact bytes from which it was made. */
  const sourceOf = (heads: Triple<TableHead>, side: Side) => {
    const linked = linkedTo(heads, side);
    return linked && isSameState(linked.from[side], linked.source) ? linked.source : undefined;
  };
  const fileOf = (heads: Triple<TableHead>) =>
    sourceOf(heads, 'mine') || !sourceOf(heads, 'theirs') ? 'mine' : 'theirs';
  const isUntouched = (heads: Triple<TableHead>) =>
    heads.mine && fileOf(heads) === 'mine' && !differsFromBase(heads, 'theirs');
  const keepsMine = (heads: Triple<TableHead>) =>
    !heads.theirs || isUntouched(heads) || (fileOf(heads) === 'mine' && isSameData(heads.mine, heads.theirs));
  // Even if they left a table alone, something new of theirs may use a name that I have changed.
  const isRenamed = (heads: Triple<TableHead>) =>
    !read &&
    isUntouched(heads) &&
    heads.base &&
    heads.theirs &&
    mayHaveRenamed(snapshots.mine, heads.base, heads.mine!);

  const kept = alignCollection(snapshots, 'tables', tableMatcher).filter((heads) => {
    const isEdited = (side: Side) =>
      differsFromBase(heads, side) &&
      compareHeads([snapshots.base, snapshots[side]], heads.base, heads[side]).state !== 'same';
    const describe = () => ({
      subject: 'table' as const,
      name: (heads.mine ?? heads.theirs)!.name,
      ...mapSides(heads, ({ name }) => [name]),
    });
    return resolver.keeps(heads, isEdited, describe);
  });
  const ids = new Map(kept.map((heads) => [heads, allocator.id(heads.mine)]));
  const byId = mapSides(snapshots, (_, side) => new Map(kept.map((heads) => [heads[side]?.id, heads])));
  const parentOf = (heads: Triple<TableHead>) => {
    const side = heads.mine ? 'mine' : 'theirs';
    return heads[side]!.parent && byId[side]!.get(heads[side]!.parent.table);
  };
  const rootOf = (heads: Triple<TableHead>): Triple<TableHead> =>
    parentOf(heads) ? rootOf(parentOf(heads)!) : heads;
  // A change anywhere in a family may move rows everywhere else in it, so its tables are merged all or none.
  const families = new Set(kept.filter(parentOf).map(rootOf));
  const changedFamilies = new Set(
    kept
      .filter((heads) => families.has(rootOf(heads)) && (!keepsMine(heads) || isRenamed(heads)))
      .map(rootOf),
  );

  const results = new Map<Triple<TableHead>, MergedHead>();
  function mergeOnce(heads: Triple<TableHead>): MergedHead {
    const { mine, theirs } = heads;
    const parent = parentOf(heads) && resultOf(parentOf(heads)!).rows;
    const files = linkedTo(heads, 'mine')?.from;
    const hasMyIds = files !== undefined && isSameState(files.base, files.mine);
    const merge = () =>
      mergeHeads(snapshots, heads, resolver, {
        file: fileOf(heads),
        relation: read ? 'unrelated' : 'related',
        myRelation: !read || hasMyIds ? 'related' : 'unrelated',
        isWritten,
        parent,
      });
    if (!theirs) return parent ? keptUnderParent(snapshots, mine!, parent) : { head: mine! };
    if (!keepsMine(heads) || changedFamilies.has(rootOf(heads))) return merge();
    return { head: mine!, renames: isRenamed(heads) ? merge().renames : undefined };
  }
  const resultOf = (heads: Triple<TableHead>) =>
    results.get(heads) ?? results.set(heads, mergeOnce(heads)).get(heads)!;

  return kept.map((heads) => {
    const { mine, theirs } = heads;
    const { rows, ...merged } = resultOf(heads);
    const [link, parent] = [(mine ?? theirs)!.parent, parentOf(heads)];
    const source = sourceOf(heads, fileOf(heads));
    if (mine?.source && !source) warnings.push(problem('leftBehind', { name: mine.name }));
    const head: TableHead = {
      ...(link && !parent ? withoutParent(merged.head) : merged.head),
      ...(parent && { parent: { ...link!, table: ids.get(parent)! } }),
      id: ids.get(heads)!,
      name: allocator.name(merged.head.name),
      source: source && { ...merged.head.source!, source: source.id },
    };
    // The records that had a child table's field may be just those that the file has lost.
    if (mine?.source && !source && rows && parent)
      head.earlier = earlierRows(head, rows.table.rows, placesIn(snapshots.mine, mine));
    const renames = mapSides(heads, ({ id, name }, side) => {
      const { columns = [], keys = [], destinations } = (mine && merged.renames?.[side]) ?? {};
      return { id, from: name, to: head.name, columns, keys, destinations };
    });
    return { ...merged, head, renames };
  });
}
