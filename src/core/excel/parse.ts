import { type AstExpression, parse, type Token, tokenize } from '@borgar/fx/xlsx';

export interface Syntax {
  tree: AstExpression;
  /** Whether a sum or a difference stands outside all brackets. */
  hasBareSum: boolean;
  /** Whether a reference is in small letters, which Excel never writes and our copying does not move. */
  hasSmallLetters: boolean;
}

const LONGEST_FORMULA = 16_384;

/** The parser takes no signs in an array constant, and nothing around the #REF! that a deletion leaves. */
function mend(tokens: Token[]): Token[] {
  const mended: Token[] = [];
  let isInArray = false;
  for (const token of tokens) {
    const last = mended.at(-1);
    if (token.type === 'operator' && '{}'.includes(token.value)) isInArray = token.value === '{';
    if (isInArray && token.type === 'number' && last?.value === '-')
      mended.splice(-1, 1, { ...token, value: `-${token.value}` });
    else if (token.type === 'error' && last?.value === '!') mended.splice(-2, 2, token);
    else if (!(last?.value === '#REF!' && (token.type.startsWith('range') || token.value === '#REF!')))
      mended.push(token);
  }
  return mended;
}

export function parseFormula(text: string): Syntax | undefined {
  if (!text.trim() || text.length > LONGEST_FORMULA) return undefined;
  try {
    const tokens = mend(tokenize(text, { negativeNumbers: false }));
    let depth = 0;
    let hasBareSum = false;
    for (const { type, value } of tokens) {
      if (type !== 'operator') continue;
      depth += Number(value === '(') - Number(value === ')');
      hasBareSum ||= depth === 0 && '+-'.includes(value);
    }
    const hasSmallLetters = tokens.some(
      ({ type, value }) =>
        (type === 'range' || type === 'range_beam') && /[a-z]/.test(value.split('!').at(-1)!),
    );
    return { tree: parse(tokens, { looseRefCalls: true }), hasBareSum, hasSmallLetters };
  } catch {
    return undefined;
  }
}
