// Continues a few selected cells, the seeds, as Excel's fill handle does.
import { parseNumber, tidy } from './numbers';
import { readQuantity } from './quantities';
import { writeLike } from './quantity-style';
import type { Notation } from './table';

export interface SeriesOptions {
  mode: 'copy' | 'series' | 'toggle';
  /** How much each next cell adds, where there is only one seed. */
  step: number;
  decimalComma?: boolean;
  bareM?: Notation['bareM'];
  /** Whether the seeds' column holds cells such as `1:30`, which then count as numbers. */
  holdsQuantities?: boolean;
}

/** The least-squares line through the values, as Excel takes it. */
function trend(values: number[], step: number): (position: number) => number {
  const middle = (values.length - 1) / 2;
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = values.reduce((sum, _, at) => sum + (at - middle) ** 2, 0);
  const slope =
    spread === 0 ? step : values.reduce((sum, value, at) => sum + (at - middle) * (value - mean), 0) / spread;
  // A value that should be 0 comes out as something like 1e-17, which rounding to significant digits would keep.
  const noise = 1e-12 * Math.max(Math.abs(mean), Math.abs(slope));
  return (position) => {
    const value = mean + slope * (position - middle);
    return Math.abs(value) < noise ? 0 : Number(tidy(value).toPrecision(Number.isInteger(value) ? 17 : 13));
  };
}

/** Continues text such as `Stage1_08`, `Stage1_09` by counting up its last number, which keeps its leading zeros. */
function numberedText(seeds: string[], step: number) {
  const parts = seeds.map((text) => /^(.*?)(\d+)(\D*)$/s.exec(text));
  const [, prefix, digits = '', suffix] = parts[0] ?? [];
  if (!parts.every((part) => part && part[1] === prefix && part[3] === suffix)) return undefined;
  const numbers = parts.map((part) => BigInt(part![2]!));
  const by = numbers.length > 1 ? numbers[1]! - numbers[0]! : BigInt(step);
  if (!numbers.every((number, at) => number === numbers[0]! + by * BigInt(at))) return undefined;
  return (position: number) => {
    const number = String(numbers[0]! + by * BigInt(position)).replace('-', '');
    return prefix + number.padStart(digits.startsWith('0') ? digits.length : 0, '0') + suffix;
  };
}

/** The text for each position after `seeds`, which are at 0, 1 and so on. */
export function continueSeries(
  seeds: string[],
  { mode, step, decimalComma, bareM, holdsQuantities }: SeriesOptions,
): (position: number) => string {
  const copy = (position: number) => seeds[position % seeds.length]!;
  const style = { decimalComma, bareM };
  const quantities = seeds.map((text) =>
    holdsQuantities || parseNumber(text, decimalComma) !== null ? readQuantity(text, style) : null,
  );
  const areNumbers = quantities.every((quantity) => quantity !== null && quantity !== 'unclear');
  const isSeries = !areNumbers || seeds.length > 1;
  if (mode === 'copy' || isSeries === (mode === 'toggle') || seeds.some((text) => /^\s*TBD/i.test(text)))
    return copy;
  // Ids that have leading zeros, or are too long for a double, are counted up as text so that no digit is lost.
  if (!areNumbers || seeds.some((text) => /^(?:0\d+|\d{16,})$/.test(text)))
    return numberedText(seeds, step) ?? copy;
  const lows = trend(
    quantities.map(({ value }) => value),
    step,
  );
  const highs = trend(
    quantities.map(({ value, max = value }) => max),
    step,
  );
  const isRange = quantities.some(({ max }) => max !== undefined);
  return (position) => {
    const [value, max] = [lows(position), highs(position)].sort((a, b) => a - b);
    return writeLike({ value: value!, max: isRange ? max : undefined }, seeds.at(-1)!, style);
  };
}
