// Keeps a stored name such as `Waves[#3]` on its row when rows come, go or move, or a table gets another key.
import type { ModelInfo } from '../../sdk';
import { matchTables } from '../diff/match';
import { compareHeads } from '../diff/heads';
import { changedTables, diffTable, mayHaveNewPaths } from '../project/changed-rows';
import { Draft } from '../project/draft';
import type { Collection, Snapshot, TableHead } from '../project/snapshot';
import { DELETED_ROW, formatRowName, type RowName } from '../tables/address';
import { keyNamesOf, keyOf, type Table } from '../tables/table';
import { namedRowsIn, renameRows, ROW_NAMERS, type NamedRow } from '../usages/row-names';
import { followWaves, renumberNamedWaves, type RowCrossing } from './follow-waves';

/** For each row of an earlier table: its index in the later one, unless it is gone. */
export type Destinations = (number | undefined)[];

function destinationsById(before: Table, after: Table): Destinations {
  const indexes = new Map(after.rows.map(({ id }, index) => [id, index]));
  return before.rows.map(({ id }) => indexes.get(id));
}

/** Two variants may have given one id to different rows, so here rows are paired by content, as in a diff. */
function destinationsByContent(
  snapshots: [Snapshot, Snapshot],
  before: TableHead,
  after: TableHead,
): Destinations {
  const destinations: Destinations = [];
  for (const row of compareHeads(snapshots, before, after, true).rows)
    if (row.before) destinations[row.before.index] = row.after?.index;
  return destinations;
}

/** Maps each key that only one row has to the index of that row. */
function indexKeys(table: Table): Map<string, number> {
  const rows = Map.groupBy(table.rows.keys(), (index) =>
    formatRowName({ key: keyOf(table, table.rows[index]!) }),
  );
  return new Map(
    [...rows].flatMap(([name, [index, other]]) => (other === undefined ? [[name, index!]] : [])),
  );
}

function renamer(before: Table, after: Table, destinations: Destinations): (row: RowName) => RowName {
  let keys: Map<string, number>[] | undefined;
  return (row) => {
    if ('position' in row) {
      if (!before.rows[row.position - 1]) return row;
      const index = destinations[row.position - 1];
      return index === undefined ? DELETED_ROW : index + 1 === row.position ? row : { position: index + 1 };
    }
    const [old, now] = (keys ??= [before, after].map(indexKeys));
    const name = formatRowName(row);
    if (!old!.has(name)) return row;
    const index = destinations[old!.get(name)!];
    // A deleted row's key is kept, so that it names the row again if that is restored, unless another row has taken it.
    if (index === undefined) return now!.has(name) ? DELETED_ROW : row;
    const key = keyOf(after, after.rows[index]!);
    const newName = formatRowName({ key });
    if (newName === name) return row;
    return key.some(Boolean) && now!.has(newName) ? { key } : { position: index + 1 };
  };
}

/** Makes each table's renamer only when something names one of its rows, because that reads the whole table. */
function perTable(make: (head: TableHead) => ((row: RowName) => RowName) | undefined) {
  const made = new Map<number, ReturnType<typeof make>>();
  return ({ head, row }: NamedRow): RowName => {
    if (!made.has(head.id)) made.set(head.id, make(head));
    return made.get(head.id)?.(row) ?? row;
  };
}

/**
 * Updates stored row names such as `#3` after the draft has added, deleted or moved rows. A name that the draft itself
 * wrote is already right. With `byContent`, rows are matched by content and not by id.
 */
export function followRows(draft: Draft, models: readonly ModelInfo[], { byContent = false } = {}): void {
  const [before, after] = [draft.rowsNamedIn, draft.snapshot];
  const destinationsOf = ({ id }: TableHead) => {
    if (!after.byId('tables', id)) return undefined;
    return byContent
      ? destinationsByContent([before, after], before.head(id), after.head(id))
      : destinationsById(before.table(id), after.table(id));
  };
  if (ROW_NAMERS.some((collection) => before.root[collection])) {
    followRowNames(draft, { before, after, models, destinationsOf }, byContent);
    followWaves(draft, { before, after, models, destinationsOf });
  }
  draft.rowsNamedIn = draft.snapshot;
}

function followRowNames(
  draft: Draft,
  { before, after, models, destinationsOf }: RowCrossing,
  byContent: boolean,
): void {
  const isRekeyed = new Map<number, boolean>();
  for (const [old, head] of changedTables(before, after)) {
    // A child row's key holds its parent's name and often its position, which change without anybody typing them.
    const hasNewKey =
      old?.key.join() !== head.key.join() || (head.parent && mayHaveNewPaths(after, old, head));
    if (old && (hasNewKey || byContent || diffTable(after.objects, old, head).reordered))
      isRekeyed.set(head.id, Boolean(hasNewKey));
  }
  if (isRekeyed.size === 0) return;

  const describe = ({ slot, head, row }: NamedRow) => `${slot} ${head.id} ${formatRowName(row)}`;
  const mayBeStale = ({ head, row }: NamedRow) =>
    'position' in row ? isRekeyed.has(head.id) : isRekeyed.get(head.id);
  const earlier = new Set(namedRowsIn(before, models).filter(mayBeStale).map(describe));
  if (earlier.size === 0) return;
  const rename = perTable((head) =>
    renamer(before.table(head.id), after.table(head.id), destinationsOf(head)!),
  );
  renameRows(draft, models, (named) => (earlier.has(describe(named)) ? rename(named) : named.row), before);
}

interface Crossing {
  /** Where the rows of one of the earlier tables have gone, if the caller knows that. */
  destinationsOf?(table: Table): Destinations;
  /** Leaves names by key alone, for a caller that updates edited keys itself. */
  keepsKeys?: boolean;
  /** Leaves all other settings alone, so that the tables which only they name need not be read. */
  only?: Collection;
}

/** Returns `from` with its settings naming rows as the tables of `to` do, so that the settings can be copied there. */
export function withRowNamesOf(
  from: Snapshot,
  to: Snapshot,
  models: readonly ModelInfo[],
  { destinationsOf, keepsKeys, only }: Crossing = {},
): Snapshot {
  const others = new Map(
    matchTables(from.all('tables'), to.all('tables')).pairs.map(([{ id }, other]) => [id, other]),
  );
  const destinationsIn = (head: TableHead) => {
    const other = others.get(head.id);
    if (!other || JSON.stringify(other) === JSON.stringify(head)) return undefined;
    return destinationsOf?.(from.table(head.id)) ?? destinationsByContent([from, to], head, other);
  };
  const rename = perTable((head) => {
    const destinations = destinationsIn(head);
    return destinations && renamer(from.table(head.id), to.table(others.get(head.id)!.id), destinations);
  });
  const keyNames = (head?: TableHead) => head && keyNamesOf(head).join();
  const isKept = ({ head, row, owner }: NamedRow) =>
    (only && owner.collection !== only) ||
    (keepsKeys && !head.parent && 'key' in row && keyNames(head) === keyNames(others.get(head.id)));
  const draft = new Draft(from);
  renameRows(draft, models, (named) => (isKept(named) ? named.row : rename(named)));
  renumberNamedWaves(draft, { before: from, after: to, models, destinationsOf: destinationsIn });
  return draft.snapshot;
}
