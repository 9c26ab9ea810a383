import { Ref, Refs, type Value } from './book';
import type { ExcelValue } from './cells';
import { Matrix } from './matrix';
import type { Code } from './reader';
import { refsIn } from './references';
import { caught, lift } from './signature';
import {
  addToZero,
  compare,
  DIV0,
  fail,
  finite,
  isError,
  LONGEST_TEXT,
  NULL,
  NUM,
  toNumber,
  toText,
  VALUE,
} from './values';

type Operator = (a: ExcelValue, b: ExcelValue, from1904: boolean) => ExcelValue;

export function power(base: number, exponent: number): number {
  if (base === 0 && exponent <= 0) throw exponent ? DIV0 : NUM;
  // Excel takes odd roots of negative numbers.
  const isOddRoot = base < 0 && Math.abs(exponent) < 1 && Math.abs((1 / exponent) % 2) === 1;
  return isOddRoot ? -((-base) ** exponent) : base ** exponent;
}

export const divide = (a: number, b: number): number => (b === 0 ? fail(DIV0) : a / b);

const arithmetic =
  (apply: (a: number, b: number) => number): Operator =>
  (a, b, from1904) =>
    finite(apply(toNumber(a, from1904), toNumber(b, from1904)));

export const OPERATORS: Record<string, Operator> = {
  '+': arithmetic((a, b) => a + b),
  '-': arithmetic((a, b) => a - b),
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic(divide),
  '^': arithmetic(power),
  '&': (a, b) => {
    const text = toText(a) + toText(b);
    return text.length > LONGEST_TEXT ? VALUE : text;
  },
  '=': (a, b) => compare(a, b) === 0,
  '<>': (a, b) => compare(a, b) !== 0,
  '<': (a, b) => compare(a, b) < 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => compare(a, b) >= 0,
};

/** These take the place of + and - as the last step of a formula. */
export const LAST_OPERATORS: Record<string, Operator> = {
  '+': arithmetic(addToZero),
  '-': arithmetic((a, b) => addToZero(a, -b)),
};

/** The range, the union or the intersection of two references. */
export function combine(operator: string, a: Value, b: Value): Value {
  const wrong = [a, b].find((side) => !refsIn(side).length);
  if (wrong !== undefined) return isError(wrong) ? wrong : VALUE;
  const parts = [...refsIn(a), ...refsIn(b)];
  if (operator === ',') return new Refs(parts);
  const { sheet } = parts[0]!;
  if (parts.some((part) => part.sheet !== sheet) || (operator === ' ' && parts.length > 2)) return VALUE;
  const [start, end] = operator === ':' ? [Math.min, Math.max] : [Math.max, Math.min];
  const edges = (side: 'top' | 'left' | 'bottom' | 'right') => parts.map((part) => part[side]);
  const ref = new Ref(
    sheet,
    start(...edges('top')),
    start(...edges('left')),
    end(...edges('bottom')),
    end(...edges('right')),
  );
  return ref.height > 0 && ref.width > 0 ? ref : NULL;
}

export function operation(apply: Operator, first: Code, second: Code, isArray: boolean): Code {
  return (reader) => {
    const a = reader.operand(first(reader), isArray);
    const b = reader.operand(second(reader), isArray);
    const { from1904 } = reader.book;
    if (a instanceof Matrix || b instanceof Matrix)
      return lift(reader, [a, b], ([x, y]) => apply(x!, y!, from1904));
    // Throwing is slow, and errors often run down whole columns.
    if (typeof a === 'object' && a) return a;
    try {
      return apply(a, b, from1904);
    } catch (thrown) {
      return caught(thrown);
    }
  };
}
