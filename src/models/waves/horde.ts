import type { Enemy } from './declaration';
import type { Evasion } from './evasion';
import { frameOf, inFrames, NEVER, ROUNDING, SLACK } from './frames';
import type { Growth } from './growth';
import type { Health } from './health';
import { HitIndex } from './hit-index';
import type { Phase } from './phases';

/** A hit or a kill scans only its own block of the ring, so it costs little more among 10,000 enemies than among 30. */
const BLOCK_BITS = 5;
const BLOCK = 1 << BLOCK_BITS;
const FIRST_SLOTS = 2 * BLOCK;

/** An enemy that is about to spawn, with its HP before the phase's difficulty. */
export interface Arrival {
  kind: number;
  hp: number;
}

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
  killed = new Int32Array(FIRST_SLOTS);

  private readonly evasion: Evasion;
  private readonly kindDamage: Float64Array;
  private readonly approachFrames: Float64Array;
  private readonly attackFrames: Float64Array;

  /** The ring always has a block to spare, so that no block holds both the oldest enemies and the newest. */
  private mask = FIRST_SLOTS - 1;
  private oldest = 0;
  private kinds = new Int32Array(FIRST_SLOTS);
  private hp = new Float64Array(FIRST_SLOTS);
  private damage = new Float64Array(FIRST_SLOTS);
  /** When each one's next hit lands: in frames, with their fractions. */
  private hitTimes = new Float64Array(FIRST_SLOTS);
  /** Null until the ring first grows, because so few enemies are quicker to scan than to index. */
  private hits: HitIndex | null = null;
  private damageDue = NaN;

  constructor(enemies: readonly Enemy[], fps: number, evasion: Evasion) {
    this.evasion = evasion;
    this.kindDamage = Float64Array.from(enemies, ({ damage }) => damage);
    this.approachFrames = Float64Array.from(enemies, ({ approachSec }) => inFrames(approachSec, fps));
    this.attackFrames = Float64Array.from(enemies, ({ attackSec }) => inFrames(attackSec, fps));
  }

  reset(): void {
    this.count = this.peak = this.oldest = 0;
    this.nextHitFrame = NEVER;
    this.hits?.clear();
  }

  spawn({ kind, hp }: Arrival, frame: number, { diffMult }: Phase): void {
    if (this.count + BLOCK > this.mask) this.grow();
    const slot = (this.oldest + this.count++) & this.mask;
    const hitTime = frame + this.approachFrames[kind]! + this.evasion.nextMisses() * this.attackFrames[kind]!;
    this.kinds[slot] = kind;
    this.hp[slot] = hp * (1 - ROUNDING) * diffMult;
    this.damage[slot] = this.kindDamage[kind]! * diffMult;
    this.hitTimes[slot] = hitTime;
    const hitFrame = frameOf(hitTime);
    if (this.hits !== null) this.hits.lower(slot >> BLOCK_BITS, hitFrame);
    this.nextHitFrame = Math.min(this.nextHitFrame, hitFrame);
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

  /** Lands the hits that are due, oldest enemy first, and returns whether the player lives through them. */
  hit(frame: number, health: Health): boolean {
    this.damageDue = 0;
    this.nextHitFrame =
      this.hits === null
        ? this.hitFrom(this.oldest, this.oldest + this.count, frame)
        : this.hitFromBlocks(this.hits, frame);
    return health.lose(this.damageDue, frame);
  }

  private hitFromBlocks(hits: HitIndex, frame: number): number {
    const { mask, oldest, count } = this;
    const first = oldest >> BLOCK_BITS;
    while (hits.earliest <= frame) {
      const block = hits.firstDue(first, frame);
      const start = (block << BLOCK_BITS) + (block < first ? mask + 1 : 0);
      hits.set(block, this.hitFrom(Math.max(start, oldest), Math.min(start + BLOCK, oldest + count), frame));
    }
    return hits.earliest;
  }

  /** Adds up the hits that are due from these places of the ring, and returns the frame of their next. */
  private hitFrom(start: number, end: number, frame: number): number {
    const { mask, hitTimes } = this;
    let next = NEVER;
    for (let place = start; place < end; place++) {
      const slot = place & mask;
      while (hitTimes[slot]! - SLACK <= frame) {
        this.damageDue += this.damage[slot]!;
        hitTimes[slot]! += (1 + this.evasion.nextMisses()) * this.attackFrames[this.kinds[slot]!]!;
      }
      if (hitTimes[slot]! < next) next = hitTimes[slot]!;
    }
    return frameOf(next);
  }

  private nextHitOf(start: number, end: number): number {
    const { mask, hitTimes } = this;
    let next = NEVER;
    for (let place = start; place < end; place++)
      if (hitTimes[place & mask]! < next) next = hitTimes[place & mask]!;
    return frameOf(next);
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
    this.nextHitFrame =
      this.hits === null
        ? this.nextHitOf(oldest + kills, oldest + this.count)
        : this.indexAgain(this.hits, struck, kills);
    this.oldest = (oldest + kills) & mask;
    this.count -= kills;
  }

  /** Finds the next hit of each block that holds any of the `changed` oldest places, of which the first are `empty`. */
  private indexAgain(hits: HitIndex, changed: number, empty: number): number {
    const { mask, oldest, count } = this;
    for (let start = oldest & -BLOCK; start < oldest + changed; start += BLOCK) {
      const next = this.nextHitOf(Math.max(start, oldest + empty), Math.min(start + BLOCK, oldest + count));
      hits.set((start & mask) >> BLOCK_BITS, next);
    }
    return hits.earliest;
  }

  /** Two copies of the ring, end to end, hold every enemy in its order. */
  private grow(): void {
    const slots = 2 * (this.mask + 1);
    const twice = <List extends Int32Array | Float64Array>(from: List, to: List) => {
      to.set(from);
      to.set(from, from.length);
      return to;
    };
    this.mask = slots - 1;
    this.killed = new Int32Array(slots);
    this.kinds = twice(this.kinds, new Int32Array(slots));
    this.hp = twice(this.hp, new Float64Array(slots));
    this.damage = twice(this.damage, new Float64Array(slots));
    this.hitTimes = twice(this.hitTimes, new Float64Array(slots));
    this.hits = new HitIndex(slots / BLOCK);
    this.indexAgain(this.hits, this.count, 0);
  }
}
