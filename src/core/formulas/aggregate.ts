// Compiles aggregates such as `sum(Drops.weight where Drops.pool = pool)`, with an index so that each row of the
// formula's table does not go through all of `Drops`.
import type { Node, NodeOf } from '../syntax/parse';
import { refuseAt, spellName } from '../syntax/tokens';
import { VALUE_COLUMN } from '../tables/locate';
import type { Row } from '../tables/table';
import { isOrdinary } from './arithmetic';
import type { Read } from './book';
import { cursorOn, type Compiler, type Cursor } from './compiler';
import { OPERATORS } from './functions';
import { columnIn, mentionTable, rowsNamedBy } from './names';
import { UnknownValue, quantityIdentity, toBoolean, type Known, type Result, type Evaluate } from './results';

type Reduce = (results: Result[]) => Result;
type IsAggregate = (node: NodeOf<'call'>) => boolean;

type NamedRows = NonNullable<ReturnType<typeof rowsNamedBy>>;

/** Finds the rows that an aggregate goes through: the first that are named without a key, outside inner aggregates. */
function rowsWithin(compiler: Compiler, node: Node, isAggregate: IsAggregate): NamedRows | undefined {
  const among = (nodes: Node[]) =>
    nodes.reduce<NamedRows | undefined>(
      (found, next) => found ?? rowsWithin(compiler, next, isAggregate),
      undefined,
    );
  if (node.kind === 'path') return node.from ? among([node.from]) : rowsNamedBy(compiler, node);
  if (node.kind === 'index')
    return among(rowsNamedBy(compiler, node.from)?.rest.length === 0 ? node.keys : [node.from, ...node.keys]);
  if (node.kind === 'call') return isAggregate(node) && node.args.length === 1 ? undefined : among(node.args);
  return node.kind === 'operation' ? among(node.args) : undefined;
}

const conjuncts = (node: Node): Node[] =>
  node.kind === 'operation' && node.operator === 'and' ? node.args.flatMap(conjuncts) : [node];

function compilePart(compiler: Compiler, cursor: Cursor, node: Node) {
  const from = compiler.varies.length;
  const evaluate = compiler.compile(node);
  const varies = compiler.varies.slice(from);
  return { evaluate, inner: varies.includes(cursor), outer: varies.some((other) => other !== cursor) };
}

/** Whether a comparison may meet a `5m`. Its value depends on its column, so an index cannot answer that comparison. */
const mayMeetBareM = ({ book }: Compiler, sides: Node[], reads: Read[]) =>
  sides.some(
    (side) => side.kind === 'literal' && (typeof side.value === 'number' || /\dm$/.test(String(side.value))),
  ) &&
  reads.some(({ table, column }) =>
    book.sheet(table).head.columns.some(({ id, type }) => id === column && type === 'text'),
  );

/** Sorts a condition into equalities, which an index answers, and tests that each row has to pass. */
function compileCondition(compiler: Compiler, cursor: Cursor, where: Node | undefined) {
  const condition = {
    grouping: [] as Evaluate[],
    wanted: [] as Evaluate[],
    tests: [] as Evaluate[],
    outer: false,
  };
  for (const node of where ? conjuncts(where) : []) {
    const isEquality = node.kind === 'operation' && node.operator === '=';
    const from = compiler.reads.length;
    const parts = (isEquality ? node.args : [node]).map((part) => compilePart(compiler, cursor, part));
    const [own, other] = [parts.find((part) => part.inner && !part.outer), parts.find((part) => !part.inner)];
    if (own && other && !(isEquality && mayMeetBareM(compiler, node.args, compiler.reads.slice(from)))) {
      condition.grouping.push(own.evaluate);
      condition.wanted.push(other.evaluate);
      continue;
    }
    const sides = parts.map(({ evaluate }) => evaluate);
    condition.tests.push(isEquality ? OPERATORS['=']!.build(sides) : sides[0]!);
    condition.outer ||= parts.some(({ outer }) => outer);
  }
  return condition;
}

function groupOf(parts: Evaluate[]): string | UnknownValue {
  const values = parts.map((part) => part());
  return (
    values.find((value) => value instanceof UnknownValue) ??
    (values as Known[]).map(quantityIdentity).join('\0')
  );
}

/**
 * Groups the rows for an index. A row whose key is an error or TBD could be in any group, so that key is returned
 * instead.
 */
function indexRows(cursor: Cursor, grouping: Evaluate[]): Map<string, Row[]> | UnknownValue {
  const { book, rows } = cursor.sheet;
  const { onRead } = book;
  const groups = new Map<string, Row[]>();
  try {
    for (const row of rows) {
      cursor.row = row;
      book.onRead = undefined;
      const group = groupOf(grouping);
      book.onRead = onRead;
      // The key is evaluated again with `onRead` back in place, so that a trace shows the cell at fault.
      if (group instanceof UnknownValue) return groupOf(grouping) as UnknownValue;
      (groups.get(group) ?? groups.set(group, []).get(group)!).push(row);
    }
    return groups;
  } finally {
    book.onRead = onRead;
  }
}

