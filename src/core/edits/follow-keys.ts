// When a row's key is edited, updates every reference, formula and setting that names the row by that key.
import type { ModelInfo } from '../../sdk';
import { problem } from '../base/problems';
import type { Mention } from '../formulas/compiler';
import { identityOf } from '../formulas/results';
import { diffTable } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import { findRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { spellKey, spellName } from '../syntax/tokens';
import { formatRowName } from '../tables/address';
import { keyOf, textOf, type Column } from '../tables/table';
import { isTbd, parseJson, valueOf } from '../tables/values';
import { EnemyRenamer } from '../usages/enemy-names';
import { lookUpsInto } from '../usages/formula-effects';
import { mentionsIn } from '../usages/formula-holders';
import { modelPointersInto } from '../usages/model-pointers';
import { renameRows } from '../usages/row-names';
import { comparesKeys, identityOfRow, keysIn, pointersInto, type Pointer } from '../usages/usages';
import { followEnemyNames, renameInBindings } from './follow-enemies';
import { checkMeanings, rewriteFormulas } from './follow-renames';
import { repointColumn, type KeyCells } from './repoint-cells';
import { mayBeNamed, reportUnfollowed, type KeyChange } from './unfollowed-keys';

export interface KeyEditing {
  /** Whether the edit puts other records in these rows, as a paste does. References then keep the old keys. */
  replacesRecords?: boolean;
  onlyIfUnused?: boolean;
}

type Renamed = KeyChange['renamed'];

function repoint(text: string, column: Column, renamed: Renamed): string {
  if (!keysIn(text, column).some((key) => renamed.has(key))) return text;
  const newKey = (identity: string) => renamed.get(identity)?.to[0];
  const item = { type: column.item ?? 'text' };
  const rename = (part: string) => {
    const key = newKey(identityOf(valueOf(part.trim(), item)));
    return key === undefined ? part : part.replace(part.trim(), () => key);
  };
  if (column.type !== 'list') return newKey(keysIn(text, column)[0]!) ?? text;
  if (column.separator) return text.split(column.separator).map(rename).join(column.separator);
  const list = parseJson(text);
  if (!Array.isArray(list)) return text;
  const items = list.map((old) => {
    const key = newKey(identityOf(old));
    return key === undefined
      ? old
      : typeof old === 'number' && String(Number(key)) === key
        ? Number(key)
        : key;
  });
  return JSON.stringify(items);
}

/** Finds the keys that were renamed. One that is or was repeated, empty or TBD names no single row, and is skipped. */
function renamedKeys(before: Snapshot, after: Snapshot, head: TableHead): Renamed {
  const { cells, earlier } = diffTable(after.objects, before.head(head.id), head);
  const ids = new Set(head.key.flatMap((column) => [...(cells.get(column) ?? [])]));
  const [old, now] = [before, after].map((snapshot) =>
    Map.groupBy(snapshot.table(head.id).rows, (row) => identityOfRow(head, row)),
  );
  // Where whole records are pasted back in another order, their keys only move, so nothing is renamed.
  const movesRecords = [...cells].some(
    ([column, rows]) => !head.key.includes(column) && [...rows].some((row) => ids.has(row)),
  );
  return new Map(
    findRows(after.objects, head.groups, ids).flatMap(({ row }) => {
      const was = earlier.get(row.id)!;
      const [from, to, identity] = [keyOf(head, was), keyOf(head, row), identityOfRow(head, was)];
      const isClear =
        old!.get(identity)!.length === 1 &&
        now!.get(identityOfRow(head, row))!.length === 1 &&
        ![...from, ...to].some((part) => part === '' || isTbd(part));
      return isClear && !(movesRecords && now!.has(identity)) ? [[identity, { from, to }] as const] : [];
    }),
  );
}

/**
 * Cells that a formula takes for one of the renamed keys, as `dropId` in `Items[dropId]`. The formulas are worked out
 * to find them, so `if(kind = "item", Items[dropId].price, 0)` gives only the rows of items.
 */
function lookUpSources(snapshot: Snapshot, head: TableHead, renamed: Renamed): KeyCells[] {
  const sources = lookUpsInto(snapshot, head.id).flatMap(({ key, source, owner }) =>
    // A rule's look-ups do not count, because its `where` may limit it to some rows and is not applied here.
    source && renamed.has(key) && owner.collection !== 'rules' ? source : [],
  );
  return [...Map.groupBy(sources, ({ table, column }) => `${table} ${column}`).values()].flatMap((cells) => {
    const from = snapshot.head(cells[0]!.table);
    const column = from.columns.find(({ id }) => id === cells[0]!.column)!;
    // A look-up alone is too little evidence to rename the key of another table.
    const isOwnKey = from.key.join() === String(column.id);
    return isOwnKey || column.references !== undefined
      ? []
      : { from, column, rows: new Set(cells.map(({ row }) => row)) };
  });
}

function keyCellsOf(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  head: TableHead,
  renamed: Renamed,
): KeyCells[] {
  if (head.key.length > 1) return [];
  const ofModels = modelPointersInto(snapshot, models, head);
  const isNew = ({ from, column }: Pointer) =>
    !ofModels.some((known) => known.from.id === from.id && known.column.id === column.id);
  return [
    ...pointersInto(snapshot, head),
    ...ofModels.filter(({ isShared }) => !isShared),
    ...lookUpSources(snapshot, head, renamed).filter(isNew),
  ];
}

/** Whether every cell of this column that is spelled like a renamed key really is that key. */
const holdsOnlyKeys = (snapshot: Snapshot, { from, column, rows }: KeyCells, renamed: Renamed) =>
  !rows ||
  snapshot
    .table(from.id)
    .rows.every(
      (row) => rows.has(row.id) || !keysIn(textOf(row, column), column).some((key) => renamed.has(key)),
    );

/** Renames keys in formulas and in rules' lists of values. Returns how many of those changed. */
function respellKeys(
  draft: Draft,
  before: Snapshot,
  head: TableHead,
  pointers: Pointer[],
  renamed: Renamed,
): number {
  const respell = (mention: Mention) => {
    const isOwn =
      mention.kind === 'value' ? comparesKeys(mention, head, pointers) : mention.table === head.id;
    const identity = mention.kind === 'value' ? mention.value : 'key' in mention ? mention.key : '';
    const key = isOwn ? renamed.get(identity)?.to : undefined;
    return key && (mention.kind === 'constant' ? spellName(key[0]!) : key.map(spellKey).join(', '));
  };
  let count = rewriteFormulas(draft, before, respell);
  if (count > 0) checkMeanings(before, draft.snapshot);
  for (const { owner, text, mentions } of mentionsIn(before)) {
    const rule = owner.collection === 'rules' ? draft.snapshot.byId('rules', owner.id) : undefined;
    const [only] = mentions;
    const isOneColumn =
      only?.kind === 'column' && only.end - only.start === text.length && text === rule?.value;
    if (!isOneColumn || !rule.values?.some((value) => renamed.has(value.trim()))) continue;
    if (!comparesKeys({ ...only, kind: 'value', value: '' }, head, pointers)) continue;
    const values = rule.values.map((value) => renamed.get(value.trim())?.to[0] ?? value);
    draft.put('rules', rule.id, { ...rule, values });
    count++;
  }
  return count;
}

/**
 * Updates all that names the `renamed` keys, which `before` has in their old spelling. An updated reference may be part
 * of its own table's key, so this recurses, and returns each table's changed keys.
 */
function followKeys(
  draft: Draft,
  models: readonly ModelInfo[],
  before: Snapshot,
  head: TableHead,
  renamed: Renamed,
): KeyChange[] {
  const keyCells = renamed.size > 0 ? keyCellsOf(before, models, head, renamed) : [];
  const own: KeyChange = { head, renamed, pointers: keyCells, followed: 0 };
  if (renamed.size === 0) return [own];
  const pointers = keyCells.filter((cells) => holdsOnlyKeys(before, cells, renamed));
  own.followed += respellKeys(draft, before, head, pointers, renamed);
  const byName = new Map([...renamed.values()].map(({ from, to }) => [formatRowName({ key: from }), to]));
  renameRows(draft, models, ({ head: { id }, row }) => {
    const key = id === head.id ? byName.get(formatRowName(row)) : undefined;
    if (key) own.followed++;
    return key ? { key } : row;
  });
  const names = new Map([...renamed.values()].map(({ from, to }) => [from.join(), to.join()]));
  const enemies = new EnemyRenamer(before, head, names);
  own.followed += renameInBindings(draft, models, head, enemies);
  const further = keyCells.flatMap((cells) => {
    const rewrite = (text: string) =>
      cells.isEnemyList ? enemies.inText(text) : repoint(text, cells.column, renamed);
    const [earlier, edits] = [draft.snapshot, repointColumn(draft, cells, rewrite)];
    draft.apply(edits);
    own.followed += edits.length;
    const from = draft.head(cells.from.id);
    return edits.length > 0 && from.key.includes(cells.column.id)
      ? followKeys(draft, models, earlier, from, renamedKeys(earlier, draft.snapshot, from))
      : [];
  });
  return [own, ...further];
}

/** Edits cells of one table. If keys change, it updates what names those rows, and reports what it cannot update. */
export function setCells(
  draft: Draft,
  models: readonly ModelInfo[],
  table: number,
  edits: SetCell[],
  { replacesRecords, onlyIfUnused }: KeyEditing = {},
): void {
  const start = draft.snapshot;
  const { key } = start.head(table);
  const keyEdits = edits.filter(({ column }) => key.includes(column));
  // Nothing can have named a row by a key that was blank.
  const followsKeys =
    keyEdits.some(({ before }) => before.trim() !== '') && mayBeNamed(start, models, start.head(table));
  // The other cells go first, so that the keys are all that differs from `before`.
  const first = followsKeys ? edits.filter(({ column }) => !key.includes(column)) : edits;
  draft.apply(first);
  const named = replacesRecords ? 0 : followEnemyNames(draft, models, start, start.head(table), first);
  const report = (places: number) => {
    if (places > 0) draft.warnings.push(problem('keysFollowed', { table: start.head(table).name, places }));
  };
  if (!followsKeys) return report(named);
  const before = draft.snapshot;
  draft.apply(keyEdits);
  const head = draft.head(table);
  const renamed: Renamed = replacesRecords ? new Map() : renamedKeys(start, draft.snapshot, head);
  const changes = followKeys(draft, models, before, head, renamed);
  reportUnfollowed(draft, models, before, changes, onlyIfUnused);
  report(changes.reduce((sum, { followed }) => sum + followed, named));
}
