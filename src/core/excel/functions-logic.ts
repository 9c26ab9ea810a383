import { Ref, Refs, type Value } from './book';
import type { ExcelValue } from './cells';
import { arraysIn, withoutErrors } from './functions-totals';
import { mapArrays, Matrix } from './matrix';
import { type Functions, pure, reading } from './signature';
import { ERRORS, isError, isNumber, NA, toBoolean, VALUE } from './values';

/** Text is skipped, and so are the blanks of a range. */
const ofTruths = (result: (truths: boolean[]) => boolean) =>
  reading('x*x', (reader, ...args: Value[]) => {
    const counts = (value: ExcelValue) => typeof value === 'boolean' || isNumber(value);
    const truths = args.flatMap(
      (arg) =>
        arraysIn(reader, arg)?.flatMap((matrix) => withoutErrors(matrix).list(counts).map(Boolean)) ??
        (typeof arg === 'string' && !/^(true|false)$/i.test(arg) ? [] : toBoolean(arg as ExcelValue)),
    );
    return truths.length ? result(truths) : VALUE;
  });

const is = (test: (value: ExcelValue) => boolean) => pure('e', test);
const isMissing = (value: ExcelValue) => isError(value) && value.error === NA.error;
const hasParity = (parity: number) =>
  pure('d', (number: number) => Math.abs(Math.trunc(number) % 2) === parity);

export const LOGIC_FUNCTIONS: Functions = {
  TRUE: pure('', () => true),
  FALSE: pure('', () => false),
  NOT: pure('b', (truth: boolean) => !truth),
  AND: ofTruths((truths) => !truths.includes(false)),
  OR: ofTruths((truths) => truths.includes(true)),
  XOR: ofTruths((truths) => truths.filter(Boolean).length % 2 === 1),
  NA: pure('', () => NA),
  ISBLANK: is((value) => value === null),
  ISNUMBER: is(isNumber),
  ISTEXT: is((value) => typeof value === 'string'),
  ISNONTEXT: is((value) => typeof value !== 'string'),
  ISLOGICAL: is((value) => typeof value === 'boolean'),
  ISERROR: is(isError),
  ISERR: is((value) => isError(value) && !isMissing(value)),
  ISNA: is(isMissing),
  ISEVEN: hasParity(0),
  ISODD: hasParity(1),
  ISREF: pure('x', (value: Value) => value instanceof Ref || value instanceof Refs),
  N: reading('x', (reader, source: Value) => {
    const numberOf = (value: ExcelValue) =>
      isError(value) ? value : typeof value === 'string' ? 0 : Number(value);
    if (!(source instanceof Matrix))
      return numberOf(reader.single(source instanceof Ref ? source.part(0, 0) : source));
    return mapArrays([source], ([value]) => numberOf(value!));
  }),
  'ERROR.TYPE': pure('e', (value: ExcelValue) => (isError(value) && ERRORS.indexOf(value.error) + 1) || NA),
};
