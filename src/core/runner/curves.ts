import type { Curve, Grid } from '../../sdk';
import { niceStep } from '../stats/histogram';

const MAX_POINTS = 1024;
/** A band ends where fewer trials than this have a value, so that one trial is not shown as a median. */
const FEWEST_FOR_BANDS = 5;
const BAND_STEPS = 160;

/** A step line: `y[i]` holds from `x[i]` on. */
export interface Line {
  x: number[];
  y: number[];
}

/** Collects one trial's lines. A line that grows too long is thinned, so a long trial costs no more memory. */
export class CurveRecorder implements Curve {
  #lines: (Line & { spacing: number })[] = [];
  readonly #count: number;
  active = false;

  constructor(count: number) {
    this.#count = count;
  }

  start(): void {
    this.#lines = Array.from({ length: this.#count }, () => ({ x: [], y: [], spacing: 0 }));
    this.active = true;
  }

  record(index: number, x: number, y: number): void {
    const line = this.active ? this.#lines[index] : undefined;
    if (!line) return;
    // The last point is provisional until it stands far enough from the one before.
    const last = line.x.length - 1;
    const replace = last > 0 && (line.x[last] === x || line.x[last]! - line.x[last - 1]! < line.spacing);
    line.x[replace ? last : last + 1] = x;
    line.y[replace ? last : last + 1] = y;
    if (line.x.length <= MAX_POINTS) return;
    line.x = line.x.filter((_, at) => at % 2 === 0);
    line.y = line.y.filter((_, at) => at % 2 === 0);
    line.spacing = (2 * (x - line.x[0]!)) / MAX_POINTS;
  }

  finish(): Line[] {
    this.active = false;
    return this.#lines.map(({ x, y }) => ({ x, y }));
  }
}

export interface Bands {
  /** How many trials the bands are drawn from. */
  trials: number;
  x: number[];
  /** Each line's percentiles at each `x`. They are null where too few trials have a value. */
  lines: Record<'p10' | 'p50' | 'p90', (number | null)[]>[];
  /** Whether the three are a share and its 95% interval, rather than percentiles. */
  isInterval?: boolean;
  /** Whether the lines owe nothing to chance, so that the three are the same. */
  isExact?: boolean;
}

const percentile = (sorted: ArrayLike<number>, share: number) =>
  sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? null;

export const gridOf = ({ end, step }: Grid): number[] =>
  Array.from({ length: Math.ceil(end / step) + 1 }, (_, at) => Number((at * step).toPrecision(12)));

/** Chooses a grid that reaches as far as 99% of the trials do. */
function fittedGrid(trials: Line[][]): Grid {
  const ends = Float64Array.from(trials, (lines) =>
    Math.max(0, ...lines.map(({ x }) => x.at(-1) ?? 0)),
  ).sort();
  const end = percentile(ends, 0.99) ?? 0;
  return { end, step: end > 0 ? niceStep(end / BAND_STEPS) : 1 };
}

/** Works out each line's percentiles across the trials, at each point of an even grid. */
export function bandsOf(trials: Line[][], grid = fittedGrid(trials)): Bands {
  const x = gridOf(grid);
  const lines = (trials[0] ?? []).map((_, index) => {
    const recorded = trials.map((lines) => lines[index]!).filter((line) => line.x.length > 0);
    const cursors = recorded.map(() => 0);
    const columns = x.map((moment) => {
      const values = new Float64Array(recorded.length);
      let count = 0;
      recorded.forEach((line, trial) => {
        let at = cursors[trial]!;
        while (at + 1 < line.x.length && line.x[at + 1]! <= moment) at++;
        cursors[trial] = at;
        if (!Number.isNaN(line.y[at])) values[count++] = line.y[at]!;
      });
      return values.subarray(0, count < Math.min(FEWEST_FOR_BANDS, recorded.length / 10) ? 0 : count).sort();
    });
    const at = (share: number) => columns.map((values) => percentile(values, share));
    return { p10: at(0.1), p50: at(0.5), p90: at(0.9) };
  });
  return { trials: trials.length, x, lines };
}
