// The functions that depend on where a row stands: `row()`, `prev(x)` and `running(x)`.
import type { Node } from '../syntax/parse';
import { add } from './arithmetic';
import type { Reach } from './book';
import type { Compiler, Cursor } from './compiler';
import { UnknownValue, identityOf, type Result, type Evaluate } from './results';

function reaching(compiler: Compiler, reaches: Reach[], node: Node): Evaluate {
  const before = compiler.reaches;
  compiler.reaches = reaches;
  const evaluate = compiler.compile(node);
  compiler.reaches = before;
  return evaluate;
}

function onRow<T>(cursor: Cursor, position: number, work: () => T): T {
  const { row, index } = cursor;
  cursor.index = position;
  cursor.row = cursor.sheet.rows[position]!;
  const result = work();
  cursor.index = index;
  cursor.row = row;
  return result;
}

function previous(compiler: Compiler, here: Cursor, [value, first]: Node[]): Evaluate {
  const above = reaching(compiler, ['above'], value!);
  const instead = first ? compiler.compile(first) : () => null;
  return () => (here.index === 0 ? instead() : onRow(here, here.index - 1, above));
}

function running(compiler: Compiler, here: Cursor, args: Node[]): Evaluate {
  const [value, group] = args.map((arg) => reaching(compiler, [...compiler.reaches, 'above'], arg));
  const totals: Result[] = [];
  const perGroup = new Map<string, Result>();
  let unplaced: UnknownValue | undefined;
  const addRow = () => {
    const [number, key] = [value!(), group?.() ?? null];
    if (key instanceof UnknownValue) unplaced ??= key;
    if (unplaced || key instanceof UnknownValue) return unplaced!;
    const soFar = perGroup.get(identityOf(key)) ?? 0;
    const total = add(soFar, number ?? 0);
    perGroup.set(identityOf(key), total);
    return total;
  };
  return () => {
    while (totals.length <= here.index) totals.push(onRow(here, totals.length, addRow));
    return totals[here.index]!;
  };
}

export const POSITIONAL_FUNCTIONS = {
  row: { least: 0, most: 0, compile: (_: Compiler, here: Cursor) => () => here.index + 1 },
  prev: { least: 1, most: 2, compile: previous },
  running: { least: 1, most: 2, compile: running },
};
