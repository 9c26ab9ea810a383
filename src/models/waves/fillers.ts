import type { Stream } from 'steelyard/model';
import type { Inputs } from './declaration';
import { frameOf, NEVER } from './frames';
import type { Arrival } from './horde';
import type { Phase } from './phases';

/** The timer of the procedural spawns, and the choice of their kind. */
export class Fillers {
  nextFrame = NEVER;

  private readonly kinds: Arrival[];
  /** The running total of the kinds' weights, as a share of all. */
  private readonly bounds: Float64Array;
  private readonly rolls: Stream;
  /** In frames, with their fractions. */
  private lastTime = NaN;
  private nextTime = NaN;
  private interval = NaN;

  constructor(enemies: Inputs['enemies'], rolls: Stream) {
    const weighted = enemies.filter(({ fillerWeight }) => fillerWeight > 0);
    const total = weighted.reduce((sum, { fillerWeight }) => sum + fillerWeight, 0);
    let sum = 0;
    this.kinds = weighted.map((row) => ({ kind: enemies.indexOf(row), hp: row.hp }));
    this.bounds = Float64Array.from(weighted.slice(0, -1), (row) => (sum += row.fillerWeight) / total);
    this.rolls = rolls;
  }

  reset(): void {
    this.lastTime = 0;
  }

  /** Starts a phase. The next filler is due one of the new intervals after the last filler. */
  enter({ frame, fillerFrames }: Phase): void {
    this.interval = fillerFrames;
    if (this.kinds.length > 0) this.expectAt(Math.max(frame, this.lastTime + fillerFrames));
  }

  /**
   * Draws the kind of the filler that is due. Call it even if there is no room, so that variants get the same fillers.
   */
  take(): Arrival {
    const { bounds } = this;
    const roll = this.rolls.next();
    let choice = 0;
    for (let at = 0; at < bounds.length; at++) choice += +(roll >= bounds[at]!);
    this.lastTime = this.nextTime;
    this.expectAt(this.lastTime + this.interval);
    return this.kinds[choice]!;
  }

  private expectAt(time: number): void {
    this.nextTime = time;
    this.nextFrame = frameOf(time);
  }
}
