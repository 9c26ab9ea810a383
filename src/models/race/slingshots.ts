// The racer behind in a collision books a slingshot for when its slow-down is over.
import type { Racer } from './racer';
import type { Rules } from './rules';

export class Slingshots {
  private readonly duration: number = 0;
  /** The first `count` bookings, from the latest to the soonest. The lists only grow, so races reuse them. */
  private readonly ticks: number[] = [];
  private readonly racers: Racer[] = [];
  private count = 0;

  constructor(rules: Rules) {
    this.duration = rules.ticks(rules.settings.slingshotDuration);
  }

  reset(): void {
    this.count = 0;
  }

  book(racer: Racer, tick: number): void {
    const { ticks, racers } = this;
    let at = this.count++;
    for (; at > 0 && ticks[at - 1]! < tick; at--) {
      ticks[at] = ticks[at - 1]!;
      racers[at] = racers[at - 1]!;
    }
    ticks[at] = tick;
    racers[at] = racer;
  }

  /** Starts the slingshots due at the end of this tick. They do not stack: a new one restarts the duration. */
  start(tick: number): void {
    while (this.count > 0 && this.ticks[this.count - 1] === tick)
      this.racers[--this.count]!.slingshotUntil = tick + this.duration;
  }
}
