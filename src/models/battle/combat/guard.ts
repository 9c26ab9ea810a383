import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { isLess } from '../fighters/compare';
import { toMilliseconds } from '../fighters/time';

/** Touch defence: the player catches a share of the hits that land while it is off cooldown. */
export class Guard {
  /** The share of a guarded hit's damage that still gets through. */
  readonly multiplier: number;
  /** Whether a dodged hit also uses up the guard. */
  readonly comesFirst: boolean;
  /** True if the guard catches every hit or none, so that callers can skip `catches`. */
  readonly isConstant: boolean;
  /** The largest share of a hit's damage that can get through. */
  readonly maxMultiplier: number = NaN;
  private readonly share: number;
  private readonly cooldown: number;
  private readonly rolls: Stream;
  private readyAt = NaN;

  constructor({ guard, guardReduction, guardCooldown, defenceOrder }: BattleParams, rolls: Stream) {
    this.multiplier = 1 - guardReduction;
    this.comesFirst = defenceOrder === 'guardFirst';
    this.share = guard;
    this.cooldown = toMilliseconds(guardCooldown);
    this.rolls = rolls;
    const catchesAll = guard === 1 && this.cooldown === 0;
    this.isConstant = guard === 0 || catchesAll;
    this.maxMultiplier = catchesAll ? this.multiplier : 1;
  }

  reset(): void {
    this.readyAt = 0;
  }

  catches(time: number): boolean {
    if (isLess(time, this.readyAt) || !this.rolls.chance(this.share)) return false;
    this.readyAt = time + this.cooldown;
    return true;
  }
}
