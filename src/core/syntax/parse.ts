// The parser is our own because every node needs its place in the text: errors point there, and renames rewrite it.
import { UserError } from '../base/problems';
import { exactNumber } from '../tables/numbers';
import { refuseAt, tokenize, type TextRange, type Token } from './tokens';

const MAX_FORMULA_LENGTH = 2000;

export interface Name extends TextRange {
  text: string;
}

export type Node = TextRange &
  (
    | { kind: 'literal'; value: number | string | boolean; suffix?: string }
    /** Names joined by dots, such as `a.b.c`. In `(…).b.c`, `from` is the expression before the first dot. */
    | { kind: 'path'; from?: Node; names: Name[] }
    | { kind: 'index'; from: Node; keys: Node[] }
    | { kind: 'call'; name: Name; args: Node[]; where?: Node }
    | { kind: 'operation'; operator: string; args: Node[] }
  );
export type NodeOf<Kind extends Node['kind']> = Extract<Node, { kind: Kind }>;

const NOT = 3;
const COMPARISON = 4;
const SIGN = 8;
const STRENGTH: Record<string, number> = {
  or: 1,
  and: 2,
  ...Object.fromEntries(['=', '<>', '<', '<=', '>', '>='].map((operator) => [operator, COMPARISON])),
  '&': 5,
  '+': 6,
  '-': 6,
  '*': 7,
  '/': 7,
  '^': 9,
};

class Parser {
  readonly #tokens: Token[];
  #at = 0;
  readonly #enclosed = new Set<Node>();
  /** The powers that Excel would group another way, and that have no parentheses to show it. */
  readonly barePowers: TextRange[] = [];

  constructor(formula: string) {
    this.#tokens = tokenize(formula);
  }

