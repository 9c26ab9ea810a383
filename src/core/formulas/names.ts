// Compiles whatever names a value: a column, a constant, a look-up, a hop along a reference, a nested field.
import { nearest } from '../base/problems';
import { meansNoRow } from '../project/references';
import type { Name, Node, NodeOf } from '../syntax/parse';
import { refuseAt } from '../syntax/tokens';
import { ancestorColumns } from '../tables/family';
import { VALUE_COLUMN } from '../tables/locate';
import { keyColumns, type Column, type Row } from '../tables/table';
import type { Value } from '../tables/values';
import { keyIdentity, type Book, type Reach, type Sheet } from './book';
import type { Compiler, LookUp } from './compiler';
import { descend, nestedDepth, nestedValue } from './nested-names';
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
  const column = columnIn(compiler.sheet, names);
  // A column named after the table that it points into is read as the reference. A child's column for its parent is
  // named so without the user's choosing, and must not turn `sum(Waves.delay)` into a sum of one value.
  const isHidden = column
    ? column.found.role !== 'ancestor' || names.length === 1
    : compiler.sheet && nestedDepth(compiler.sheet, names) > 0;
  return isHidden || longest(names, (name) => compiler.variables?.get(name)) ? undefined : sheet;
}

/**
 * The rows that a path inside an aggregate goes through: a whole table as in `Drops.weight`, or the formula's own
 * row's children as in `units.count`. `rest` are the names after those that lead there.
 */
export function rowsNamedBy(compiler: Compiler, node: Node) {
  if (node.kind !== 'path' || node.from) return undefined;
  const table = tableIn(compiler, node);
  const from = table ?? (columnIn(compiler.sheet, node.names) ? undefined : compiler.sheet);
  if (!from) return undefined;
  const names = node.names.slice(table ? 1 : 0);
  const { sheet, used } = descend(from, names);
  const rest = names.slice(used);
  // `enemies.orc.count` names one child by its key, and is no column of all the children.
  const isOfAll = used > 0 && (rest.length === 0 || columnIn(sheet, rest) !== undefined);
  if (isOfAll) return { sheet, rest, table };
  return table && { sheet: table, rest: names, table };
}

export function mentionTable({ onMention }: Compiler, { head }: Sheet, { start, end }: Name): void {
  onMention?.({ kind: 'table', table: head.id, start, end });
}

