import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { toMilliseconds } from './fighter';

/** Touch defence: the player catches a share of the hits that land while it is off cooldown. */
export class Guard {
  /** What is left of a guarded hit. */
  readonly multiplier: number;
  /** Whether a hit that is dodged uses it up too. */
  readonly comesFirst: boolean;
  private readonly share: number;
  private readonly cooldown: number;
  private readonly rolls: Stream;
  private readyAt = 0;

  constructor({ guard, guardReduction, guardCooldown, defenceOrder }: BattleParams, rolls: Stream) {
    this.multiplier = 1 - guardReduction;
    this.comesFirst = defenceOrder === 'guardFirst';
    this.share = guard;
    this.cooldown = toMilliseconds(guardCooldown);
    this.rolls = rolls;
  }

  reset(): void {
    this.readyAt = 0;
  }

  catches(time: number): boolean {
    if (time < this.readyAt || !this.rolls.chance(this.share)) return false;
    this.readyAt = time + this.cooldown;
    return true;
  }
}
