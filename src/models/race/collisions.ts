// Racers who are close may collide. Both slow down, and the one behind then gets a slingshot.
import type { Stream } from 'steelyard/model';
import type { Racer } from './racer';
import type { Rules } from './rules';
import { Slingshots } from './slingshots';

export class Collisions {
  /** The number of collisions that were not dodged. */
  count = 0;
  private readonly random: Stream;
  private readonly slingshots: Slingshots;
  private readonly firstTick: number = 0;
  private readonly cooldown: number = 0;
  private readonly winnerTicks: number = 0;
  private readonly loserTicks: number = 0;
  private readonly crowd: number = 0;
  private readonly range: number = NaN;
  private readonly chance: number = NaN;
  private readonly chanceInCrowd: number = NaN;
  private readonly penalty: number = NaN;
  /** A pair of racers is encoded as `(earlierTurn << turnBits) | laterTurn`. */
  private readonly turnBits: number = 0;
  /** For each pair, the tick from which it may collide again. */
  private readonly cooldownUntil: Int32Array;
  /** A bit for each pair that may collide in this tick. Reading the bits in order visits the pairs in turn order. */
  private readonly closePairs: Int32Array;
  /** The turns and positions of the racers who are not slowed, from the front. */
  private readonly freeTurns: Int32Array;
  private readonly freeXs: Float64Array;

  constructor(rules: Rules, random: Stream) {
    const { settings, field } = rules;
    this.random = random;
    this.slingshots = new Slingshots(rules);
    this.firstTick = rules.ticks(settings.collisionSettlingTime);
    this.cooldown = rules.ticks(settings.collisionCooldown);
    this.winnerTicks = rules.ticks(settings.winnerPenaltyDuration);
    this.loserTicks = rules.ticks(settings.loserPenaltyDuration);
    this.crowd = Math.min(field + 1, Math.ceil(settings.crowdThreshold)) | 0;
    this.range = settings.collisionRange;
    this.chance = settings.collisionChance;
    this.chanceInCrowd = settings.collisionChance * settings.crowdDampen;
    this.penalty = settings.collisionBasePenalty;
    this.turnBits = 32 - Math.clz32(field - 1);
    this.cooldownUntil = new Int32Array(field << this.turnBits);
    this.closePairs = new Int32Array(Math.ceil(this.cooldownUntil.length / 32));
    this.freeTurns = new Int32Array(field);
    this.freeXs = new Float64Array(field);
  }

  reset(): void {
    this.count = 0;
    this.cooldownUntil.fill(0);
    this.slingshots.reset();
  }

  /** `racers` is in turn order. `order` is sorted from the front, and its first `racing` are still on the course. */
  resolve(tick: number, racers: readonly Racer[], order: readonly Racer[], racing: number): void {
    if (tick < this.firstTick) return;
    if (this.findClosePairs(tick, order, racing)) this.rollCollisions(tick, racers, order, racing);
    this.slingshots.start(tick);
  }

  /**
   * Marks `closePairs` and returns whether there are any. Conditions are added as 0 or 1 to avoid unpredictable
   * branches.
   */
  private findClosePairs(tick: number, order: readonly Racer[], racing: number): boolean {
    const { freeTurns, freeXs, cooldownUntil, closePairs, range, turnBits } = this;
    let free = 0;
    for (let at = 0; at < racing; at++) {
      const racer = order[at]!;
      freeTurns[free] = racer.turn;
      freeXs[free] = racer.x;
      free += +(racer.slowUntil <= tick);
    }
    let found = 0;
    for (let behind = 1; behind < free; behind++) {
      const x = freeXs[behind]!;
      const turn = freeTurns[behind]!;
      for (let ahead = behind - 1; ahead >= 0 && freeXs[ahead]! - x < range; ahead--) {
        const other = freeTurns[ahead]!;
        const earlier = turn + (other - turn) * +(other < turn);
        const pair = (earlier << turnBits) | (turn + other - earlier);
        const isOpen = +(cooldownUntil[pair]! <= tick);
        closePairs[pair >> 5]! |= isOpen << (pair & 31);
        found |= isOpen;
      }
    }
    return found !== 0;
  }

  private rollCollisions(
    tick: number,
    racers: readonly Racer[],
    order: readonly Racer[],
    racing: number,
  ): void {
    const { closePairs, turnBits } = this;
    let turn = -1;
    let wasFree = false;
    for (let word = 0; word < closePairs.length; word++) {
      for (let bits = closePairs[word]!; bits !== 0; bits &= bits - 1) {
        const pair = (word << 5) | (31 - Math.clz32(bits & -bits));
        const first = racers[pair >> turnBits]!;
        const second = racers[pair & ((1 << turnBits) - 1)]!;
        // A racer who is not slowed when its turn comes is tested against all its rivals, even if one of them slows it.
        if (first.turn !== turn) {
          turn = first.turn;
          wasFree = first.slowUntil <= tick;
        }
        if (!wasFree || second.slowUntil > tick) continue;
        const roll = this.random.next();
        // Counting the crowd is slow, so do it only when the roll depends on it.
        if (roll < this.chanceInCrowd || (roll < this.chance && !this.isInCrowd(first, order, racing))) {
          this.cooldownUntil[pair] = tick + this.cooldown;
          this.collide(tick, first, second);
        }
      }
      closePairs[word] = 0;
    }
  }

  private isInCrowd({ x }: Racer, order: readonly Racer[], racing: number): boolean {
    let near = 0;
    for (let at = 0; at < racing; at++) near += +(Math.abs(order[at]!.x - x) < this.range);
    return near >= this.crowd;
  }

  private collide(tick: number, first: Racer, second: Racer): void {
    const firstWeight = weightOf(first, second);
    const winner =
      this.random.next() * (firstWeight + weightOf(second, first)) < firstWeight ? first : second;
    const loser = winner === first ? second : first;
    if (this.random.chance(loser.dodgeChance)) return;
    this.count++;
    winner.slowDown = this.penalty / 2;
    winner.slowUntil = tick + this.winnerTicks;
    loser.slowDown = this.penalty;
    loser.slowUntil = tick + this.loserTicks;
    const behind = first.x <= second.x ? first : second;
    this.slingshots.book(behind, behind.slowUntil);
  }
}

/** A racer's weight in the draw for a collision's winner: its power, with a bonus if it is the stronger. */
const weightOf = ({ power }: Racer, other: Racer) =>
  power > other.power ? power * (1 + power / (power + other.power)) : power;
