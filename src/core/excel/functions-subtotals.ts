// SUBTOTAL and AGGREGATE, which apply another function to the cells that they do not leave out.
import type { Ref, Value } from './book';
import { STATISTICS_FUNCTIONS } from './functions-statistics';
import { TOTAL_FUNCTIONS } from './functions-totals';
import { Matrix } from './matrix';
import type { Reader } from './reader';
import { refsIn } from './references';
import { type Functions, reading } from './signature';
import { fail, isError, known, toNumber, Unsupported, VALUE } from './values';

/** By their numbers, from 1. Those from LARGE on take a place or a share as well. */
const APPLIED = `AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV STDEVP SUM VAR VARP MEDIAN MODE
  LARGE SMALL PERCENTILE QUARTILE PERCENTILE.EXC QUARTILE.EXC`
  .split(/\s+/)
  .map((name) => (TOTAL_FUNCTIONS[name] ?? STATISTICS_FUNCTIONS[name])!);

interface Skips {
  hidden: boolean;
  errors: boolean;
  /** Matches the formulas whose results are left out. */
  nested: RegExp | undefined;
}

function remaining(reader: Reader, ref: Ref, { hidden, nested }: Skips): Matrix {
  const { sheet, top, left } = ref;
  const all = reader.search(ref);
  reader.used?.push(ref);
  const valueAt = (row: number, column: number) => {
    const cell = sheet.find(top + row, left + column);
    const isHidden = (hidden || sheet.source.isFiltered) && sheet.source.hiddenRows.has(top + row);
    return isHidden || (cell?.live && nested?.test(cell.source!.text)) ? null : known(all.at(row, column));
  };
  return Matrix.build(ref, valueAt, all.rows, all.columns);
}

function apply(reader: Reader, number: number, sources: Value[], skips: Skips, ...more: number[]): Value {
  const arrays = sources.flatMap((source) => {
    const refs = refsIn(source);
    return refs.length ? refs.map((ref) => remaining(reader, ref, skips)) : reader.matrix(source);
  });
  const values = arrays.flatMap((array) =>
    array.list((value) => value !== null && !(skips.errors && isError(value))),
  );
  const column = values.length ? new Matrix(values.length, 1, values) : Matrix.of(null);
  return APPLIED[number - 1]!.run(...([reader, column, ...more] as never[]));
}

export const SUBTOTAL_FUNCTIONS: Functions = {
  SUBTOTAL: reading('ir*r', (reader, number: number, ...refs: Ref[]) => {
    const kind = number > 100 ? number - 100 : number;
    const skips = { hidden: number > 100, errors: false, nested: /\bSUBTOTAL\(/i };
    return kind < 1 || kind > 11 ? VALUE : apply(reader, kind, refs, skips);
  }),
  AGGREGATE: reading('iia*a', (reader, kind: number, options: number, ...args: Value[]) => {
    if (kind < 1 || kind > APPLIED.length || options < 0 || options > 7) return VALUE;
    const nested = options < 4 ? /\b(SUBTOTAL|AGGREGATE)\(/i : undefined;
    const skips = { hidden: !!(options & 1), errors: !!(options & 2), nested };
    if (kind < 14) return apply(reader, kind, args, skips);
    if (args.length !== 2) return VALUE;
    const place = reader.matrix(args[1]!);
    if (place.height * place.width > 1) fail(new Unsupported());
    return apply(reader, kind, [args[0]!], skips, toNumber(place.at(0, 0)));
  }),
};
