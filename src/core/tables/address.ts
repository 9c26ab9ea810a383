// Addresses are how people write a cell down: `MonsterList[10002].n_HP`, `Drops[3,gem].rate`, `"My list"[#2].hp`.
import { findNamed, nearest, refuse } from '../base/problems';
import { keyOf, type Column, type Row, type Table, type TableShape } from './table';

const INDEXED_AFTER = 8;

/** A row by the parts of its key, or by its position from 1. */
export type RowName = { key: string[] } | { position: number };

/** A stored position becomes this when its row is deleted, so that it never comes to mean another row. */
export const DELETED_ROW = { position: 0 };

export interface CellAddress {
  table: string;
  row: RowName;
  column: string;
}
export type Address = CellAddress | { parameter: string };

/** A part of a list, and whether it was quoted: a quoted `"#3"` is a key and not a position. */
export interface Part {
  text: string;
  quoted: boolean;
}

class Cursor {
  rest: string;

  constructor(text: string) {
    this.rest = text;
  }

  skip(mark: string): boolean {
    const found = this.rest.trimStart().startsWith(mark);
    if (found) this.rest = this.rest.trimStart().slice(mark.length);
    return found;
  }

  /** Reads a quoted name, in which `""` is one quote, or else all text up to one of the characters in `ends`. */
  name(ends: string): Part {
    const quoted = /^\s*(?:"((?:[^"]|"")*)"|'((?:[^']|'')*)')/.exec(this.rest);
    const length = quoted?.[0].length ?? this.rest.split('').findIndex((char) => ends.includes(char));
    const taken = length < 0 ? this.rest : this.rest.slice(0, length);
    this.rest = this.rest.slice(taken.length);
    if (!quoted) return { text: taken.trim(), quoted: false };
    return { text: quoted[1]?.replaceAll('""', '"') ?? quoted[2]!.replaceAll("''", "'"), quoted: true };
  }

  list(end: string): Part[] {
    const parts = [this.name(`,${end}`)];
    while (this.skip(',')) parts.push(this.name(`,${end}`));
    return parts;
  }
}

const positionIn = ({ text, quoted }: Part) =>
  !quoted && /^#\d+$/.test(text) ? Number(text.slice(1)) : null;

function rowName(parts: Part[]): RowName {
  const position = parts.length === 1 ? positionIn(parts[0]!) : null;
  return position === null ? { key: parts.map(({ text }) => text) } : { position };
}

function readAddress(cursor: Cursor): Address | null {
  if (cursor.skip('@')) return { parameter: cursor.name('=').text };
  const table = cursor.name('[=').text;
  if (!cursor.skip('[')) return null;
  const row = rowName(cursor.list(']'));
  if (!cursor.skip(']') || !cursor.skip('.')) return null;
  const column = cursor.name('=').text;
  return table && column ? { table, row, column } : null;
}

export function parseAssignment(text: string): { address: Address; value: string } {
  const cursor = new Cursor(text);
  const address = readAddress(cursor);
  if (!address || !cursor.skip('=')) refuse('badAssignment', { text });
  return { address, value: cursor.rest };
}

export function parseCellAddress(text: string): CellAddress {
  const cursor = new Cursor(text);
  const address = readAddress(cursor);
  return address && 'table' in address && cursor.rest.trim() === ''
    ? address
    : refuse('badAddress', { text });
}

/** Comma-separated names, any of which may be quoted. */
export function parseList(text: string): Part[] {
  if (text.trim() === '') return [];
  const cursor = new Cursor(text);
  const parts = cursor.list('');
  if (cursor.rest.trim() !== '') refuse('badList', { text });
  return parts;
}

/** Reads `11001, 11002` as two rows, or as one where the table's key has two columns. */
export function parseRowNames(text: string, table: Pick<TableShape, 'key'>): RowName[] {
  const parts = parseList(text);
  const names: RowName[] = [];
  while (parts.length > 0) {
    names.push(rowName(parts.splice(0, positionIn(parts[0]!) === null ? table.key.length || 1 : 1)));
  }
  return names;
}

const quote = (name: string, odd: RegExp) =>
  odd.test(name) || /^$|^[\s"'@#*]|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;

export function formatRowName(name: RowName): string {
  return 'position' in name ? `#${name.position}` : name.key.map((part) => quote(part, /[,\]]/)).join(',');
}

export function nameRow(table: Pick<TableShape, 'key'>, row: Row, index: number): string {
  const key = keyOf(table, row);
  return formatRowName(key.some((part) => part !== '') ? { key } : { position: index + 1 });
}

export const formatAddress = (table: string, rowName: string, column: string): string =>
  `${quote(table, /[[=]/)}[${rowName}].${quote(column, /=/)}`;

export const findColumn = (table: TableShape, name: string): Column =>
  findNamed(table.columns, name, 'unknownColumn', { table: table.name });

/** The index of the one row with this name. */
export function findRow(table: Table, name: RowName): number {
  const details = { table: table.name, name: formatRowName(name) };
  if ('position' in name) {
    if (name.position >= 1 && name.position <= table.rows.length) return name.position - 1;
    if (name.position === DELETED_ROW.position) refuse('rowIsGone', details);
    refuse('noSuchPosition', { ...details, rows: table.rows.length });
  }
  if (table.key.length === 0) refuse('noKey', details);
  const matches = (row: Row) =>
    name.key.length === table.key.length &&
    table.key.every((id, at) => (row.cells[id] ?? '').trim() === name.key[at]);
  const first = table.rows.findIndex(matches);
  if (first < 0) {
    const names = table.rows.map((row, index) => nameRow(table, row, index));
    refuse('unknownRow', details, { suggestion: nearest(details.name, names) });
  }
  const last = table.rows.findLastIndex(matches);
  if (last !== first) refuse('repeatedKey', { ...details, first: `#${first + 1}`, second: `#${last + 1}` });
  return first;
}

/** Returns a `findRow` for many look-ups. It indexes a table's keys once it has searched that table a few times. */
export function rowIndexer(): typeof findRow {
  const asked = new Map<Table, number>();
  const indexes = new Map<Table, Map<string, [number, Row][]>>();
  return (table, name) => {
    if (asked.set(table, (asked.get(table) ?? 0) + 1).get(table) === INDEXED_AFTER)
      indexes.set(
        table,
        Map.groupBy(table.rows.entries(), ([, row]) => keyOf(table, row).join('\0')),
      );
    const found = 'key' in name ? indexes.get(table)?.get(name.key.join('\0')) : undefined;
    return found?.length === 1 && table.key.length > 0 ? found[0]![0] : findRow(table, name);
  };
}
