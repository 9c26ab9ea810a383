import type { BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import { damageTable, PARTS } from '../fighters/damage-table';
import { MAX_ATTACKS, refuseEndlessFight } from '../fighters/endless-fight';
import type { Fighter } from '../fighters/fighter';
import { targeting, type Targeting } from '../fighters/targeting';
import { toMilliseconds } from '../fighters/time';
import { Guard } from './guard';
import { LATER_TURNS, Schedule, type Turn } from './schedule';

export type Ending = 'won' | 'lost' | 'timedOut';

export interface Blow {
  /** In milliseconds. */
  time: number;
  attacker: Fighter;
  roll: number;
  damage: number;
  guarded: boolean;
}

/** Plays fights without cards or rows. Nothing can change the order of attacks, so it is computed in advance. */
export class Fight {
  /** Reused for every blow. */
  readonly lastBlow: Blow;

  private readonly setup: BattleSetup;
  private readonly heroes: readonly Fighter[];
  private readonly monsters: readonly Fighter[];
  private readonly fighters: readonly Fighter[];
  private readonly schedule: Schedule;
  private readonly nextMonster: Targeting;
  private readonly nextHero: Targeting;
  private readonly spreadsBlows: boolean;
  private readonly guard: Guard;
  private readonly timeLimit: number;
  /** Damage tables by attacker index and then target index, built on first use. */
  private readonly tables: Float64Array[][];

  constructor(heroes: readonly Fighter[], monsters: readonly Fighter[], setup: BattleSetup) {
    const { params, stream } = setup;
    this.setup = setup;
    this.lastBlow = { time: NaN, attacker: heroes[0]!, roll: NaN, damage: NaN, guarded: false };
    this.heroes = heroes;
    this.monsters = monsters;
    this.fighters = params.ties === 'hero' ? [...heroes, ...monsters] : [...monsters, ...heroes];
    this.schedule = new Schedule(this.fighters, params.firstHit, stream);
    this.nextMonster = targeting(monsters, params.targeting, () => stream('targeting'));
    this.nextHero = targeting(heroes, params.monsterTargeting, () => stream('monster targeting'));
    this.spreadsBlows = params.monsterTargeting === 'spread';
    this.guard = new Guard(params, stream('guard'));
    this.tables = this.fighters.map(() => []);
    this.timeLimit = toMilliseconds(params.timeLimit);
  }

  play(observer: { blow(blow: Blow): void } | null): Ending {
    const { heroes, monsters, fighters, schedule, spreadsBlows } = this;
    for (let index = 0; index < fighters.length; index++)
      fighters[index]!.health = fighters[index]!.fullHealth;
    this.guard.reset();
    const simpleUntil = observer === null && spreadsBlows === false ? this.timeLimit : -1;
    let turn: Turn | null = schedule.start();
    let monster = this.aim(heroes, this.nextMonster());
    let hero = this.aim(monsters, this.nextHero());
    let turnsPlayed = 0;
    while (hero !== null && monster !== null) {
      if (turn === null && (turnsPlayed += LATER_TURNS) > MAX_ATTACKS)
        refuseEndlessFight(this.setup, fighters);
      const last = this.playSimpleBlows(turn ?? schedule.nextBlock(), hero, monster, simpleUntil);
      turn = last === null ? null : last.next;
      if (last === null) continue;
      if (isLess(this.timeLimit, last.time)) return 'timedOut';
      this.strike(last);
      observer?.blow(this.lastBlow);
      if (monster.health === 0) monster = this.aim(heroes, this.nextMonster());
      if (hero.health === 0 || spreadsBlows === true) hero = this.aim(monsters, this.nextHero());
    }
    return hero === null ? 'lost' : 'won';
  }

  /** Aims every fighter of a side at one target. */
  private aim(side: readonly Fighter[], target: Fighter | null): Fighter | null {
    if (target === null || side[0]!.target === target) return target;
    for (const attacker of side) {
      attacker.aimAt(target);
      attacker.damages = this.tables[attacker.index]![target.index] ??= damageTable(attacker);
    }
    return target;
  }

  /**
   * Plays blows until one needs more than a table look-up, such as a kill. Returns that turn and leaves its roll in
   * `lastBlow`, or returns null at the end of the block. Nearly all of a run's time is spent in this loop: one call
   * that V8 does not inline, or a truthiness test in place of `=== true`, shows in `npm run bench`.
   */
  private playSimpleBlows(first: Turn, hero: Fighter, monster: Fighter, until: number): Turn | null {
    const heroFatal = hero.fatalHealth;
    const monsterFatal = monster.fatalHealth;
    const { guard } = this;
    // Only these two can be hurt before one of them dies.
    let heroHealth = hero.health;
    let monsterHealth = monster.health;
    let turn: Turn | null = first;
    for (; turn !== null; turn = turn.next) {
      const { attacker } = turn;
      if (attacker.health === 0) continue;
      const roll = attacker.rolls.next();
      const damage = attacker.damages[(roll * PARTS) | 0]!;
      // Damage that is not in the table is NaN, and fails either test.
      if (turn.time <= until) {
        if (attacker.isHero === true) {
          if (monsterHealth - damage > monsterFatal) {
            monsterHealth -= damage;
            continue;
          }
        } else if (heroHealth - damage * guard.maxMultiplier > heroFatal) {
          const isCaught =
            guard.isConstant === false &&
            (roll >= attacker.dodgedBelow || guard.comesFirst === true) &&
            guard.catches(turn.time);
          heroHealth -= damage * (isCaught ? guard.multiplier : guard.maxMultiplier);
          continue;
        }
      }
      this.lastBlow.roll = roll;
      break;
    }
    hero.health = heroHealth;
    monster.health = monsterHealth;
    return turn;
  }

  private strike({ attacker, time }: Turn): void {
    const { lastBlow, guard } = this;
    const { roll } = lastBlow;
    const { target } = attacker;
    const guarded =
      attacker.isHero === false &&
      (roll >= attacker.dodgedBelow || guard.comesFirst === true) &&
      guard.catches(time);
    const damage = attacker.damageOf(roll) * (guarded ? guard.multiplier : 1);
    target.health = target.health - damage > target.fatalHealth ? target.health - damage : 0;
    lastBlow.time = time;
    lastBlow.attacker = attacker;
    lastBlow.damage = damage;
    lastBlow.guarded = guarded;
  }
}
