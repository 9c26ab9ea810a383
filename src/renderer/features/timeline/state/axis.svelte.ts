// Which stretch of time is on screen.
import { scaleLinear } from 'd3-scale';
import { roundTo } from '../../../../core/tables/numbers';

/** The lanes' names stand left of this. */
export const LABELS_WIDTH = 132;
const RIGHT_MARGIN = 38;
const SHORTEST_SECONDS = 1;
/** In seconds. A clock's round times are not those of a linear scale. */
const TICK_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const GRID_STEPS = [0.01, 0.05, 0.1, 0.5, 1, 5, 10, 30, 60];
const [TICK_PIXELS, GRID_PIXELS] = [48, 3];

/** The shortest of the steps that is at least this long. Past the last, it is a round multiple of that one. */
function stepOf(steps: number[], least: number): number {
  const last = steps.at(-1)!;
  const power = last * 10 ** Math.floor(Math.log10(least / last));
  return [...steps, 2 * power, 5 * power].find((seconds) => seconds >= least) ?? 10 * power;
}

export class Axis {
  readonly #whole: () => number;
  /** Of the whole drawing, in pixels. */
  width = $state(800);
  /** Null shows the whole run, however long it gets. */
  #window = $state.raw<{ start: number; length: number } | null>(null);

  readonly whole = $derived.by(() => this.#whole());
  // An edit may shorten the whole, and the window stays within it.
  readonly length = $derived(Math.min(this.#window?.length ?? Infinity, this.whole));
  readonly start = $derived(Math.min(this.#window?.start ?? 0, this.whole - this.length));
  readonly end = $derived(this.start + this.length);
  readonly isZoomed = $derived(this.length < this.whole);
  readonly plotWidth = $derived(Math.max(50, this.width - LABELS_WIDTH - RIGHT_MARGIN));
  /** From seconds to pixels. */
  readonly x = $derived(
    scaleLinear([this.start, this.start + this.length], [LABELS_WIDTH, LABELS_WIDTH + this.plotWidth]),
  );
  /** Pixels to a second. */
  readonly scale = $derived(this.plotWidth / this.length);

  /** The finest round step that the pointer can pick at this zoom, in seconds. */
  readonly grid = $derived(stepOf(GRID_STEPS, GRID_PIXELS / this.scale));
  /** What a time is rounded to when it does not snap. */
  readonly finest = $derived(this.scale > 100 ? 0.01 : 0.1);

  readonly ticks = $derived.by(() => {
    // Labels with hours or fractions are longer.
    const isLong = this.end >= 3600 || this.scale > TICK_PIXELS;
    const step = stepOf(TICK_STEPS, (TICK_PIXELS * (isLong ? 1.4 : 1)) / this.scale);
    const first = Math.ceil(this.start / step);
    return Array.from({ length: Math.floor(this.end / step) - first + 1 }, (_, at) =>
      roundTo((first + at) * step, step),
    );
  });

  constructor(whole: () => number) {
    this.#whole = whole;
  }

  /** Like `x`, but a time far out of view lands just outside it, so that no shape is millions of pixels long. */
  clampedX(seconds: number): number {
    return Math.max(
      LABELS_WIDTH - 16,
      Math.min(this.width + 16, LABELS_WIDTH + (seconds - this.start) * this.scale),
    );
  }

  show(start: number, length = this.length): void {
    const shown = Math.max(SHORTEST_SECONDS, length);
    this.#window =
      shown >= this.whole ? null : { start: Math.max(0, Math.min(this.whole - shown, start)), length: shown };
  }

  /** The moment `around` stays where it is. */
  zoom(factor: number, around = this.start + this.length / 2): void {
    const length = Math.max(SHORTEST_SECONDS, this.length / factor);
    this.show(around - ((around - this.start) * length) / this.length, length);
  }

  reveal(seconds: number): void {
    if (seconds < this.start || seconds > this.start + this.length) this.show(seconds - this.length / 4);
  }
}
