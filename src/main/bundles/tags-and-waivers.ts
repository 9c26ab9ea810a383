// A project ties notes, overrides and waivers to ids. A bundle has no ids, so it refers to rows and columns by name.
import { findNamed } from '../../core/base/problems';
import type { Draft } from '../../core/project/draft';
import type { SetTag } from '../../core/project/operations';
import type { Snapshot } from '../../core/project/snapshot';
import { findColumn, findRow, formatRowName, nameRow, parseRowNames } from '../../core/tables/address';
import { isUsersTag, keyColumns, type Tag, withTag, type Table } from '../../core/tables/table';
import type { Manifest, ManifestTable } from './manifest';

/**
 * Names each row by its key. It uses the position if the key is not unique, or has a helper column or a
 * workbook's results, which no file holds.
 */
function rowNames(table: Table): Map<number, string> {
  const key = keyColumns(table).some(
    ({ id, helper }) => helper || table.rows.some(({ tags }) => tags?.[id]?.calculated),
  )
    ? []
    : table.key;
  const byName = Map.groupBy(table.rows.entries(), ([index, row]) => nameRow({ key }, row, index));
  const names = new Map<number, string>();
  for (const [name, rows] of byName)
    for (const [index, { id }] of rows)
      names.set(id, rows.length > 1 ? formatRowName({ position: index + 1 }) : name);
  return names;
}

function rowFinder(table: Table) {
  const ids = new Map([...rowNames(table)].map(([id, name]) => [name, id]));
  return (name: string) =>
    ids.get(name) ?? table.rows[findRow(table, parseRowNames(name, table)[0] ?? { position: 0 })]!.id;
}

export function describeTags(table: Table, { listsInherited = false }): ManifestTable['cells'] {
  const isListed = (tag?: Tag) => isUsersTag(tag) || (listsInherited && tag?.inherited !== undefined);
  const tagged = table.rows.filter(({ tags = {} }) => Object.values(tags).some(isListed));
  if (tagged.length === 0) return undefined;
  const names = rowNames(table);
  return tagged.flatMap(({ id, tags }) =>
    table.columns.flatMap((column) =>
      isListed(tags![column.id])
        ? {
            row: names.get(id)!,
            column: column.name,
            ...withTag(tags![column.id], {
              calculated: false,
              ...(!listsInherited && { inherited: undefined }),
            }),
          }
        : [],
    ),
  );
}

export function restoreTags(draft: Draft, { name, cells = [] }: ManifestTable): void {
  if (cells.length === 0) return;
  const table = draft.snapshot.table(name);
  const rowId = rowFinder(table);
  const rows = new Map(table.rows.map((row) => [row.id, row]));
  const operations = cells.map(({ row, column, ...tag }): SetTag => {
    const cell = { table: table.id, row: rowId(row), column: findColumn(table, column).id };
    const before = rows.get(cell.row)!.tags?.[cell.column] ?? null;
    return { kind: 'setTag', ...cell, before, after: withTag(before, tag) };
  });
  // If the manifest lists a cell twice, its last entry wins.
  const byCell = new Map(operations.map((operation) => [`${operation.row} ${operation.column}`, operation]));
  draft.apply([...byCell.values()]);
}

export function describeWaivers(snapshot: Snapshot): Manifest['waivers'] {
  return [...Map.groupBy(snapshot.all('waivers'), ({ table }) => table)].flatMap(([id, waivers]) => {
    const table = snapshot.table(snapshot.head(id).name);
    const names = rowNames(table);
    return waivers
      .filter(({ row }) => row === undefined || names.has(row))
      .map(({ rule, row, column, text, found, reason }) => ({
        ...(typeof rule === 'string' ? { check: rule } : { rule: snapshot.byId('rules', rule)?.name }),
        table: table.name,
        row: names.get(row!),
        column: table.columns.find((other) => other.id === column)?.name,
        text,
        found,
        reason,
      }));
  });
}

export function restoreWaivers(draft: Draft, waivers: Manifest['waivers']): void {
  for (const [name, inTable] of Map.groupBy(waivers, ({ table }) => table)) {
    const table = draft.snapshot.table(name);
    const rowId = rowFinder(table);
    for (const { check, rule = '', row, column, text, found, reason } of inTable) {
      draft.add('waivers', {
        rule: check ?? findNamed(draft.snapshot.all('rules'), rule, 'unknownRule').id,
        table: table.id,
        row: row === undefined ? undefined : rowId(row),
        column: column === undefined ? undefined : findColumn(table, column).id,
        text,
        found,
        reason,
      });
    }
  }
}
