import { problem, UserError, refuse } from '../base/problems';
import type { Book, Read, Sheet } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import {
  Amount,
  errorIn,
  UnknownValue,
  identityOf,
  toBoolean,
  toNumber,
  writeResult,
  type Result,
} from '../formulas/results';
import type { PlacedRow } from '../project/pages';
import { OPERANDS, RULE_FORMULAS, type Operand, type Rule } from '../project/rule';
import { parseFormula, type Node } from '../syntax/parse';
import { tidy } from '../tables/numbers';
import type { Check, Fault } from './check';
import { KINDS, NUMERIC_KINDS, type Entry, type Group } from './kinds';

function compileOther(book: Book, { other }: Rule): { reads: Read[]; others(): Set<string> } {
  if (!other) return { reads: [], others: () => new Set() };
  const sheet = book.sheet(other.table);
  const { reads, evaluate } = compileFormula(other.value, { book, sheet });
  let values: Set<string> | undefined;
  const known = (result: Result) =>
    result === null || result instanceof UnknownValue ? [] : [result].flat().map(identityOf);
  return {
    reads: [{ table: sheet.head.id }, ...reads].map((read) => ({ ...read, reach: 'any' })),
    others: () => (values ??= new Set(sheet.rows.flatMap((row, index) => known(evaluate(row, index))))),
  };
}

function compileParts(sheet: Sheet, rule: Rule) {
  /** The first column that `value` names is the cell to mark. */
  let column: number | undefined;
  const parts = RULE_FORMULAS.flatMap((part) => {
    const text = rule[part];
    if (text === undefined) return [];
    const formula = compileFormula(text, {
      book: sheet.book,
      sheet,
      onMention(mention) {
        if (part === 'value' && mention.kind === 'column' && mention.table === sheet.head.id)
          column ??= mention.column;
      },
    });
    return [[part, formula] as const];
  });
  return { parts: new Map(parts), column: column ?? sheet.head.key[0] ?? sheet.head.columns[0]?.id };
}

/** The values that a condition compares: `a` and `b + 1` in `a <= b + 1`. */
const comparedIn = (node: Node): Node[] =>
  node.kind === 'operation' && /^(?:and|or|not|[<>=]+)$/.test(node.operator)
    ? node.args.flatMap(comparedIn)
    : [node];

export interface CompiledRule extends Check {
  /** The rows that pass the rule's `where`, grouped by its `per`. */
  groupsOf(rows: PlacedRow[]): Group[];
}

/** Refuses a rule that lacks a part or has a wrong formula. */
export function compileRule(book: Book, rule: Rule): CompiledRule {
  const needs: Operand[] = OPERANDS[rule.kind].needs;
  if (needs.length > 0 && needs.every((operand) => rule[operand] === undefined))
    refuse('ruleIncomplete', { kind: rule.kind, parts: needs.join(' / ') });
  const sheet = book.sheet(rule.table);
  const { parts, column } = compileParts(sheet, rule);
  const { reads, others } = compileOther(book, rule);
  const [kind, context] = [KINDS[rule.kind], { rule, others }];
  const inspect = 'each' in kind ? kind.each(context) : undefined;
  const sides =
    rule.kind === 'formula'
      ? comparedIn(parseFormula(rule.value)).map((node) => compileFormula(node, { book, sheet }))
      : undefined;

  const groupsOf = (rows: PlacedRow[], faults: Fault[] = []) => {
    const evaluate = (part: (typeof RULE_FORMULAS)[number], { row, index }: PlacedRow) => {
      const given = parts.get(part)?.evaluate(row, index) ?? null;
      const isNumber = part === 'value' ? NUMERIC_KINDS.includes(rule.kind) : part !== 'per';
      const isNoNumber = isNumber && given instanceof Amount && given.number instanceof UnknownValue;
      const result = part === 'where' ? toBoolean(given) : isNoNumber ? given.number : given;
      // An error in a rule's formula is a finding, so that the rule does not seem to hold. A faulty cell has its own.
      if (
        result instanceof UnknownValue &&
        errorIn(result.text) &&
        !(part === 'value' && sheet.read(row, marked) instanceof UnknownValue)
      )
        faults.push({
          row: row.id,
          column,
          problem: result.cause?.() ?? problem('ruleFails', { formula: rule[part], text: result.text }),
        });
      return result;
    };
    const marked = sheet.head.columns.find(({ id }) => id === column)!;
    const groups = new Map<string, Group>();
    for (const placed of rows) {
      if (parts.has('where') && evaluate('where', placed) !== true) continue;
      const [value, per] = [evaluate('value', placed), evaluate('per', placed)];
      if (per instanceof UnknownValue) continue;
      const name = identityOf(per);
      const group = groups.get(name) ?? groups.set(name, { name, entries: [], hasGaps: false }).get(name)!;
      const figure: Entry['figure'] = (operand) => {
        const number = toNumber(evaluate(operand, placed));
        return typeof number === 'number' ? tidy(number) : undefined;
      };
      if (value instanceof UnknownValue) group.hasGaps = true;
      else group.entries.push({ placed, value, figure });
    }
    return [...groups.values()];
  };

  const run: Check['run'] = (rows) => {
    const faults: Fault[] = [];
    for (const group of groupsOf(rows(), faults)) {
      const found =
        'group' in kind
          ? kind.group(context, group)
          : group.entries.map((entry) => [entry, inspect!(entry)] as const);
      for (const [{ placed }, wrong] of found) {
        if (!wrong) continue;
        const compared = sides?.map((side) => writeResult(side.evaluate(placed.row, placed.index)));
        faults.push({ row: placed.row.id, column, problem: wrong, compared });
      }
    }
    return faults;
  };
  const isWhole = 'group' in kind;
  const own = [...parts.values()].flatMap((part) => part.reads);
  return {
    sheet,
    isWhole,
    run,
    groupsOf,
    reads: [...own, ...reads, ...(isWhole ? [{ table: sheet.head.id, reach: 'any' as const }] : [])],
  };
}

/** Compiles a rule, or returns why it does not compile as a list of faults. */
export function tryRule(book: Book, rule: Rule): CompiledRule | Fault[] {
  try {
    return compileRule(book, rule);
  } catch (error) {
    if (error instanceof UserError) return error.problems.map((found) => ({ problem: found }));
    throw error;
  }
}
