// A knob is one number that a study turns: a cell, a parameter, or a factor on many cells.
import type { NewValue } from '../project/settings';
import type { Dimension } from '../tuning/problem';
import { roundTo, tidy } from '../tables/numbers';
import { writeLike } from '../tables/quantity-style';
import type { CellRef } from '../tables/table';
import type { Line } from './study';

/** One of the places that a knob sets. */
export interface KnobPart extends Omit<NewValue, 'value'> {
  text: string;
  value: number;
  decimalComma?: boolean;
  cell?: CellRef;
  /** The way into a nested cell. */
  path?: string[];
}

export interface Knob extends Dimension {
  address: string;
  name?: string;
  parts: KnobPart[];
  /** For a factor: what each cell is rounded to. */
  rounding?: number;
  /** Whether its step was asked for, or follows from its type, rather than being a guess at what a designer would type. */
  isStepped: boolean;
}

function textAt({ rounding, start }: Knob, part: KnobPart, setting: number): string {
  const value = rounding === undefined ? tidy(setting) : roundTo(part.value * setting, rounding);
  return value === part.value || (rounding !== undefined && setting === start)
    ? part.text
    : writeLike(value, part.text, part);
}

/** What changes when the knobs stand at this point. */
export const linesAt = (knobs: readonly Knob[], point: readonly number[]): Line[] =>
  knobs.flatMap((knob, at) =>
    knob.parts.flatMap((part) => {
      const { address, scenario, segment, text: before } = part;
      const after = textAt(knob, part, point[at]!);
      return after === before ? [] : { address, scenario, segment, before, after };
    }),
  );

/** For a sweep: every step where there are no more than `most`, and otherwise about `usual` round values. */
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
