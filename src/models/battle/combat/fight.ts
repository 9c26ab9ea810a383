import type { Stream } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { toMilliseconds, type Fighter } from './fighter';
import { Guard } from './guard';
import { Schedule, type Turn } from './schedule';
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

/** Plays fights in which nothing can change the order of the attacks, which lets them be worked out beforehand. */
export class Fight {
  /** One object, filled in again and again. */
  readonly lastBlow: Blow;

  private readonly hero: Fighter;
  private readonly cast: readonly Fighter[];
  private readonly schedule: Schedule;
  private readonly nextTarget: Targeting;
  private readonly guard: Guard;
  private readonly timeLimit: number;

  constructor(
    hero: Fighter,
    monsters: readonly Fighter[],
    params: BattleParams,
    stream: (name: string) => Stream,
  ) {
    this.lastBlow = { time: 0, attacker: hero, roll: NaN, damage: NaN, guarded: false };
    this.hero = hero;
    this.cast = params.ties === 'hero' ? [hero, ...monsters] : [...monsters, hero];
    this.schedule = new Schedule(this.cast, params.firstHit, stream);
    this.nextTarget = targeting(monsters, params.targeting, stream);
    this.guard = new Guard(params, stream('guard'));
    this.timeLimit = toMilliseconds(params.timeLimit);
    for (const monster of monsters) monster.aimAt(hero);
  }

  play(watcher: { blow(blow: Blow): void } | null): Ending {
    const { hero, cast, schedule } = this;
    for (let index = 0; index < cast.length; index++) cast[index]!.health = cast[index]!.fullHealth;
    this.guard.reset();
    let turn: Turn | null = schedule.start();
    for (let target = this.nextTarget(); target !== null; target = this.nextTarget()) {
      hero.aimAt(target);
      while (target.health > 0) {
        const last = this.advance(turn ?? schedule.nextBlock(), watcher === null);
        turn = last === null ? null : last.next;
        if (last === null) continue;
        if (last.time > this.timeLimit) return 'timedOut';
        watcher?.blow(this.lastBlow);
        if (hero.health === 0) return 'lost';
      }
    }
    return 'won';
  }

  /**
   * Plays one blow, or all up to the next death, and returns the turn at which it stopped: null at the end of the
   * block. Nearly all of a run's time is spent in this loop, where one call that V8 does not inline, or a test for
   * truthiness in place of `=== true`, shows in `npm run bench`.
   */
  private advance(first: Turn, untilDeath: boolean): Turn | null {
    const { hero, guard, timeLimit, lastBlow } = this;
    const { target, fatalHealth: heroFatal } = hero;
    const targetFatal = target.fatalHealth;
    // Only these two can be hurt before one of them dies.
    let heroHealth = hero.health;
    let targetHealth = target.health;
    let turn: Turn | null = first;
    for (; turn !== null; turn = turn.next) {
      const { attacker, time } = turn;
      if (time > timeLimit) break;
      const { index, dodgedBelow, health } = attacker;
      if (health === 0) continue;

      const roll = attacker.rolls.next();
      let damage = attacker.damageOf(roll);
      let guarded = false;
      if (index === 0) {
        targetHealth -= damage;
        if (targetHealth <= targetFatal) targetHealth = 0;
        else if (untilDeath === true) continue;
      } else {
        guarded = (roll >= dodgedBelow || guard.comesFirst === true) && guard.catches(time);
        if (guarded) damage *= guard.multiplier;
        heroHealth -= damage;
        if (heroHealth <= heroFatal) heroHealth = 0;
        else if (untilDeath === true) continue;
      }

      lastBlow.time = time;
      lastBlow.attacker = attacker;
      lastBlow.roll = roll;
      lastBlow.damage = damage;
      lastBlow.guarded = guarded;
      break;
    }
    hero.health = heroHealth;
    target.health = targetHealth;
    return turn;
  }
}
