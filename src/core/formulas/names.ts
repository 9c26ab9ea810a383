// Compiles whatever names a value: a column, a constant, a look-up, a hop along a reference, a nested field.
import { nearest } from '../base/problems';
import { meansNoRow } from '../project/references';
import type { Name, Node, NodeOf } from '../syntax/parse';
import { refuseAt } from '../syntax/tokens';
import { keyColumns, type Column, type Row } from '../tables/table';
import type { Value } from '../tables/values';
import { keyIdentity, type Book, type Sheet } from './book';
import type { Compiler, LookUp, Reach } from './compiler';
import { Amount, ERRORS, UnknownValue, identityOf, toNumber, type Result, type Evaluate } from './results';

type FindRow = () => Row | UnknownValue | null;

/** A column may have dots in its own name, so the longest run of `names` that matches wins. */
function longest<T>(names: Name[], find: (name: string) => T | undefined) {
  for (let count = names.length; count > 0; count--) {
    const taken = names.slice(0, count);
    const found = find(taken.map(({ text }) => text.normalize()).join('.'));
    const stretch = { start: taken[0]!.start, end: taken.at(-1)!.end };
    if (found !== undefined) return { found, stretch, rest: names.slice(count) };
  }
  return undefined;
}

export const columnIn = (sheet: Sheet | undefined, names: Name[]) =>
  longest(names, (name) => sheet?.head.columns.find((column) => column.name.normalize() === name));

/** The table that a path starts with, unless a column or a variable has the same name. */
export function tableIn(compiler: Compiler, node: Node): Sheet | undefined {
  if (node.kind !== 'path' || node.from) return undefined;
  const { names } = node;
  const sheet = compiler.book.named(names[0]!.text);
  const near = columnIn(compiler.sheet, names) ?? longest(names, (name) => compiler.variables?.get(name));
  // A column named after the table that it points into is read as the reference.
  return near ? undefined : sheet;
}

export function mentionTable({ onMention }: Compiler, { head }: Sheet, { start, end }: Name): void {
  onMention?.({ kind: 'table', table: head.id, start, end });
}

function field(value: Result, step: string | number): Result {
  if (value === null || value instanceof UnknownValue) return value;
  if (typeof value !== 'object' || value instanceof Amount) return ERRORS.value;
  return Object.hasOwn(value, step) ? (value as Record<string, Value>)[step]! : null;
}

const within = (outer: Evaluate, names: Name[]): Evaluate =>
  names.length === 0 ? outer : () => names.reduce((value, { text }) => field(value, text), outer());

function byKey(compiler: Compiler, sheet: Sheet, keys: Evaluate[], at: Name, isReference = false): FindRow {
  const { id: table, name } = sheet.head;
  const columns = keyColumns(sheet.head);
  if (columns.length === 0) refuseAt(at, 'formulaNoKey', { table: name });
  if (columns.length !== keys.length)
    refuseAt(at, 'formulaKeyParts', { table: name, key: columns.map((column) => column.name).join(', ') });
  for (const { id } of columns) compiler.reads.push({ table, column: id, reach: 'any' });
  return () => {
    const parts = keys.map((key) => key());
    const gap = parts.find((part) => part instanceof UnknownValue);
    if (gap || parts.includes(null)) return gap ?? null;
    const key = keyIdentity(parts as Value[]);
    return sheet.find(key) ?? (isReference && meansNoRow(key) ? null : ERRORS.noRow);
  };
}

function readColumn(compiler: Compiler, sheet: Sheet, findRow: FindRow, names: Name[], reaches: Reach[]) {
  const { id: table, name: tableName, columns } = sheet.head;
  const { text: name } = names[0]!;
  const suggest = () => nearest(name, namesOf(columns));
  const { found, stretch, rest } =
    columnIn(sheet, names) ?? refuseAt(names[0]!, 'unknownColumn', { table: tableName, name }, suggest());
  compiler.onMention?.({ kind: 'column', table, column: found.id, ...stretch });
  for (const reach of reaches) compiler.reads.push({ table, column: found.id, reach });
  const read = () => {
    const row = findRow();
    return row === null || row instanceof UnknownValue ? row : sheet.read(row, found);
  };
  return follow(compiler, read, found, rest);
}

function follow(compiler: Compiler, read: Evaluate, column: Column, rest: Name[]): Evaluate {
  if (rest.length === 0 || column.type === 'nested' || column.type === 'list') return within(read, rest);
  const target =
    compiler.book.named(column.references) ?? refuseAt(rest[0]!, 'formulaNoReference', { name: column.name });
  return readColumn(compiler, target, byKey(compiler, target, [read], rest[0]!, true), rest, ['any']);
}

const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);

