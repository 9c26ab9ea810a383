import { refuse, type Details, type ProblemCode } from '../base/problems';
import { readQuantity } from '../tables/quantities';

/** A part of a formula's text, from `start` up to, but not including, `end`. */
export interface TextRange {
  start: number;
  end: number;
}

export interface Token extends TextRange {
  /** A `quoted` name stood in square brackets, and so is never a keyword or a function. */
  kind: 'number' | 'text' | 'name' | 'quoted' | 'mark' | 'end';
  text: string;
  /** The unit of a number such as `250ms`, whose `text` is its plain value. */
  suffix?: string;
}

const KEYWORDS = ['and', 'or', 'not', 'where', 'true', 'false'];
const NAME = /[\p{L}_][\p{L}\p{N}\p{M}_]*/uy;

/** A scenario's parameter, such as `@stage`. Only a row filter may name one. */
const PARAMETER = /@[\p{L}\p{N}\p{M}_]+/uy;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const QUANTITY = /\d+(?::\d\d){1,2}(?:\.\d+)?|[\d.]+\p{L}+(?: ?[\d.]+\p{L}+)*/uy;
const TEXT = /"(?:[^"]|"")*"/y;
const QUOTED = /\[(?:[^\]]|\]\])*\]/y;
const MARK = /<=|>=|<>|!=|==|&&|\|\||[-+*/^&%=<>(),.[\]×÷−≤≥≠]/y;
const SPELLINGS: Record<string, string> = {
  '==': '=',
  '!=': '<>',
  '≠': '<>',
  '≤': '<=',
  '≥': '>=',
  '×': '*',
  '÷': '/',
  '−': '-',
  '&&': 'and',
  '||': 'or',
};

export function refuseAt(
  { start, end }: TextRange,
  code: ProblemCode,
  details: Details = {},
  suggestion?: string,
): never {
  refuse(code, details, { stretch: { start, end }, suggestion });
}

const endsValue = (token?: Token) =>
  token !== undefined && (token.kind !== 'mark' || token.text === ')' || token.text === ']');

export function tokenize(formula: string): Token[] {
  const tokens: Token[] = [];
  // Excel users start a formula with an equals sign, so one is skipped.
  let start = /^\s*=(?!=)/.exec(formula)?.[0].length ?? 0;
  const match = (pattern: RegExp) => ((pattern.lastIndex = start), pattern.exec(formula)?.[0]);
  const add = (kind: Token['kind'], written: string, text = written, suffix?: string) => {
    tokens.push({ kind, text, start, end: start + written.length, ...(suffix && { suffix }) });
    start += written.length;
  };
  for (;;) {
    start += match(/\s*/y)!.length;
    if (start >= formula.length) return [...tokens, { kind: 'end', text: '', start, end: start }];
    const last = tokens.at(-1);
    const char = String.fromCodePoint(formula.codePointAt(start)!);
    let written;
    if ((written = match(NAME))) {
      const followsDot = last?.kind === 'mark' && last.text === '.';
      const isKeyword = KEYWORDS.includes(written.toLowerCase()) && !followsDot;
      const isOperator = isKeyword && !/^(?:true|false)$/i.test(written);
      add(isOperator ? 'mark' : 'name', written, isKeyword ? written.toLowerCase() : written.normalize());
    } else if ((written = match(PARAMETER))) add('name', written, written.normalize());
    // The `0` of `params.0` or `loot.0.weight` is a name.
    else if (last?.text === '.' && last.kind === 'mark' && (written = match(/\d+/y))) add('name', written);
    else if (!(char === '.' && endsValue(last)) && (written = match(NUMBER))) {
      const longer = match(QUANTITY) ?? '';
      const quantity = readQuantity(longer);
      // `2x` is not read as a multiplier, because it is more likely `2 * x` with the `*` forgotten.
      if (quantity && quantity !== 'unclear' && quantity.unit !== 'times')
        add('number', longer, String(quantity.value), /\p{L}*$/u.exec(longer)![0]);
      else add('number', written);
    } else if (char === '"' || (char === '[' && !endsValue(last))) {
      const close = char === '"' ? '"' : ']';
      written =
        match(char === '"' ? TEXT : QUOTED) ??
        refuseAt({ start, end: formula.length }, 'formulaUnclosed', { text: char });
      add(char === '"' ? 'text' : 'quoted', written, written.slice(1, -1).replaceAll(close + close, close));
    } else if ((written = match(MARK))) add('mark', written, SPELLINGS[written]);
    else refuseAt({ start, end: start + char.length }, 'formulaUnexpected', { text: char });
  }
}

/** Writes a name for a formula, in square brackets if it is not a plain word. */
export function spellName(name: string): string {
  NAME.lastIndex = 0;
  const isPlain = NAME.exec(name)?.[0] === name && !KEYWORDS.includes(name.toLowerCase());
  return isPlain ? name : `[${name.replaceAll(']', ']]')}]`;
}

/** Writes a row's key for a formula, in quotes unless it is a plain whole number. */
export const spellKey = (key: string): string =>
  /^(?:0|[1-9]\d{0,14})$/.test(key) ? key : `"${key.replaceAll('"', '""')}"`;