  get #next(): Token {
    return this.#tokens[this.#at]!;
  }

  #from(start: number): TextRange {
    return { start, end: this.#tokens[this.#at - 1]!.end };
  }

  #skip(mark: string): boolean {
    const found = this.#next.kind === 'mark' && this.#next.text === mark;
    if (found) this.#at++;
    return found;
  }

  #stuck(): never {
    const { kind, text } = this.#next;
    refuseAt(this.#next, kind === 'end' ? 'formulaUnfinished' : 'formulaUnexpected', { text });
  }

  #close(open: Token, mark: string): void {
    if (this.#skip(mark)) return;
    if (this.#next.kind === 'end') refuseAt(open, 'formulaUnclosed', { text: open.text });
    this.#stuck();
  }

  whole(): Node {
    const node = this.#expression();
    return this.#next.kind === 'end' ? node : this.#stuck();
  }

  #expression(floor = 0): Node {
    let left = this.#prefixed();
    for (let previous = 0; ;) {
      const { kind, text: operator } = this.#next;
      const strength = (kind === 'mark' && STRENGTH[operator]) || 0;
      if (strength <= floor) return left;
      // `1 <= x <= 9` would compare true or false with 9, and so always hold.
      if (strength === COMPARISON && previous === COMPARISON) refuseAt(this.#next, 'formulaChained');
      previous = strength;
      this.#at++;
      const right = operator === '^' ? this.#power() : this.#expression(strength);
      left = { kind: 'operation', operator, args: [left, right], ...this.#from(left.start) };
    }
  }

  /** Parses what follows a minus sign or a `^`, and notes a power there that has no parentheses. */
  #power(): Node {
    const { start } = this.#next;
    const node = this.#expression(SIGN);
    if (node.kind === 'operation' && node.operator === '^' && !this.#enclosed.has(node))
      this.barePowers.push(this.#from(start));
    return node;
  }

  #prefixed(): Node {
    const { start } = this.#next;
    if (this.#skip('+')) return this.#expression(SIGN);
    const operator = this.#skip('-') ? 'negate' : this.#skip('not') ? 'not' : null;
    if (!operator) return this.#suffixed(this.#primary());
    const args = [operator === 'not' ? this.#expression(NOT) : this.#power()];
    return { kind: 'operation', operator, args, ...this.#from(start) };
  }

  #suffixed(first: Node): Node {
    for (let node = first; ;) {
      const open = this.#next;
      if (this.#skip('%'))
        node = { kind: 'operation', operator: '%', args: [node], ...this.#from(node.start) };
      else if (this.#skip('[')) {
        const keys = this.#list();
        this.#close(open, ']');
        node = { kind: 'index', from: node, keys, ...this.#from(node.start) };
      } else if (this.#skip('.')) {
        const name = this.#next;
        if (name.kind !== 'name' && name.kind !== 'quoted') this.#stuck();
        this.#at++;
        const path = node.kind === 'path' ? node : { from: node, names: [] };
        node = { kind: 'path', from: path.from, names: [...path.names, name], ...this.#from(node.start) };
      } else return node;
    }
  }

  #list(): Node[] {
    const nodes = [this.#expression()];
    while (this.#skip(',')) nodes.push(this.#expression());
    return nodes;
  }

  #call(name: Token): Node {
    const open = this.#tokens[this.#at - 1]!;
    if (this.#skip(')')) return { kind: 'call', name, args: [], ...this.#from(name.start) };
    const args = this.#list();
    const where = this.#skip('where') ? this.#expression() : undefined;
    this.#close(open, ')');
    return { kind: 'call', name, args, where, ...this.#from(name.start) };
  }

  #primary(): Node {
    const token = this.#next;
    const { kind, text, start, end } = token;
    if (this.#skip('(')) {
      const inner = this.#expression();
      this.#close(token, ')');
      this.#enclosed.add(inner);
      return inner;
    }
    const isLogic = kind === 'mark' && (text === 'and' || text === 'or');
    if (kind === 'end' || (kind === 'mark' && !(isLogic && this.#tokens[this.#at + 1]!.text === '(')))
      this.#stuck();
    this.#at++;
    if (kind === 'number')
      return {
        kind: 'literal',
        value: /^[1-9]\d*$/.test(text) ? exactNumber(text) : Number(text),
        suffix: token.suffix,
        start,
        end,
      };
    if (kind === 'text') return { kind: 'literal', value: text, start, end };
    if (kind !== 'quoted' && this.#skip('(')) return this.#call(token);
    if (kind === 'name' && (text === 'true' || text === 'false'))
      return { kind: 'literal', value: text === 'true', start, end };
    return { kind: 'path', names: [token], start, end };
  }
}

export function parseFormula(formula: string): Node {
  if (formula.length > MAX_FORMULA_LENGTH) {
    const excess = { start: MAX_FORMULA_LENGTH, end: formula.length };
    refuseAt(excess, 'formulaTooLong', { limit: MAX_FORMULA_LENGTH });
  }
  // A formula that is only `10,000` is that number, although a comma otherwise separates arguments.
  if (/^\s*[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?\s*$/.test(formula))
    return { kind: 'literal', value: Number(formula.replaceAll(',', '')), start: 0, end: formula.length };
  return new Parser(formula).whole();
}

/** Rewrites `-x^2` as `-(x^2)` and `2^3^2` as `2^(3^2)`, as Excel groups both the other way. Invalid text is kept. */
export function withParentheses(formula: string): string {
  if (!formula.includes('^') || formula.length > MAX_FORMULA_LENGTH) return formula;
  try {
    const parser = new Parser(formula);
    parser.whole();
    const marks = parser.barePowers.flatMap(({ start, end }) => [
      { at: start, mark: '(' },
      { at: end, mark: ')' },
    ]);
    return marks
      .sort((a, b) => b.at - a.at)
      .reduce((text, { at, mark }) => text.slice(0, at) + mark + text.slice(at), formula);
  } catch (error) {
    if (error instanceof UserError) return formula;
    throw error;
  }
}
