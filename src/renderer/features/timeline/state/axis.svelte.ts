// Which stretch of time is on screen.
import { scaleLinear } from 'd3-scale';

/** The lanes' names stand left of this. */
export const LABELS_WIDTH = 132;
const RIGHT_MARGIN = 38;
const SHORTEST_SECONDS = 5;
/** In seconds. A clock's round times are not those of a linear scale. */
const TICK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

export class Axis {
  readonly #whole: () => number;
  /** Of the whole drawing, in pixels. */
  width = $state(800);
  /** Null shows the whole run, however long it gets. */
  #window = $state.raw<{ start: number; length: number } | null>(null);

  readonly whole = $derived.by(() => this.#whole());
  readonly start = $derived(this.#window?.start ?? 0);
  readonly length = $derived(this.#window?.length ?? this.whole);
  readonly isZoomed = $derived(this.#window !== null);
  readonly plotWidth = $derived(Math.max(50, this.width - LABELS_WIDTH - RIGHT_MARGIN));
  /** From seconds to pixels. */
  readonly x = $derived(
    scaleLinear([this.start, this.start + this.length], [LABELS_WIDTH, LABELS_WIDTH + this.plotWidth]),
  );
  /** Pixels to a second. */
  readonly scale = $derived(this.plotWidth / this.length);

  readonly ticks = $derived.by(() => {
    const step = TICK_STEPS.find((seconds) => seconds * this.scale >= 48) ?? TICK_STEPS.at(-1)!;
    const first = Math.ceil(this.start / step);
    return Array.from(
      { length: Math.floor((this.start + this.length) / step) - first + 1 },
      (_, at) => (first + at) * step,
    );
  });

  constructor(whole: () => number) {
    this.#whole = whole;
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
