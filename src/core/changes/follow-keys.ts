// Keeps whatever names a row in step when its key is edited.
import type { Mention } from '../formulas/compiler';
import { identityOf } from '../formulas/results';
import { spellKey, spellName } from '../formulas/tokens';
import type { ModelInfo } from '../model';
import { problem } from '../problems';
import { diffTable } from '../project/diff';
import type { Draft } from '../project/draft';
import { mentionsIn } from '../project/formula-holders';
import type { SetCell } from '../project/operations';
import { findRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { identityOfRow, keysIn, pickersOf, pointersInto } from '../project/usages';
import { formatRowName, type RowName } from '../tables/address';
import { isResult, keyOf, textOf, type Column } from '../tables/table';
import { isTbd, parseJson, valueOf } from '../tables/values';
import { readdress } from './follow-addresses';
import { checkMeanings, rewriteFormulas } from './follow';

/** By the identity of the old key. */
type Renamed = Map<string, { from: string[]; to: string[] }>;

function repoint(text: string, column: Column, newKey: (identity: string) => string | undefined): string {
  const item = { type: column.item ?? 'text' };
  const rename = (part: string) => newKey(identityOf(valueOf(part.trim(), item))) ?? part;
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

/** A key that is or was shared, empty or TBD names no one row, and is left out. */
function renamedKeys(before: Snapshot, after: Snapshot, head: TableHead): Renamed {
  const { cells, earlier } = diffTable(after.objects, before.head(head.id), head);
  const ids = new Set(head.key.flatMap((column) => [...(cells.get(column) ?? [])]));
  const [old, now] = [before, after].map((snapshot) =>
    Map.groupBy(snapshot.table(head.id).rows, (row) => identityOfRow(head, row)),
  );
  // Records that are pasted back in another order take their keys with them: that renames nothing.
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

function repointColumn(draft: Draft, table: number, column: Column, renamed: Renamed): SetCell[] {
  // A reference that this same change has set means what it says.
  const { cells } = diffTable(draft.snapshot.objects, draft.start.head(table), draft.head(table));
  return draft.snapshot.table(table).rows.flatMap((row): SetCell[] => {
    const before = textOf(row, column);
    const isTyped = cells.get(column.id)?.has(row.id);
    if (isResult(row, column) || isTyped || !keysIn(before, column).some((key) => renamed.has(key)))
      return [];
    const after = repoint(before, column, (key) => renamed.get(key)?.to[0]);
    return after === before
      ? []
      : [{ kind: 'setCell', table, row: row.id, column: column.id, before, after }];
  });
}

/** The new key of each row, by its old name. */
type NewKeys = Map<string, string[]>;

function renamedRow(row: RowName, byName: NewKeys): RowName {
  const key = byName.get(formatRowName(row));
  return key ? { key } : row;
}

function repick(draft: Draft, pickers: ReturnType<typeof pickersOf>, byName: NewKeys): number {
  const affected = pickers.filter(({ rows }) => rows.some((row) => byName.has(formatRowName(row))));
  for (const { collection, id, param, rows } of affected) {
    const item = draft.snapshot.byId(collection, id)!;
    const picked = rows.map((row) => formatRowName(renamedRow(row, byName)));
    draft.put(collection, id, { ...item, params: { ...item.params, [param]: picked.join(',') } });
  }
  return affected.length;
}

/** Edits cells of one table. Where that changes keys, whatever named those rows still does. */
export function setCells(draft: Draft, models: readonly ModelInfo[], table: number, edits: SetCell[]): void {
  const before = draft.snapshot;
  draft.apply(edits);
  const head = draft.head(table);
  if (!edits.some(({ column }) => head.key.includes(column))) return;
  const pointers = head.key.length === 1 ? pointersInto(draft.snapshot, head) : [];
  const pickers = pickersOf(draft.snapshot, models, head);
  const keyIn = (mention: Mention) => (mention.table === table && 'key' in mention ? mention.key : undefined);
  const isMentioned = mentionsIn(before).some(({ mentions }) => mentions.some(keyIn));
  const addressed = before.all('studies').length + before.all('proposals').length;
  if (pointers.length + pickers.length + addressed === 0 && !isMentioned) return;

  const renamed = renamedKeys(before, draft.snapshot, head);
  let count = rewriteFormulas(draft, before, (mention) => {
    const key = renamed.get(keyIn(mention) ?? '')?.to;
    return key && (mention.kind === 'constant' ? spellName(key[0]!) : key.map(spellKey).join(', '));
  });
  if (count > 0) checkMeanings(before, draft.snapshot);
  const byName = new Map([...renamed.values()].map(({ from, to }) => [formatRowName({ key: from }), to]));
  count += repick(draft, pickers, byName);
  readdress(draft, head.name, (address) =>
    'row' in address && byName.has(formatRowName(address.row))
      ? { ...address, row: renamedRow(address.row, byName) }
      : address,
  );
  for (const { from, column } of pointers) {
    const repointed = repointColumn(draft, from.id, column, renamed);
    // A reference may be part of its own table's key, which others name in turn.
    setCells(draft, models, from.id, repointed);
    count += repointed.length;
  }
  if (count > 0) draft.warnings.push(problem('keysFollowed', { table: head.name, places: count }));
}
