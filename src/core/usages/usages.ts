// What refers to a table, a column or some rows.
import type { ModelInfo } from '../../sdk';
import type { CellRef } from '../base/cell-ref';
import { keyIdentity } from '../formulas/book';
import type { Mention } from '../formulas/compiler';
import { identityOf } from '../formulas/results';
import { placeOf } from '../project/areas';
import { tableAddressIn } from '../project/knob-address';
import type { PlacedRow } from '../project/pages';
import type { Items, Snapshot, TableHead } from '../project/snapshot';
import { formatRowName } from '../tables/address';
import { keyColumns, keyOf, textOf, type Column, type Row } from '../tables/table';
import { isTbd, valueOf } from '../tables/values';
import { EnemyRenamer, enemyNameOf, namingColumn, timelinesOfEnemies } from './enemy-names';
import { lookUpsInto } from './formula-effects';
import { mentionsIn, type Owner } from './formula-holders';
import { modelPointersInto } from './model-pointers';
import { namedRowsIn } from './row-names';

export interface Usage extends Owner {
  cell?: CellRef;
}

export const identityOfRow = (head: TableHead, row: Row): string =>
  keyIdentity(keyColumns(head).map((column) => valueOf(textOf(row, column), column)));

export interface Pointer {
  from: TableHead;
  column: Column;
  /** Whether a timeline reads its cells, which may then list several enemies, each with an amount. */
  isEnemyList?: boolean;
}

/** The columns that reference this table, lists of references included. */
export const pointersInto = (snapshot: Snapshot, { name }: TableHead): Pointer[] =>
  snapshot
    .all('tables')
    .flatMap((from) =>
      from.columns.flatMap((column) => (column.references === name ? { from, column } : [])),
    );

/** The keys that a reference, or a list of references, names. */
export const keysIn = (text: string, column: Column): string[] =>
  [valueOf(text, column) ?? []].flat().map(identityOf);

export const distinct = (usages: Usage[]) => [
  ...new Map(usages.map((usage) => [JSON.stringify(usage), usage])).values(),
];

const mentioning = (snapshot: Snapshot, matches: (mention: Mention) => boolean): Usage[] =>
  mentionsIn(snapshot).flatMap(({ owner, mentions, isPast }) =>
    !isPast && mentions.some(matches) ? owner : [],
  );

const pointerUsages = (snapshot: Snapshot, head: TableHead): Usage[] =>
  pointersInto(snapshot, head).map(({ from, column }) => ({
    collection: 'tables',
    id: from.id,
    name: `${from.name}.${column.name}`,
    column: column.id,
  }));

const boundTo = (snapshot: Snapshot, head: TableHead, column?: Column): Usage[] =>
  snapshot.all('scenarios').flatMap(({ id, name, binding }) => {
    const reads = Object.values(binding).some(
      ({ table, fields }) => table === head.name && (!column || Object.values(fields).includes(column.name)),
    );
    return reads ? { collection: 'scenarios', id, name } : [];
  });

/** The targets and studies whose cells or knobs, and the proposals whose open lines, address this table or column. */
function addressing(snapshot: Snapshot, head: TableHead, column?: Column): Usage[] {
  const isThere = ({ address, status = 'open' }: { address: string; status?: string }) => {
    const found = status === 'open' ? tableAddressIn(address) : undefined;
    return found?.table === head.name && (!column || `${found.column}.`.startsWith(`${column.name}.`));
  };
  const addressesIn = (item: Items['targets' | 'studies' | 'proposals']) =>
    'lines' in item ? item.lines : [...('knobs' in item ? item.knobs : []), { address: item.cells ?? '' }];
  return (['targets', 'studies', 'proposals'] as const).flatMap((collection) =>
    snapshot
      .all(collection)
      .filter((item) => addressesIn(item).some(isThere))
      .map(({ id, name }) => ({ collection, id, name })),
  );
}

/** What uses a table, apart from its own formulas and rules, which would be deleted with it. */
export function usagesOfTable(snapshot: Snapshot, head: TableHead): Usage[] {
  const isOwn = ({ collection, id }: Usage) =>
    collection === 'rules'
      ? snapshot.byId('rules', id)!.table === head.name
      : collection === 'tables' && id === head.id;
  const compared = snapshot
    .all('rules')
    .flatMap(({ id, name, other }): Usage[] =>
      other?.table === head.name ? [{ collection: 'rules', id, name }] : [],
    );
  const usages = [
    ...boundTo(snapshot, head),
    ...addressing(snapshot, head),
    ...pointerUsages(snapshot, head),
    ...compared,
  ];
  return distinct([...usages, ...mentioning(snapshot, ({ table }) => table === head.id)]).filter(
    (usage) => !isOwn(usage),
  );
}

