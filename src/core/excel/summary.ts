import type { ExcelError, ExcelValue } from './cells';
import type { Matrix } from './matrix';
import { Stale } from './values';

/** What SUM, COUNT, AVERAGE, MIN and MAX need to know of some values. It can be carried on over more of them. */
export class Summary {
  sum = 0;
  /** The last number that was not 0, by which a sum that all but cancels is known. */
  last = 0;
  count = 0;
  min = Infinity;
  max = -Infinity;
  error: ExcelError | undefined = undefined;
  stale: Stale | undefined = undefined;

  add(value: ExcelValue, times = 1): this {
    if (typeof value === 'number') {
      this.sum += value * times;
      this.last = value || this.last;
      this.count += times;
      this.min = Math.min(this.min, value);
      this.max = Math.max(this.max, value);
    } else if (value instanceof Stale) this.stale ??= value;
    else if (typeof value === 'object' && value) this.error ??= value;
    return this;
  }

  addAll(matrix: Matrix): this {
    const { values } = matrix;
    const isWhole = values.length === matrix.height * matrix.width;
    for (let index = 0; index < values.length; index++)
      this.add(values[index]!, isWhole ? 1 : matrix.weight(index));
    return this;
  }

  join(other: Summary): this {
    this.sum += other.sum;
    this.last = other.last || this.last;
    this.count += other.count;
    this.min = Math.min(this.min, other.min);
    this.max = Math.max(this.max, other.max);
    this.error ??= other.error;
    this.stale ??= other.stale;
    return this;
  }
}
