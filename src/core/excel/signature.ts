// How a function is declared, and how its arguments are made into what it asks for.
import { Ref, type Value } from './book';
import type { ExcelValue } from './cells';
import { mapArrays, Matrix } from './matrix';
import type { Code, Reader } from './reader';
import {
  fail,
  finite,
  isError,
  LONGEST_TEXT,
  toBoolean,
  toNumber,
  toText,
  Unsupported,
  VALUE,
} from './values';

/**
 * A signature has a letter for each argument. Those after `?` may be left out, and those after `*` repeat.
 * - One value, so that an array calls the function once for each of its own: `n` a number, `i` a whole number,
 *   `d` a number that is not TRUE or FALSE, `t` text, `b` TRUE or FALSE, `v` any but an error, `e` any at all.
 * - Many values: `x` as they come, `r` a reference, `m` an array.
 * - `a` and `y` are `x` and `m`, but calculated as an array formula is, even in an ordinary one.
 *
 * A capital takes an empty argument as left out, where a small letter takes it as a blank.
 */
export interface ExcelFunction {
  signature: string;
  takesReader: boolean;
  run: (...args: never[]) => Value;
}

export type Functions = Record<string, ExcelFunction>;

export const pure = (signature: string, run: ExcelFunction['run']): ExcelFunction => ({
  signature,
  run,
  takesReader: false,
});

export const reading = (
  signature: string,
  run: (reader: Reader, ...args: never[]) => Value,
): ExcelFunction => ({
  signature,
  run,
  takesReader: true,
});

/** A function that Excel has under several names. */
export const named = (names: string, declared: ExcelFunction): Functions =>
  Object.fromEntries(names.split(' ').map((name) => [name, declared]));

/** The letter of each argument, if the function takes that many. */
export function lettersFor(signature: string, count: number): string[] | undefined {
  const [fixed = '', repeated = ''] = signature.split('*');
  const letters = [...fixed.replace('?', '')];
  if (count < fixed.split('?')[0]!.length) return undefined;
  while (repeated && letters.length < count) letters.push(...repeated);
  const fits = count === letters.length || (count < letters.length && count < fixed.length);
  return fits ? letters.slice(0, count) : undefined;
}

const CONVERSIONS: Record<string, (value: never, reader: Reader) => unknown> = {
  n: (value: ExcelValue, reader) => toNumber(value, reader.book.from1904),
  i: (value: ExcelValue, reader) => Math.trunc(toNumber(value, reader.book.from1904)),
  d: (value: ExcelValue, reader) =>
    typeof value === 'boolean' ? fail(VALUE) : toNumber(value, reader.book.from1904),
  t: toText,
  b: toBoolean,
  v: (value: Value) => (isError(value) ? fail(value) : value),
  e: (value: Value) => value,
  x: (value: Value) => value,
  a: (value: Value) => value,
  // An array here may stand for several references, which Excel can pass around and we cannot.
  r: (value: Value) =>
    value instanceof Ref
      ? value
      : fail(isError(value) ? value : value instanceof Matrix ? new Unsupported() : VALUE),
  m: (value: Value, reader) => (isError(value) ? fail(value) : reader.matrix(value)),
  y: (value: Value, reader) => (isError(value) ? fail(value) : reader.matrix(value)),
};

/** Makes a thrown error of Excel's into a result. */
export const caught = (thrown: unknown): ExcelValue =>
  isError(thrown) ? thrown : fail(thrown as Unsupported);

/** Calls a function of single values once for each place of some arrays. */
export function lift(
  reader: Reader,
  inputs: (ExcelValue | Matrix)[],
  apply: (values: ExcelValue[]) => Value,
): Matrix {
  return mapArrays(inputs.map(Matrix.of), (values) => {
    reader.spend(1);
    try {
      const result = apply(values);
      if ((result instanceof Ref || result instanceof Matrix) && result.height * result.width > 1)
        throw new Unsupported();
      return reader.single(result);
    } catch (thrown) {
      return caught(thrown);
    }
  });
}

export function compileCall(
  name: string,
  { run, takesReader }: ExcelFunction,
  letters: string[],
  args: (Code | undefined)[],
  isArray: boolean,
): Code {
  const conversions = letters.map((letter) => CONVERSIONS[letter.toLowerCase()]!);
  const singles = letters.flatMap((letter, index) => (/[nidtbve]/i.test(letter) ? [index] : []));
  const codes = args.map((code, index): ((reader: Reader) => Value | undefined) => {
    if (!code) return /[A-Z]/.test(letters[index]!) ? () => undefined : () => null;
    return singles.includes(index) ? (reader) => reader.operand(code(reader), isArray) : code;
  });
  const call = (reader: Reader, values: (Value | undefined)[]): Value => {
    try {
      const given: unknown[] = takesReader ? [reader] : [];
      for (let index = 0; index < values.length; index++)
        given.push(
          values[index] === undefined ? undefined : conversions[index]!(values[index] as never, reader),
        );
      const result = run(...(given as never[]));
      if (typeof result === 'string' && result.length > LONGEST_TEXT) return VALUE;
      return typeof result === 'number' ? finite(result) : result;
    } catch (thrown) {
      if (thrown instanceof Unsupported) thrown.name ??= name;
      return caught(thrown);
    }
  };
  return (reader) => {
    const values = codes.map((code) => code(reader));
    if (!singles.some((index) => values[index] instanceof Matrix)) return call(reader, values);
    const arrays = singles.filter((index) => values[index] instanceof Matrix);
    return lift(
      reader,
      arrays.map((index) => values[index] as Matrix),
      (each) => {
        arrays.forEach((index, place) => (values[index] = each[place]));
        return call(reader, values);
      },
    );
  };
}
