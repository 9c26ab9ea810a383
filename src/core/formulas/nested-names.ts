// Lets a formula read grouped columns and child tables as the nested values that they are in the game's file. So
// `params[0]`, `sum(stats)` and `loot[0].weight` mean the same whether the file was read as cells or as tables.
import type { Name } from '../syntax/parse';
import { isPlaceColumn, ownKey } from '../tables/family';
import { VALUE_COLUMN } from '../tables/locate';
import { textOf, type Row } from '../tables/table';
import type { Read, Sheet } from './book';
import type { Result } from './results';

type ReadRow = (row: Row) => Result;
type Part = [path: string[], read: ReadRow];

const spell = (names: readonly Name[]) => names.map(({ text }) => text).join('.');

/** Follows names such as `waves.units` down through child tables as far as they lead. `used` counts those names. */
export function descend(sheet: Sheet, names: readonly Name[]): { sheet: Sheet; used: number } {
  for (let count = 1; count <= names.length; count++) {
    const child = sheet.children.find(({ head }) => head.parent!.field === spell(names.slice(0, count)));
    if (!child) continue;
    const below = descend(child, names.slice(count));
    return { sheet: below.sheet, used: count + below.used };
  }
  return { sheet, used: 0 };
}

/** Builds an object from its parts, or a list if they are numbered from 0. */
function assemble(parts: Part[]): ReadRow {
  const whole = parts.find(([path]) => path.length === 0);
  if (whole) return whole[1];
  const fields = [...Map.groupBy(parts, ([path]) => path[0]!)].map(
    ([name, own]) => [name, assemble(own.map(([path, read]) => [path.slice(1), read]))] as const,
  );
  const isList = fields.length > 0 && fields.every(([name], at) => name === String(at));
  if (isList) return (row) => fields.map(([, read]) => read(row)) as Result;
  return (row) => Object.fromEntries(fields.map(([name, read]) => [name, read(row)])) as Result;
}

function childValue(parent: Sheet, child: Sheet, reads: Read[]): ReadRow {
  const { id: table, parent: link, columns } = child.head;
  const key = link!.kind === 'map' ? ownKey(child.head)[0] : undefined;
  reads.push({ table, reach: 'any' }, ...parent.pathReads('row'));
  for (const { id: column } of columns.filter((own) => isPlaceColumn(own) || own === key))
    reads.push({ table, column, reach: 'any' });
  const parts = partsOf(child, '', reads, 'any', key?.id);
  if (link!.kind === 'sideBySide')
    return (row) => parts.map(([, read]) => child.rowsUnder(parent, row).map(read)) as Result;
  const isPlain = parts.every(([path]) => path[0] === VALUE_COLUMN);
  const read = assemble(isPlain ? parts.map(([path, own]) => [path.slice(1), own]) : parts);
  return (row) => {
    const rows = child.rowsUnder(parent, row);
    return (
      key ? Object.fromEntries(rows.map((own) => [textOf(own, key), read(own)])) : rows.map(read)
    ) as Result;
  };
}

/** The columns and child tables whose names start with `prefix`. Helpers are not in the file, and are left out. */
function partsOf(
  sheet: Sheet,
  prefix: string,
  reads: Read[],
  reach: Read['reach'],
  skipped?: number,
): Part[] {
  const pathOf = (name: string) =>
    `${name}.`.startsWith(prefix) ? name.slice(prefix.length).split('.').filter(Boolean) : undefined;
  const columns = sheet.head.columns.flatMap((column): Part[] => {
    const path = pathOf(column.name);
    if (!path || column.helper || isPlaceColumn(column) || column.id === skipped) return [];
    reads.push({ table: sheet.head.id, column: column.id, reach });
    return [[path, (row) => sheet.read(row, column)]];
  });
  const children = sheet.children.flatMap((child): Part[] => {
    const path = pathOf(child.head.parent!.field);
    return path ? [[path, childValue(sheet, child, reads)]] : [];
  });
  return [...columns, ...children];
}

/** How many of the names lead to a group of columns or a child table. It is 0 if the first leads to neither. */
export function nestedDepth(sheet: Sheet, names: readonly Name[]): number {
  const fields = [
    ...sheet.head.columns.map(({ name }) => name),
    ...sheet.children.map(({ head }) => `${head.parent!.field}.`),
  ];
  let count = names.length;
  while (count > 0 && !fields.some((field) => field.startsWith(`${spell(names.slice(0, count))}.`))) count--;
  return count;
}

/** Returns a function that builds the nested value with these names from a row. What it reads is added to `reads`. */
export const nestedValue = (
  sheet: Sheet,
  names: readonly Name[],
  reads: Read[],
  reach: Read['reach'],
): ReadRow => assemble(partsOf(sheet, `${spell(names)}.`, reads, reach));