export function usagesOfColumn(snapshot: Snapshot, head: TableHead, column: Column): Usage[] {
  const isKey = head.key.includes(column.id);
  const needsIt = (mention: Mention) =>
    mention.table === head.id &&
    (mention.kind === 'column'
      ? mention.column === column.id
      : 'key' in mention && (isKey || (mention.kind === 'constant' && head.constants === column.id)));
  const usages = [
    ...boundTo(snapshot, head, column),
    ...addressing(snapshot, head, column),
    ...(isKey ? pointerUsages(snapshot, head) : []),
  ];
  return distinct([...usages, ...mentioning(snapshot, needsIt)]).filter(
    ({ collection, id, column: own }) => !(collection === 'tables' && id === head.id && own === column.id),
  );
}

/** Whether a formula's fixed value is compared with keys of the table: with its key column, or with a pointer into it. */
export const comparesKeys = (mention: Mention, head: TableHead, pointers: readonly Pointer[]): boolean =>
  mention.kind === 'value' &&
  ((mention.table === head.id && head.key.length === 1 && mention.column === head.key[0]) ||
    pointers.some(({ from, column }) => from.id === mention.table && column.id === mention.column));

/** Finds the cells that `names` accepts among a column's. */
const cellsIn = (snapshot: Snapshot, { from, column }: Pointer, names: (text: string) => boolean) =>
  snapshot.table(from.name).rows.flatMap((row, index): Usage[] => {
    if (!names(textOf(row, column))) return [];
    const { place: name, cell } = placeOf(from, { row, index, column });
    return [{ collection: 'tables', id: from.id, name, cell }];
  });

/** Finds where timelines name these rows as their enemies: by their key, and unless `onlyByKey` by another column. */
export function usagesOfEnemies(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  head: TableHead,
  rows: Row[],
  onlyByKey = false,
): Usage[] {
  const timelines = timelinesOfEnemies(snapshot, models, head).filter(
    ({ binding }) => !onlyByKey || !namingColumn(binding, head),
  );
  return [...Map.groupBy(timelines, ({ binding }) => namingColumn(binding, head))].flatMap(([by, own]) => {
    const names = rows.map((row) => enemyNameOf(head, row, by)).filter((name) => name && !isTbd(name));
    const renamer = EnemyRenamer.finding(snapshot, head, names, by);
    return [
      ...own
        .filter(({ binding }) => renamer.inBinding(binding))
        .map(({ id, name }): Usage => ({ collection: 'scenarios', id, name })),
      ...modelPointersInto(snapshot, models, head, by)
        .filter(({ isEnemyList }) => isEnemyList)
        .flatMap((pointer) => cellsIn(snapshot, pointer, (text) => renamer.isIn(text))),
    ];
  });
}

/** Finds what names the keys of `rows`, which may already have been deleted from the table. */
export function usagesOfKeys(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  head: TableHead,
  rows: Row[],
): Usage[] {
  const keyed = rows.filter((row) => keyOf(head, row).some((part) => part !== '' && !isTbd(part)));
  if (keyed.length === 0) return [];
  const keys = new Set(keyed.map((row) => identityOfRow(head, row)));
  const names = new Set(keyed.map((row) => formatRowName({ key: keyOf(head, row) })));
  const pointers = [...pointersInto(snapshot, head), ...modelPointersInto(snapshot, models, head)];
  const cells = pointers
    .filter(({ isEnemyList }) => !isEnemyList)
    .flatMap((pointer) =>
      cellsIn(snapshot, pointer, (text) => keysIn(text, pointer.column).some((key) => keys.has(key))),
    );
  const picked = namedRowsIn(snapshot, models).flatMap((named) =>
    named.head.id === head.id && !named.isPast && names.has(formatRowName(named.row)) ? named.owner : [],
  );
  const named = mentioning(snapshot, (mention) =>
    mention.kind === 'value'
      ? keys.has(mention.value) && comparesKeys(mention, head, pointers)
      : mention.table === head.id && 'key' in mention && keys.has(mention.key),
  );
  const lookedUp = lookUpsInto(snapshot, head.id).flatMap(({ key, owner }) => (keys.has(key) ? owner : []));
  return [...distinct([...picked, ...named, ...new Set(lookedUp)]), ...cells];
}

/** What uses these rows, apart from references among the rows themselves. */
export function usagesOfRows(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  head: TableHead,
  rows: PlacedRow[],
): Usage[] {
  const [ids, positions] = [
    new Set(rows.map(({ row }) => row.id)),
    new Set(rows.map(({ index }) => index + 1)),
  ];
  const byPosition = namedRowsIn(snapshot, models).flatMap(({ head: { id }, row, owner, isPast }) =>
    id === head.id && !isPast && 'position' in row && positions.has(row.position) ? owner : [],
  );
  const own = rows.map(({ row }) => row);
  const byName = [
    ...usagesOfKeys(snapshot, models, head, own),
    ...usagesOfEnemies(snapshot, models, head, own),
  ];
  return distinct([...byPosition, ...byName]).filter(
    ({ cell }) => !(cell?.table === head.id && ids.has(cell.row)),
  );
}
