// Turns a formula into a closure. No text is ever run as code.
import { nearest } from '../base/problems';
import { parseFormula, type Node, type NodeOf } from '../syntax/parse';
import { refuseAt } from '../syntax/tokens';
import type { Row } from '../tables/table';
import { compileAggregate } from './aggregate';
import { compileArithmetic, isArithmetic } from './arithmetic';
import type { Read } from './book';
import { cursorOn, type Compiler, type Scope } from './compiler';
import { FUNCTION_NAMES, FUNCTIONS, OPERATORS, OTHER_NAMES } from './functions';
import { compileIndex, compilePath } from './names';
import { POSITIONAL_FUNCTIONS } from './positional';
import { AGGREGATES } from './reducers';
import { finite, type Result, type Evaluate } from './results';

export interface Formula {
  reads: Read[];
  /** Works the formula out for a row at a position. It caches aggregates, so compile again after the tables change. */
  evaluate(row?: Row, index?: number): Result;
}

function entry<T>(entries: Record<string, T>, { name }: NodeOf<'call'>): T | undefined {
  const written = name.text.toLowerCase();
  const known = Object.hasOwn(OTHER_NAMES, written) ? OTHER_NAMES[written]! : written;
  return Object.hasOwn(entries, known) ? entries[known] : undefined;
}

function checkCount(node: NodeOf<'call'>, { least, most }: { least: number; most: number }): void {
  const { args, name } = node;
  if (args.length < least) refuseAt(node, 'formulaTooFew', { name: name.text, bound: least });
  if (args.length > most) refuseAt(args[most]!, 'formulaTooMany', { name: name.text, bound: most });
}

function compileCall(compiler: Compiler, node: NodeOf<'call'>): Evaluate {
  const { name, args, where } = node;
  const reduce = entry(AGGREGATES, node);
  if (reduce) {
    checkCount(node, { least: 1, most: Infinity });
    return compileAggregate(compiler, node, reduce, (inner) => entry(AGGREGATES, inner) !== undefined);
  }
  const found =
    entry(FUNCTIONS, node) ??
    entry(POSITIONAL_FUNCTIONS, node) ??
    refuseAt(name, 'formulaUnknownFunction', { name: name.text }, nearest(name.text, FUNCTION_NAMES));
  if (where) refuseAt(where, 'formulaWhere');
  checkCount(node, found);
  if ('build' in found) return found.build(args.map(compiler.compile));
  const here = compiler.here ?? refuseAt(name, 'formulaNeedsRow', { name: name.text });
  compiler.varies.push(here);
  compiler.reads.push({ table: here.sheet.head.id, reach: 'above' });
  return found.compile(compiler, here, args);
}

function compileNode(compiler: Compiler, node: Node): Evaluate {
  switch (node.kind) {
    case 'literal': {
      const { suffix } = node;
      // `3k` is ambiguous where a column or variable is named `k`, because it may be meant as `3 * k`.
      if (
        suffix &&
        (compiler.variables?.has(suffix) || compiler.sheet?.head.columns.some(({ name }) => name === suffix))
      )
        refuseAt(node, 'formulaUnitOrName', { name: suffix });
      const value = typeof node.value === 'number' ? finite(node.value) : node.value;
      return () => value;
    }
    case 'operation':
      if (isArithmetic(node)) return compileArithmetic(node, compiler.compile);
      return OPERATORS[node.operator]!.build(node.args.map(compiler.compile));
    case 'call':
      return compileCall(compiler, node);
    case 'path':
      return compilePath(compiler, node);
    case 'index':
      return compileIndex(compiler, node);
  }
}

/** Compiles a formula. For an invalid one, it throws a `UserError` that says which part of the text is at fault. */
export function compileFormula(formula: string | Node, scope: Scope): Formula {
  const here = scope.sheet && cursorOn(scope.sheet);
  const compiler: Compiler = {
    ...scope,
    here,
    reaches: ['row'],
    loops: [],
    reads: [],
    varies: [],
    compile: (node) => compileNode(compiler, node),
  };
  const evaluate = compiler.compile(typeof formula === 'string' ? parseFormula(formula) : formula);
  return {
    reads: compiler.reads,
    evaluate(row, index = 0) {
      if (here && row) [here.row, here.index] = [row, index];
      return evaluate();
    },
  };
}
