import type { Director, Inputs } from './declaration';
import type { Evasion } from './evasion';
import { frameOf, inFrames, NEVER, ROUNDING, SLACK } from './frames';
import type { Growth } from './growth';
import type { Health } from './health';
import type { Phase } from './phases';

/**
 * The enemies alive, oldest first, in a ring buffer. Its methods take objects where a number would do, because V8
 * allocates for each fractional number passed to a call that it did not inline.
 */
export class Horde {
  count = 0;
  peak = 0;
  /** When the next hit lands on the player. */
  nextHitFrame = NEVER;
  /** The kinds of those that the last `strike` killed, oldest first. */
  readonly killed: Int32Array;

  private readonly evasion: Evasion;
  private readonly kindHp: Float64Array;
  private readonly kindDamage: Float64Array;
  private readonly approachFrames: Float64Array;
  private readonly attackFrames: Float64Array;

  private readonly mask: number;
  private oldest = 0;
  private readonly kinds: Int32Array;
  private readonly hp: Float64Array;
  private readonly damage: Float64Array;
  /** When each one's next hit lands: in frames, with their fractions. */
  private readonly hitTimes: Float64Array;

  constructor(enemies: Inputs['enemies'], { fps, hardCap }: Director, evasion: Evasion) {
    this.evasion = evasion;
    this.kindHp = Float64Array.from(enemies, ({ hp }) => hp * (1 - ROUNDING));
    this.kindDamage = Float64Array.from(enemies, ({ damage }) => damage);
    this.approachFrames = Float64Array.from(enemies, ({ approachSec }) => inFrames(approachSec, fps));
    this.attackFrames = Float64Array.from(enemies, ({ attackSec }) => inFrames(attackSec, fps));
    const slots = 1 << Math.ceil(Math.log2(hardCap));
    this.mask = slots - 1;
    this.killed = new Int32Array(slots);
    this.kinds = new Int32Array(slots);
    this.hp = new Float64Array(slots);
    this.damage = new Float64Array(slots);
    this.hitTimes = new Float64Array(slots);
  }

  reset(): void {
    this.count = this.peak = this.oldest = 0;
    this.nextHitFrame = NEVER;
  }

  spawn(kind: number, frame: number, { diffMult }: Phase): void {
    const slot = (this.oldest + this.count++) & this.mask;
    const hitTime = frame + this.approachFrames[kind]! + this.evasion.nextMisses() * this.attackFrames[kind]!;
    this.kinds[slot] = kind;
    this.hp[slot] = this.kindHp[kind]! * diffMult;
    this.damage[slot] = this.kindDamage[kind]! * diffMult;
    this.hitTimes[slot] = hitTime;
    this.nextHitFrame = Math.min(this.nextHitFrame, frameOf(hitTime));
    this.peak = Math.max(this.peak, this.count);
  }

  /** Hits the oldest `targets` enemies, and returns how many of them died. */
  strike({ damage, targets }: Growth): number {
    const { mask, oldest, hp } = this;
    const struck = Math.min(targets, this.count);
    let kills = 0;
    for (let place = 0; place < struck; place++) kills += +((hp[(oldest + place) & mask]! -= damage) <= 0);
    if (kills > 0) this.removeDead(struck, kills);
    return kills;
  }

  /** Lands the hits that are due, and returns whether the player lives through them. */
  hit(frame: number, health: Health): boolean {
    const { mask, oldest, count, hitTimes } = this;
    let damage = 0;
    let next = NEVER;
    for (let place = 0; place < count; place++) {
      const slot = (oldest + place) & mask;
      while (hitTimes[slot]! - SLACK <= frame) {
        damage += this.damage[slot]!;
        hitTimes[slot]! += (1 + this.evasion.nextMisses()) * this.attackFrames[this.kinds[slot]!]!;
      }
      if (hitTimes[slot]! < next) next = hitTimes[slot]!;
    }
    this.nextHitFrame = frameOf(next);
    return health.lose(damage, frame);
  }

  /** Only the front of the ring was struck, so its survivors move back to close the gaps. */
  private removeDead(struck: number, kills: number): void {
    const { mask, oldest, kinds, hp, damage, hitTimes } = this;
    let unlisted = kills;
    for (let place = struck - 1; place >= 0; place--) {
      const from = (oldest + place) & mask;
      if (hp[from]! <= 0) this.killed[--unlisted] = kinds[from]!;
      else {
        const to = (from + kills - unlisted) & mask;
        kinds[to] = kinds[from]!;
        hp[to] = hp[from]!;
        damage[to] = damage[from]!;
        hitTimes[to] = hitTimes[from]!;
      }
    }
    const first = (this.oldest = (oldest + kills) & mask);
    const count = (this.count -= kills);
    let next = NEVER;
    for (let place = 0; place < count; place++)
      if (hitTimes[(first + place) & mask]! < next) next = hitTimes[(first + place) & mask]!;
    this.nextHitFrame = frameOf(next);
  }
}