function overTable(
  compiler: Compiler,
  { sheet, table }: NamedRows,
  { name, args: [node], where }: NodeOf<'call'>,
  reduce: Reduce,
) {
  const cursor = cursorOn(sheet);
  compiler.reads.push({ table: sheet.head.id, reach: 'any' });
  compiler.loops.unshift(cursor);
  const named = rowsNamedBy(compiler, node!);
  const isWhole = named?.sheet === sheet && named.rest.length === 0;
  const countsRows = isWhole && name.text.toLowerCase() === 'count';
  const hasOneValue = sheet !== table && sheet.head.columns.some((column) => column.name === VALUE_COLUMN);
  if (isWhole && !countsRows && !hasOneValue)
    refuseAt(node!, 'formulaWhichColumn', { table: sheet.head.name });
  if (countsRows && named.table) mentionTable(compiler, named.table, (node as NodeOf<'path'>).names[0]!);
  const value = countsRows ? { evaluate: () => 1, outer: false } : compilePart(compiler, cursor, node!);
  const { grouping, wanted, tests, outer } = compileCondition(compiler, cursor, where);
  compiler.loops.shift();
  // The aggregate's own loop ends here, so the formula around it does not depend on that loop's row.
  compiler.varies = compiler.varies.filter((other) => other !== cursor);

  const reduceRows = (rows: Row[], passes: Evaluate) => {
    const results: Result[] = [];
    for (const row of rows) {
      cursor.row = row;
      const truth = toBoolean(passes());
      if (truth instanceof UnknownValue) return truth;
      if (truth) results.push(value.evaluate());
    }
    return reduce(results);
  };
  if (!table) {
    // The row's own children are few, and need no index.
    const here = compiler.here!;
    compiler.varies.push(here);
    compiler.reads.push(...here.sheet.pathReads('row'), ...sheet.pathReads('any'));
    tests.push(...grouping.map((own, at) => OPERATORS['=']!.build([own, wanted[at]!])));
    const passesAll = OPERATORS.and!.build(tests);
    return () => reduceRows(sheet.rowsUnder(here.sheet, here.row), passesAll);
  }
  const passes = OPERATORS.and!.build(tests);
  const known = new Map<string, Result>();
  let groups: ReturnType<typeof indexRows> | undefined;
  return () => {
    groups ??= indexRows(cursor, grouping);
    const group = groupOf(wanted);
    if (groups instanceof UnknownValue) return groups;
    if (group instanceof UnknownValue) return group;
    if (outer || value.outer || !known.has(group))
      known.set(group, reduceRows(groups.get(group) ?? [], passes));
    return known.get(group)!;
  };
}

/** Refuses `sum(hp)`, which would add up one cell, and suggests `sum(Table.hp)` for the whole column. */
function checkNotOneCell({ sheet }: Compiler, { name, args: [only, ...more] }: NodeOf<'call'>): void {
  if (!sheet || only?.kind !== 'path' || only.from || more.length > 0) return;
  const match = columnIn(sheet, only.names);
  if (!match || match.rest.length > 0 || ['list', 'nested'].includes(match.found.type)) return;
  const column = [sheet.head.name, match.found.name].map(spellName).join('.');
  refuseAt(only, 'formulaOneCell', { formula: `${name.text}(${column})` });
}

export function compileAggregate(
  compiler: Compiler,
  node: NodeOf<'call'>,
  reduce: Reduce,
  isAggregate: IsAggregate,
): Evaluate {
  const { name, args, where } = node;
  const [rows] = (args.length === 1 ? [args[0]!, ...(where ? [where] : [])] : []).flatMap(
    (part) => rowsWithin(compiler, part, isAggregate) ?? [],
  );
  if (rows) return overTable(compiler, rows, node, reduce);
  checkNotOneCell(compiler, node);
  if (where) refuseAt(where, 'formulaWhere');
  const values = args.map(compiler.compile);
  const lowerName = name.text.toLowerCase();
  // An empty cell makes `max(hp, 1)` empty and not 1, as it does in arithmetic.
  const reduceValues = (results: Result[]) =>
    results.includes(null) && lowerName !== 'count' ? null : reduce(results.flat());
  if (values.length !== 2 || (lowerName !== 'min' && lowerName !== 'max'))
    return () => reduceValues(values.map((value) => value()));
  // A damage formula such as `max(1, atk - def)` is worked out for every blow, so two numbers need no lists.
  const [first, second, pick] = [values[0]!, values[1]!, Math[lowerName]];
  return () => {
    const a = first();
    const b = second();
    return isOrdinary(a) && isOrdinary(b) ? pick(a, b) : reduceValues([a, b]);
  };
}
