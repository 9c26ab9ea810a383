import type { Stream } from 'steelyard/model';
import type { PlayerRow, Inputs } from './declaration';
import { ROUNDING } from './frames';
import type { Observer } from './observer';

/** The player's EXP, level and evolution, and the attack that they add up to. */
export class Growth {
  level = 1;
  damage = 0;
  targets = 1;

  private readonly player: PlayerRow;
  private readonly damageMults: Float64Array;
  /** For each level, the total EXP at which the next level is reached. */
  private readonly thresholds: Float64Array;
  private readonly builds: Stream;
  private buildLuck = 1;
  private exp = 0;

  constructor(player: PlayerRow, levels: Inputs['levels'], builds: Stream) {
    this.player = player;
    this.builds = builds;
    this.damageMults = Float64Array.from(levels.length > 0 ? levels.map((row) => row.damageMult) : [1]);
    let total = 0;
    // The last level's threshold is NaN, because no EXP compares as reaching it, not even an infinite amount.
    this.thresholds = this.damageMults.map((_, at) =>
      at < levels.length - 1 ? (total += levels[at]!.expToNext) * (1 - ROUNDING) : NaN,
    );
  }

  get isEvolved(): boolean {
    return this.level >= this.player.evolutionLevel;
  }

  reset(): void {
    this.buildLuck = 1 + this.player.buildSpread * (2 * this.builds.next() - 1);
    this.exp = 0;
    this.reach(1);
  }

  gain(exp: number, observer: Observer | null): void {
    this.exp += exp;
    while (this.exp >= this.thresholds[this.level - 1]!) {
      this.reach(this.level + 1);
      observer?.levelReached(this.level, this.level === this.player.evolutionLevel);
    }
  }

  private reach(level: number): void {
    const { damage, targets, evolutionDamageMult, evolutionTargets } = this.player;
    this.level = level;
    this.damage =
      damage * this.buildLuck * this.damageMults[level - 1]! * (this.isEvolved ? evolutionDamageMult : 1);
    this.targets = Math.min(2 ** 29, targets + (this.isEvolved ? evolutionTargets : 0)) | 0;
  }
}