function field(value: Result, step: string | number): Result {
  if (value === null || value instanceof UnknownValue) return value;
  if (typeof value !== 'object' || value instanceof Amount) return ERRORS.value;
  if (Object.hasOwn(value, step)) return (value as Record<string, Value>)[step]!;
  // `units.count` in a list or a map of records is the list of their counts.
  const records = Object.values(value).filter(
    (item) => typeof item === 'object' && item !== null && !Array.isArray(item),
  );
  const isOfAll =
    records.length === Object.keys(value).length &&
    records.some((item) => Object.hasOwn(item as object, step));
  if (isOfAll) return records.flatMap((item) => field(item, step) as Value);
  return Array.isArray(value) && value.length === 0 && !/^\d+$/.test(String(step)) ? [] : null;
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

const hasField = (sheet: Sheet, names: Name[]): boolean =>
  Boolean(columnIn(sheet, names) ?? ancestorNamed(sheet, names)) || nestedDepth(sheet, names) > 0;

/** A child's formula names its parent's field as `parent.delay`, through its ancestor column, or by its bare name. */
function ancestorNamed(sheet: Sheet, names: Name[]): { ancestor: Sheet; rest: Name[] } | undefined {
  const [{ parent }, match] = [sheet, columnIn(sheet, names)];
  if (!parent) return undefined;
  if (!match) {
    if (names.length > 1 && names[0]!.text.toLowerCase() === 'parent')
      return { ancestor: parent, rest: names.slice(1) };
    return nestedDepth(sheet, names) === 0 && hasField(parent, names)
      ? { ancestor: parent, rest: names }
      : undefined;
  }
  const steps = ancestorColumns(sheet.head).reverse().indexOf(match.found);
  if (steps < 0 || match.rest.length === 0) return undefined;
  return {
    ancestor: Array.from({ length: steps }).reduce<Sheet>((above) => above.parent!, parent),
    rest: match.rest,
  };
}

function readColumn(
  compiler: Compiler,
  sheet: Sheet,
  findRow: FindRow,
  names: Name[],
  reaches: Reach[],
): Evaluate {
  const { id: table, name: tableName, columns } = sheet.head;
  const { text: name } = names[0]!;
  const match = columnIn(sheet, names);
  const inRow = (read: (row: Row) => Result) => () => {
    const row = findRow();
    return row === null || row instanceof UnknownValue ? row : read(row);
  };
  const depth = match ? 0 : nestedDepth(sheet, names);
  if (depth > 0) {
    const read = nestedValue(sheet, names.slice(0, depth), compiler.reads, reaches.at(-1)!);
    const [child, next] = [descend(sheet, names), names[depth]];
    // A mistyped field would otherwise be blank in every row.
    const isKnown =
      !next ||
      (child.used === depth &&
        (child.sheet.head.parent!.kind === 'map' ||
          /^\d+$/.test(next.text) ||
          columnIn(child.sheet, names.slice(depth)) ||
          nestedDepth(child.sheet, names.slice(depth)) > 0));
    if (isKnown) return within(inRow(read), names.slice(depth));
  }
  const above = ancestorNamed(sheet, names);
  if (above) {
    const { ancestor, rest } = above;
    if (match) compiler.onMention?.({ kind: 'column', table, column: match.found.id, ...match.stretch });
    compiler.reads.push(...ancestor.pathReads('any'), { table: ancestor.head.id, reach: 'any' });
    for (const reach of reaches) compiler.reads.push(...sheet.pathReads(reach));
    const findAncestor = inRow((row) => (sheet.rowAbove(ancestor, row) ?? ERRORS.noRow) as Result) as FindRow;
    return readColumn(compiler, ancestor, findAncestor, rest, ['any']);
  }
  const typed = depth > 0 ? names.map(({ text }) => text).join('.') : name;
  const { found, stretch, rest } =
    match ??
    refuseAt(
      names[depth]!,
      'unknownColumn',
      { table: tableName, name: typed },
      nearest(typed, namesOf(columns)),
    );
  compiler.onMention?.({ kind: 'column', table, column: found.id, ...stretch });
  for (const reach of reaches) compiler.reads.push({ table, column: found.id, reach });
  return follow(
    compiler,
    inRow((row) => sheet.read(row, found)),
    found,
    rest,
  );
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
  const own = columnIn(compiler.sheet, [name])?.found;
  const isList = own
    ? own.type === 'list' || own.type === 'nested'
    : compiler.sheet && nestedDepth(compiler.sheet, [name]) > 0;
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
  const { here, loops, reaches } = compiler;
  const rows = rowsNamedBy(compiler, node);
  const cursor = rows && loops.find(({ sheet }) => sheet === rows.sheet);
  if (rows && cursor && (rows.rest.length > 0 || rows.sheet !== rows.table)) {
    if (rows.table) mentionTable(compiler, rows.table, names[0]!);
    compiler.varies.push(cursor);
    // The rows of a plain list have one column, which `sum(costs)` need not name.
    const rest =
      rows.rest.length > 0 ? rows.rest : [{ ...names.at(-1)!, text: VALUE_COLUMN, start: node.end }];
    const quiet = rows.rest.length > 0 ? compiler : { ...compiler, onMention: undefined };
    return readColumn(quiet, cursor.sheet, () => cursor.row, rest, ['any']);
  }
  const related = names.length > 1 && compiler.related?.get(names[0]!.text.toLowerCase());
  if (related && !(here && hasField(here.sheet, names))) {
    compiler.varies.push('variable');
    const findRow = () => (related.row.id === 0 ? null : related.row);
    return readColumn(compiler, related.sheet, findRow, names.slice(1), ['any']);
  }
  if (rows?.table && !columnIn(here?.sheet, names)) {
    mentionTable(compiler, rows.table, names[0]!);
    refuseAt(node, 'formulaWhichRow', { table: rows.table.head.name });
  }
  if (!here || !hasField(here.sheet, names)) return readConstant(compiler, names);
  compiler.varies.push(here);
  return readColumn(compiler, here.sheet, () => here.row, names, reaches);
}

/** `params[0]` is the column `params.0` where a list was read as columns, so that it depends on that column alone. */
function asColumnPath(
  { book }: Compiler,
  { from, keys: [key, second], end }: NodeOf<'index'>,
): NodeOf<'path'> | undefined {
  if (from.kind !== 'path' || key?.kind !== 'literal' || second) return undefined;
  const text = String(key.value);
  const ending = `.${from.names.at(-1)!.text}.${text}`;
  const exists = book.sheets.some(({ head }) => head.columns.some(({ name }) => `.${name}`.endsWith(ending)));
  return exists ? { ...from, end, names: [...from.names, { text, start: key.start, end }] } : undefined;
}

export function compileIndex(compiler: Compiler, node: NodeOf<'index'>): Evaluate {
  const found = lookUp(compiler, node);
  if (found) refuseAt(node, 'formulaWhichColumn', { table: found.sheet.head.name });
  const column = asColumnPath(compiler, node);
  if (column) return compilePath(compiler, column);
  const steps = node.keys.map(compiler.compile);
  const outer = compiler.compile(node.from);
  return () =>
    steps.reduce((value, step) => {
      const key = Array.isArray(value) ? toNumber(step()) : step();
      return key === null || key instanceof UnknownValue ? key : field(value, identityOf(key));
    }, outer());
}
