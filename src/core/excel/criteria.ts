// What a criterion such as ">=5" or "Fire*" lets pass.
import type { ExcelValue } from './cells';
import { hasWildcards, keyOf, wildcards } from './search';
import { compare, ERRORS, isNumber, numberIn, refuseDate, to15Digits } from './values';

export interface Criterion {
  test: (value: ExcelValue) => boolean;
  /** The key of the values that pass, if they all have one. */
  key?: unknown;
  /** For a limit on numbers: whether those that pass are the low ones or the high ones. */
  side?: 'low' | 'high';
}

const ORDERS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

/** For equality, text that reads as a number is that number. */
export function looseKey(value: ExcelValue, from1904: boolean): unknown {
  if (typeof value === 'object') return value && `!${value.error}`;
  const number = typeof value === 'string' ? numberIn(value, from1904) : value;
  return isNumber(number) ? to15Digits(number) : typeof value === 'string' ? `"${keyOf(value)}` : value;
}

function typed(text: string, from1904: boolean): ExcelValue {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  if (ERRORS.includes(text.toUpperCase())) return { error: text.toUpperCase() };
  return numberIn(text, from1904) ?? text;
}

export function criterionOf(given: ExcelValue, from1904: boolean): Criterion {
  if (given === '') return { test: (value) => value === null || value === '' };
  const operator = typeof given === 'string' ? /^(<>|[<>]?=?)/.exec(given)![0] : '';
  const sought = typeof given === 'string' ? typed(given.slice(operator.length), from1904) : (given ?? 0);
  const order = ORDERS[operator];
  if (order && typeof sought === 'string') refuseDate(sought);
  if (order && sought === '') return { test: () => false };
  if (order)
    return {
      test: (value) =>
        typeof value === typeof sought && typeof value !== 'object' && order(compare(value, sought)),
      side: isNumber(sought) ? (operator.startsWith('<') ? 'low' : 'high') : undefined,
    };
  const isNegated = operator === '<>';
  if (sought === '') return { test: (value) => (value === null) !== isNegated };
  if (hasWildcards(sought) && /[*?]|~~/.test(sought)) {
    const find = wildcards(sought, true);
    return { test: (value) => (typeof value === 'string' && find(value) === 0) !== isNegated };
  }
  const key = looseKey(sought, from1904);
  if (isNegated)
    return { test: (value) => typeof value !== typeof sought || looseKey(value, from1904) !== key };
  return { test: (value) => looseKey(value, from1904) === key, key };
}
