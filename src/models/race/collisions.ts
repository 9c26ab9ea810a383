// Racers who are close may collide. Both slow down, and the one behind then gets a slingshot.
import type { Stream } from 'steelyard/model';
import type { Racer } from './racer';
import type { Rules } from './rules';

export class Collisions {
  /** Those that were not dodged. */
  count = 0;
  private readonly rules: Rules;
  private readonly random: Stream;
  private readonly firstTick: number;
  private readonly cooldown: number;
  private readonly winnerTicks: number;
  private readonly loserTicks: number;
  private readonly slingshotTicks: number;
  /** For each pair of turns, the tick from which they may collide again. */
  private readonly barredUntil: Int32Array;
  /** For each turn: where its racer stands in the order. */
  private readonly positions: Int32Array;
  private readonly rivals: Int32Array;

  constructor(rules: Rules, random: Stream) {
    const { settings, field } = rules;
    this.rules = rules;
    this.random = random;
    this.firstTick = rules.ticks(settings.collisionSettlingTime);
    this.cooldown = rules.ticks(settings.collisionCooldown);
    this.winnerTicks = rules.ticks(settings.winnerPenaltyDuration);
    this.loserTicks = rules.ticks(settings.loserPenaltyDuration);
    this.slingshotTicks = rules.ticks(settings.slingshotDuration);
    this.barredUntil = new Int32Array(field * field);
    this.positions = new Int32Array(field);
    this.rivals = new Int32Array(field);
  }

  reset(): void {
    this.count = 0;
    this.barredUntil.fill(0);
  }

  /** `racers` are in turn, and the first `racing` of `order` run from the front. */
  resolve(tick: number, racers: readonly Racer[], order: readonly Racer[], racing: number): void {
    if (tick < this.firstTick) return;
    for (let at = 0; at < racing; at++) this.positions[order[at]!.turn] = at;
    for (let turn = 0; turn < racers.length - 1; turn++) {
      const racer = racers[turn]!;
      if (racer.slowTicks === 0 && racer.place === 0) this.meetNeighbours(tick, racer, racers, order, racing);
    }
    for (let at = 0; at < racing; at++)
      if (order[at]!.bookings.length > 0) this.startSlingshot(tick, order[at]!);
  }

  private meetNeighbours(
    tick: number,
    racer: Racer,
    racers: readonly Racer[],
    order: readonly Racer[],
    racing: number,
  ): void {
    const { settings, field } = this.rules;
    const { rivals, barredUntil } = this;
    const { x, turn } = racer;
    let first = this.positions[turn]!;
    while (first > 0 && order[first - 1]!.x - x < settings.collisionRange) first--;
    let found = 0;
    let end = first;
    for (; end < racing && x - order[end]!.x < settings.collisionRange; end++) {
      const other = order[end]!;
      if (other.turn <= turn || other.slowTicks > 0 || barredUntil[turn * field + other.turn]! > tick)
        continue;
      // Kept in turn, so that who is met first does not depend on who is ahead.
      let at = found++;
      for (; at > 0 && rivals[at - 1]! > other.turn; at--) rivals[at] = rivals[at - 1]!;
      rivals[at] = other.turn;
    }
    const chance =
      settings.collisionChance * (end - first >= settings.crowdThreshold ? settings.crowdDampen : 1);
    for (let at = 0; at < found; at++)
      if (this.random.chance(chance)) this.collide(tick, racer, racers[rivals[at]!]!);
  }

  private collide(tick: number, first: Racer, second: Racer): void {
    const { settings, field } = this.rules;
    this.barredUntil[first.turn * field + second.turn] = tick + this.cooldown;
    const firstWeight = weightOf(first, second);
    const winner =
      this.random.next() * (firstWeight + weightOf(second, first)) < firstWeight ? first : second;
    const loser = winner === first ? second : first;
    if (this.random.chance(loser.dodgeChance)) return;
    this.count++;
    winner.slowFactor = 1 - settings.collisionBasePenalty / 2;
    winner.slowTicks = this.winnerTicks;
    loser.slowFactor = 1 - settings.collisionBasePenalty;
    loser.slowTicks = this.loserTicks;
    const behind = first.x <= second.x ? first : second;
    behind.bookings.push(tick + behind.slowTicks);
  }

  /** Slingshots do not add up: each starts the time again. */
  private startSlingshot(tick: number, racer: Racer): void {
    const { bookings } = racer;
    for (let at = bookings.length - 1; at >= 0; at--) {
      if (bookings[at] !== tick) continue;
      racer.slingshotTicks = this.slingshotTicks;
      bookings[at] = bookings[bookings.length - 1]!;
      bookings.pop();
    }
  }
}

/** The stronger has a further edge. */
const weightOf = ({ power }: Racer, other: Racer) =>
  power > other.power ? power * (1 + power / (power + other.power)) : power;
