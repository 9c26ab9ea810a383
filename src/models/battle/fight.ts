import type { Stream } from 'steelyard/model';
import type { BattleParams } from './declaration';
import { NEVER, toMilliseconds, type Fighter } from './fighter';
import { Guard } from './guard';
import { targeting, type Targeting } from './targeting';

export type Ending = 'won' | 'lost' | 'timedOut';

export interface Blow {
  /** In milliseconds. */
  time: number;
  attacker: Fighter;
  roll: number;
  damage: number;
  guarded: boolean;
}

/** Plays fights by jumping from each attack to the next. */
export class Fight {
  /** One object, filled in again and again. */
  readonly lastBlow: Blow;

  private readonly hero: Fighter;
  /** In the order in which they strike when their timers meet. */
  private readonly fighters: readonly Fighter[];
  /** When each of them attacks next. */
  private readonly timers: Int32Array;
  private readonly nextTarget: Targeting;
  private readonly guard: Guard;
  private readonly timeLimit: number;
  private readonly firstHit: BattleParams['firstHit'];
  private readonly openingRolls: Stream | null;

  constructor(
    hero: Fighter,
    monsters: readonly Fighter[],
    params: BattleParams,
    stream: (name: string) => Stream,
  ) {
    this.lastBlow = { time: 0, attacker: hero, roll: NaN, damage: NaN, guarded: false };
    this.hero = hero;
    this.fighters = params.ties === 'hero' ? [hero, ...monsters] : [...monsters, hero];
    this.timers = new Int32Array(this.fighters.length);
    this.nextTarget = targeting(monsters, params.targeting, stream);
    this.guard = new Guard(params, stream('guard'));
    this.timeLimit = toMilliseconds(params.timeLimit);
    this.firstHit = params.firstHit;
    this.openingRolls = params.firstHit === 'random' ? stream('first hit') : null;
    for (const monster of monsters) monster.aimAt(hero);
  }

  play(onBlow: ((blow: Blow) => void) | null): Ending {
    const { hero } = this;
    this.reset();
    for (let target = this.nextTarget(); target !== null; target = this.nextTarget()) {
      hero.aimAt(target);
      while (target.health > 0) {
        if (!this.advance(onBlow === null)) return 'timedOut';
        onBlow?.(this.lastBlow);
        if (hero.health === 0) return 'lost';
      }
      this.timers[this.fighters.indexOf(target)] = NEVER;
    }
    return 'won';
  }

  private reset(): void {
    const { fighters, timers, openingRolls } = this;
    this.guard.reset();
    for (let slot = 0; slot < fighters.length; slot++) {
      const fighter = fighters[slot]!;
      fighter.health = fighter.fullHealth;
      if (openingRolls !== null) timers[slot] = 1 + openingRolls.below(fighter.cooldown);
      else timers[slot] = this.firstHit === 'immediate' ? 0 : fighter.cooldown;
    }
  }

  /**
   * Plays one blow, or all up to the next death. Returns false at the time limit. Nearly all of a run's time is
   * spent in this loop, where one call that V8 does not inline costs a third of the speed: see `npm run bench`.
   */
  private advance(untilDeath: boolean): boolean {
    const { fighters, timers, guard, timeLimit, lastBlow } = this;
    const count = fighters.length;
    for (;;) {
      let slot = 0;
      let time = timers[0]!;
      for (let other = 1; other < count; other++) {
        const due = timers[other]!;
        if (due >= time) continue;
        time = due;
        slot = other;
      }
      if (time > timeLimit) return false;
      const attacker = fighters[slot]!;
      const { target, index, dodgedBelow } = attacker;
      timers[slot] = time + attacker.cooldown;

      const roll = attacker.rolls.next();
      let damage = attacker.damageOf(roll);
      const guarded = index > 0 && roll >= dodgedBelow && guard.catches(time);
      if (guarded) damage *= guard.multiplier;

      const health = target.health - damage;
      target.health = health;
      if (health <= target.fatalHealth) target.health = 0;
      else if (untilDeath === true) continue;

      lastBlow.time = time;
      lastBlow.attacker = attacker;
      lastBlow.roll = roll;
      lastBlow.damage = damage;
      lastBlow.guarded = guarded;
      return true;
    }
  }
}
