// An axis holds the values that one knob may take, and maps them to a "unit scale" from 0 to 1.
import { sortedBy } from '../base/lists';
import type { Dimension, Point } from './problem';
import { minus, norm, clamp, sum } from './vectors';

/** If the upper bound is this many times the lower, the unit scale is logarithmic. */
const WIDE_RATIO = 8;
/** Rounding may move a value by at most this share of its change from the start. */
const ROUNDING_ALLOWANCE = 0.5;

function decimalsOf(value: number): number {
  const [digits = '', exponent] = value.toExponential().split('e');
  return clamp((digits.split('.')[1]?.length ?? 0) - Number(exponent), 0, 100);
}

/** Nearby values with fewer digits, the roundest first. A last digit of 5 counts as half a digit. */
export function roundNumbersNear(value: number, start: number, step: number): number[] {
  const found = new Set<number>();
  const reach = ROUNDING_ALLOWANCE * Math.abs(value - start);
  if (reach === 0 || value === 0) return [];
  const top = Math.ceil(Math.log10(Math.max(Math.abs(value), reach)));
  for (let power = top; 10 ** power > step / 2; power--) {
    for (const unit of [10 ** power, 10 ** power / 2]) {
      const around = [Math.floor(value / unit), Math.ceil(value / unit)].map(
        (count) => Number((count * unit).toPrecision(14)) + 0,
      );
      if (around.includes(value)) return [...found];
      for (const round of sortedBy(around, (each) => Math.abs(each - value)))
        if (Math.abs(round - value) <= reach) found.add(round);
    }
  }
  return [...found];
}

export class Axis {
  readonly start: number;
  /** The least and the greatest value that the knob may take. */
  readonly low: number;
  readonly high: number;
  /** The start, or the nearest value to a start that is out of bounds. */
  readonly home: number;
  /** Whether no value of the grid lies within the bounds. */
  readonly isEmpty: boolean;
  private readonly step: number;
  private readonly origin: number;
  private readonly decimals: number;
  private readonly isLogarithmic: boolean;

  constructor({ start, min, max, step, origin }: Dimension) {
    this.start = start;
    this.step = step;
    this.origin = origin;
    this.decimals = Math.max(decimalsOf(step), decimalsOf(origin));
    const first = this.gridValue(Math.ceil((min - origin) / step - 1e-9));
    const last = this.gridValue(Math.floor((max - origin) / step + 1e-9));
    const canStay = start >= min && start <= max;
    this.low = canStay ? Math.min(first, start) : first;
    this.high = canStay ? Math.max(last, start) : last;
    this.isEmpty = this.low > this.high;
    this.home = clamp(start, this.low, this.high);
    // A short list of whole numbers gains nothing from a logarithm, which would make its first step huge.
    this.isLogarithmic =
      this.low > 0 && this.high >= WIDE_RATIO * this.low && this.high - this.low > 50 * step;
  }

  get isFixed(): boolean {
    return this.low === this.high;
  }

  toUnit(value: number): number {
    if (this.isFixed) return 0;
    return this.isLogarithmic
      ? Math.log(value / this.low) / Math.log(this.high / this.low)
      : (value - this.low) / (this.high - this.low);
  }

  /** Returns the allowed value that is nearest to a position on the unit scale. */
  fromUnit(unit: number): number {
    const { low, high } = this;
    return this.snap(this.isLogarithmic ? low * (high / low) ** unit : low + unit * (high - low));
  }

  snap(value: number): number {
    const onGrid = clamp(this.gridValue(Math.round((value - this.origin) / this.step)), this.low, this.high);
    return Math.abs(value - this.home) < Math.abs(value - onGrid) ? this.home : onGrid;
  }

  /** Returns the value that is `steps` grid steps away, or the bound if that comes first. */
  shift(value: number, steps: number): number {
    const place = (value - this.origin) / this.step;
    const from = steps > 0 ? Math.floor(place + 1e-6) : Math.ceil(place - 1e-6);
    return clamp(this.gridValue(from + steps), this.low, this.high);
  }

  /** The longer of the two steps from a value, on the unit scale. */
  unitStep(value: number): number {
    const unit = this.toUnit(value);
    return Math.max(this.toUnit(this.shift(value, 1)) - unit, unit - this.toUnit(this.shift(value, -1)));
  }

  change(value: number): number {
    return Math.abs(this.toUnit(value) - this.toUnit(this.home));
  }

  rounderThan(value: number): number[] {
    return roundNumbersNear(value, this.home, this.step).filter((round) => this.snap(round) === round);
  }

  private gridValue(steps: number): number {
    // Adding zero turns -0 into 0.
    return Number((this.origin + steps * this.step).toFixed(this.decimals)) + 0;
  }
}

export const toUnits = (axes: Axis[], point: Point) => axes.map((axis, at) => axis.toUnit(point[at]!));
export const fromUnits = (axes: Axis[], units: Point) => axes.map((axis, at) => axis.fromUnit(units[at]!));
export const unitDistance = (axes: Axis[], a: Point, b: Point) =>
  norm(minus(toUnits(axes, a), toUnits(axes, b)));
export const totalChange = (axes: Axis[], point: Point) =>
  sum(axes.map((axis, at) => axis.change(point[at]!)));
export const isSamePoint = (a: Point, b: Point) => a.every((value, at) => value === b[at]);