function readConstant(compiler: Compiler, names: Name[]): Evaluate {
  const { book, sheet: own, variables } = compiler;
  const constants = book.constants();
  const matches = (name: string) => constants.filter((constant) => constant.name === name);
  const match = longest(names, (name) => (matches(name).length > 0 ? matches(name) : undefined));
  if (!match) {
    const tables = book.sheets.map(({ head }) => head);
    const others = namesOf([...(own?.head.columns ?? []), ...constants, ...tables]);
    const { text: name } = names[0]!;
    refuseAt(
      names[0]!,
      'formulaUnknownName',
      { name },
      nearest(name, [...(variables?.keys() ?? []), ...others]),
    );
  }
  const { name, sheet, row, key, column } = match.found[0]!;
  const table = sheet.head.id;
  compiler.onMention?.({ kind: 'constant', table, key: name, ...match.stretch });
  if (match.found.length > 1) refuseAt(match.stretch, 'formulaTwoConstants', { name });
  for (const { id } of [key, column]) compiler.reads.push({ table, column: id, reach: 'any' });
  return follow(compiler, () => sheet.read(row, column), column, match.rest);
}

function tellLookUp(book: Book, keys: Evaluate[], isOneCell: boolean, hear: (lookUp: LookUp) => void): void {
  const { onRead } = book;
  let source: LookUp['source'];
  book.onRead = ({ head }, row, column) => {
    const isWholeCell = isOneCell && column.type !== 'nested' && column.type !== 'list';
    source = isWholeCell ? { table: head.id, row: row.id, column: column.id } : undefined;
  };
  const parts = keys.map((key) => key());
  book.onRead = onRead;
  if (!parts.some((part) => part === null || part instanceof UnknownValue))
    hear({ key: keyIdentity(parts as Value[]), source });
}

/** Compiles a look-up, `Table[key]`. It returns undefined for any other node. */
function lookUp(compiler: Compiler, node: Node) {
  if (node.kind !== 'index' || node.from.kind !== 'path' || node.from.names.length > 1) return undefined;
  const name = node.from.names[0]!;
  const isList = ['list', 'nested'].includes(columnIn(compiler.sheet, [name])?.found.type ?? '');
  const sheet = node.from.from || isList ? undefined : compiler.book.named(name.text);
  if (!sheet) return undefined;
  mentionTable(compiler, sheet, name);
  const literals = node.keys.flatMap((key) => (key.kind === 'literal' ? [key.value] : []));
  if (literals.length === node.keys.length) {
    const stretch = { start: node.keys[0]!.start, end: node.keys.at(-1)!.end };
    compiler.onMention?.({ kind: 'key', table: sheet.head.id, key: keyIdentity(literals), ...stretch });
  }
  const keys = node.keys.map(compiler.compile);
  const findRow = byKey(compiler, sheet, keys, name);
  const hear = compiler.watchLookUps?.(sheet);
  if (!hear) return { sheet, findRow };
  const isOneCell = node.keys.length === 1 && node.keys[0]!.kind === 'path';
  return { sheet, findRow: () => (tellLookUp(compiler.book, keys, isOneCell, hear), findRow()) };
}

export function compilePath(compiler: Compiler, node: NodeOf<'path'>): Evaluate {
  const { from, names } = node;
  if (from) {
    const found = lookUp(compiler, from);
    return found
      ? readColumn(compiler, found.sheet, found.findRow, names, ['any'])
      : within(compiler.compile(from), names);
  }
  const variable = longest(names, (name) => compiler.variables?.get(name));
  if (variable) {
    compiler.varies.push('variable');
    return within(variable.found, variable.rest);
  }
  const table = tableIn(compiler, node);
  if (table) mentionTable(compiler, table, names[0]!);
  const cursor = table ? compiler.loops.find(({ sheet }) => sheet === table) : compiler.here;
  if (table && (!cursor || names.length === 1)) refuseAt(node, 'formulaWhichRow', { table: table.head.name });
  if (!cursor || (!table && !columnIn(cursor.sheet, names))) return readConstant(compiler, names);
  compiler.varies.push(cursor);
  const [rest, reaches] = table ? [names.slice(1), ['any'] as Reach[]] : [names, compiler.reaches];
  return readColumn(compiler, cursor.sheet, () => cursor.row, rest, reaches);
}

export function compileIndex(compiler: Compiler, node: NodeOf<'index'>): Evaluate {
  const found = lookUp(compiler, node);
  if (found) refuseAt(node, 'formulaWhichColumn', { table: found.sheet.head.name });
  const steps = node.keys.map(compiler.compile);
  const outer = compiler.compile(node.from);
  return () =>
    steps.reduce((value, step) => {
      const key = Array.isArray(value) ? toNumber(step()) : step();
      return key === null || key instanceof UnknownValue ? key : field(value, identityOf(key));
    }, outer());
}
