import type { PlayerRow } from './declaration';
import { ROUNDING } from './frames';

/** The player's HP. Recovery is computed on demand instead of on every frame. */
export class Health {
  readonly full: number;
  lowest = 0;
  private readonly recoveryPerFrame: number;
  private afterLastHit = 0;
  private lastHitFrame = 0;

  constructor({ hp, recovery }: PlayerRow, fps: number) {
    this.full = hp;
    this.recoveryPerFrame = recovery / fps;
  }

  reset(): void {
    this.afterLastHit = this.lowest = this.full;
    this.lastHitFrame = 0;
  }

  at(frame: number): number {
    return Math.min(this.full, this.afterLastHit + this.recoveryPerFrame * (frame - this.lastHitFrame));
  }

  /** Returns whether the player is still alive. */
  lose(damage: number, frame: number): boolean {
    const left = this.at(frame) - damage;
    const isAlive = left > this.full * ROUNDING;
    this.afterLastHit = isAlive ? left : 0;
    this.lastHitFrame = frame;
    this.lowest = Math.min(this.lowest, this.afterLastHit);
    return isAlive;
  }
}
