// A knob is one number that a study turns: a cell, a parameter, or a factor on many cells.
import type { CellRef } from '../base/cell-ref';
import { UserError } from '../base/problems';
import type { NewValue } from '../project/settings';
import type { ProposalLine } from '../project/study';
import { formatAddress } from '../tables/address';
import { readNested } from '../tables/nested';
import { roundTo, tidy } from '../tables/numbers';
import { readQuantity, unclearQuantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import { writeLike } from '../tables/quantity-style';
import { textOf, type Notation, type Column, type Row, type Table } from '../tables/table';
import type { Dimension } from '../tuning/problem';

/** One of the places that a knob sets. */
export interface KnobPart extends Omit<NewValue, 'value'> {
  text: string;
  value: number;
  /** The upper end of a range such as `3~5`, whose lower end is `value`. */
  max?: number;
  notation?: Pick<Notation, 'decimalComma' | 'bareM'>;
  cell?: CellRef;
  /** The path to the number inside a nested cell. */
  path?: string[];
}

export interface Knob extends Dimension {
  address: string;
  /** Names its cells. A parameter has none, since its model labels it. */
  label?: string;
  name?: string;
  parts: KnobPart[];
  /** Only a factor has this. It is the step that each multiplied cell is rounded to. */
  rounding?: number;
  /** Whether the step was given or follows from a whole-number type. Otherwise it is only a guess. */
  isStepped: boolean;
  /** For a default bound: a tenth of the value, divided by the whole step that is taken in its place. */
  toTenth: Record<'min' | 'max', number>;
}

/** Writes another value in the style of a part's text. A range keeps its width, unless `max` is given. */
export const textWith = (
  part: KnobPart,
  value: number,
  max = part.max === undefined ? undefined : tidy(part.max + value - part.value),
): string =>
  value === part.value && max === part.max ? part.text : writeLike({ value, max }, part.text, part.notation);

export function valueAt({ rounding, start }: Knob, value: number, setting: number): number {
  if (rounding === undefined) return tidy(setting);
  return setting === start ? value : roundTo(value * setting, rounding);
}

export const linesOf = (
  { address, scenario, segment, text: before }: KnobPart,
  after: string,
): ProposalLine[] => (after === before ? [] : [{ address, scenario, segment, before, after }]);

/** Returns a proposal line for each value that changes when the knobs are set to this point. */
export const linesAt = (knobs: readonly Knob[], point: readonly number[]): ProposalLine[] =>
  knobs.flatMap((knob, at) =>
    knob.parts.flatMap((part) => {
      const turned = (value: number) => valueAt(knob, value, point[at]!);
      const max = knob.rounding === undefined || part.max === undefined ? undefined : turned(part.max);
      return linesOf(part, textWith(part, turned(part.value), max));
    }),
  );

/** The values that a sweep plays: every step if there are at most `most`, or else about `usual` round ones. */
export function settingsOf(
  { min, max, step, origin, isStepped }: Knob,
  usual: number,
  most: number,
): number[] {
  const [first, last] = [Math.ceil(tidy((min - origin) / step)), Math.floor(tidy((max - origin) / step))];
  const wanted = (last - first) / (usual - 1);
  const power = 10 ** Math.floor(Math.log10(Math.max(1, wanted)));
  const stride =
    isStepped && last - first < most
      ? 1
      : power * ([1, 2, 5].find((factor) => factor * power >= wanted) ?? 10);
  const inner = Array.from(
    { length: Math.ceil((last - first) / stride) + 1 },
    (_, at) => (Math.ceil(first / stride) + at) * stride,
  );
  return [...new Set([first, ...inner.filter((count) => count < last), last])].map((count) =>
    tidy(origin + count * step),
  );
}

/** Returns undefined if there is no number. Refuses a path that does not exist, and an ambiguous `5m`. */
export function cellPart(
  table: Table,
  row: Row,
  rowName: string,
  column: Column,
  path: string[] = [],
): KnobPart | undefined {
  const text = readNested(textOf(row, column), path);
  const { decimalComma, bareM } = column;
  const read = path.length === 0 ? quantityOf(table, column, text) : readQuantity(text, { bareM });
  const address = formatAddress(table.name, rowName, [column.name, ...path].join('.'));
  const cell = { table: table.id, row: row.id, column: column.id };
  if (read === 'unclear')
    throw new UserError([unclearQuantity(table.name, column.name, text, { place: address, cell })]);
  if (!read) return undefined;
  return { address, path, text, value: read.value, max: read.max, notation: { decimalComma, bareM }, cell };
}

/** Whether a value with no declared type is written as a whole number: `1:30`, `3~5`, or a nested `200`. */
export function looksWhole({ text, value, max, path = [] }: KnobPart): boolean {
  if (path.length > 0 && /^-?\d+$/.test(text)) return true;
  return (max !== undefined || text.includes(':')) && Number.isInteger(value) && Number.isInteger(max ?? 0);
}

export const decimalsOf = (value: number): number => /\.(\d+)$/.exec(String(value))?.[1]!.length ?? 0;
