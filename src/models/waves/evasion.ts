import type { Stream } from 'steelyard/model';
import { NEVER } from './frames';

const CELLS = 1024;
const UNDECIDED = -1;

/** One draw says how many of an enemy's hits in a row are avoided, so a run never stops for a miss. */
export class Evasion {
  private readonly avoid: number;
  private readonly rolls: Stream;
  /** The number of misses for each slice of rolls, or `UNDECIDED` if it varies. This avoids nearly every logarithm. */
  private readonly answers: Int32Array;

  constructor(avoid: number, rolls: Stream) {
    this.avoid = avoid;
    this.rolls = rolls;
    this.answers = Int32Array.from({ length: CELLS }, (_, cell) => {
      const misses = this.missesFor(cell / CELLS);
      return misses === this.missesFor((cell + 1) / CELLS) ? misses : UNDECIDED;
    });
  }

  nextMisses(): number {
    const roll = this.rolls.next();
    const misses = this.answers[(roll * CELLS) | 0]!;
    return misses === UNDECIDED ? this.missesFor(roll) : misses;
  }

  private missesFor(roll: number): number {
    if (this.avoid === 0) return 0;
    if (this.avoid === 1) return NEVER;
    return Math.min(NEVER, Math.floor(Math.log(1 - roll) / Math.log(this.avoid))) | 0;
  }
}
