import { TRIGGER } from '../cards/card';
import { Effects } from '../cards/effects';
import type { BattleParams, BattleSetup } from '../declaration';
import type { Blow, Ending } from './fight';
import { toMilliseconds, type Fighter } from './fighter';
import type { Formation } from './formation';
import { Guard } from './guard';
import type { Hero } from './hero';
import { Tally } from './tally';
import type { Watcher } from './watcher';

/**
 * Plays fights in which cards and rows can change who attacks next, so that it is found turn by turn. With neither,
 * it gives what `Fight` does, on the same dice.
 */
export class Encounter {
  readonly hero: Hero;
  readonly effects: Effects;
  /** One object, filled in again and again. Its time is that of the end, once the fight is over. */
  readonly lastBlow: Blow;
  formation!: Formation;
  /** In milliseconds. */
  now = 0;
  watcher: Watcher | null = null;
  /** Where kills bring EXP. */
  levels: { expFactor: number; nextAt: number; catchUp(): void } | null = null;
  readonly tally = new Tally();

  private readonly params: BattleParams;
  private readonly guard: Guard;
  private readonly dice: ReturnType<BattleSetup['stream']>[];
  private readonly heroWinsTies: boolean;
  private victim: Fighter | null = null;
  private hasLanded = false;
  private isHeroSafe = false;
  private monstersReturn = false;

  constructor(hero: Hero, setup: BattleSetup) {
    const { params, stream } = setup;
    this.hero = hero;
    this.params = params;
    this.lastBlow = { time: 0, attacker: hero.fighter, roll: NaN, damage: NaN, guarded: false };
    this.guard = new Guard(params, stream('guard'));
    this.effects = new Effects(this, params.depth, stream('effects'));
    this.dice = ['attack 0', 'guard', 'effects', 'first hit', 'targeting'].map(stream);
    this.heroWinsTies = params.ties === 'hero';
  }

  /** Fights with the same `part` of a trial start on the same dice. */
  play(formation: Formation, part: number): Ending {
    this.isHeroSafe = this.monstersReturn = false;
    return this.fight(formation, part, this.params.firstHit, this.params.timeLimit);
  }

  /** The seconds that the hero, who cannot be killed, takes to win. At most the time limit. */
  timeToKill(formation: Formation, part: number): number {
    [this.isHeroSafe, this.monstersReturn] = [true, false];
    this.fight(formation, part, this.params.firstHit, this.params.timeLimit);
    return this.now / 1000;
  }

  /** Against monsters that are replaced as they die. First hits are random, so that no cooldown happens to fit the time. */
  damagePerSecond(formation: Formation, part: number): number {
    this.isHeroSafe = this.monstersReturn = true;
    this.tally.clear();
    this.fight(formation, part, 'random', this.params.benchSeconds);
    return this.tally.damageDealt / this.params.benchSeconds;
  }

  /** The monster that the hero attacks until it is dead. Null once all are. */
  target(): Fighter | null {
    if (this.victim === null || this.victim.health === 0) this.victim = this.formation.nextTarget();
    return this.victim;
  }

  hurt(monster: Fighter, damage: number): void {
    this.tally.attacks++;
    monster.health = monster.health - damage > monster.fatalHealth ? monster.health - damage : 0;
    this.tally.damageDealt += damage;
  }

  /** What follows from hurting a monster. `depth` counts the effects that led here. */
  followUp(monster: Fighter, isHit: boolean, isCritical: boolean, depth: number): void {
    const { effects } = this;
    const isKill = monster.health === 0;
    if (isKill && this.monstersReturn === true) monster.health = monster.fullHealth;
    else if (isKill) {
      this.formation.remove(monster, this.now);
      if (this.levels !== null) this.hero.exp += (monster.row.exp ?? 0) * this.levels.expFactor;
    }
    if (isHit) effects.raise(TRIGGER.hit, monster, depth);
    if (isCritical) effects.raise(TRIGGER.critical, monster, depth);
    if (isKill) effects.raise(TRIGGER.kill, monster, depth);
  }

  private fight(
    formation: Formation,
    part: number,
    firstHit: BattleParams['firstHit'],
    seconds: number,
  ): Ending {
    this.begin(formation, part, firstHit);
    const ending = this.takeTurns(toMilliseconds(seconds));
    this.lastBlow.time = this.now;
    this.hero.endFight();
    return ending;
  }

  private begin(formation: Formation, part: number, firstHit: BattleParams['firstHit']): void {
    const { hero, dice } = this;
    for (let at = 0; at < dice.length; at++) dice[at]!.jumpTo(part);
    for (let at = 0; at < formation.monsters.length; at++) formation.monsters[at]!.rolls.jumpTo(part);
    this.formation = formation;
    this.victim = null;
    this.hasLanded = false;
    this.now = 0;
    this.guard.reset();
    formation.start(hero.fighter, firstHit);
    this.effects.startFight();
    hero.fighter.timer = formation.firstWait(hero.fighter);
  }

  private takeTurns(limit: number): Ending {
    const { hero, effects, formation, levels } = this;
    const { fighter } = hero;
    const { monsters } = formation;
    for (;;) {
      if (levels !== null && hero.exp >= levels.nextAt) levels.catchUp();
      if (formation.alive === 0) return 'won';
      let monster = monsters[0]!;
      for (let at = 1; at < monsters.length; at++)
        if (monsters[at]!.timer < monster.timer) monster = monsters[at]!;
      const heroAt = Math.min(fighter.timer, effects.nextDue);
      const isHeroFirst = this.heroWinsTies === true ? heroAt <= monster.timer : heroAt < monster.timer;
      this.now = isHeroFirst ? heroAt : monster.timer;
      if (this.now > limit) {
        this.now = limit;
        return 'timedOut';
      }
      if (!isHeroFirst) {
        this.defend(monster);
        if (fighter.health === 0) return 'lost';
      } else if (effects.nextDue === heroAt) effects.runTimers();
      else this.attack();
    }
  }

  private attack(): void {
    const { fighter } = this.hero;
    const target = this.target()!;
    this.effects.heedConditions(TRIGGER.always, target);
    fighter.aimAt(target);
    const roll = fighter.rolls.next();
    const damage = fighter.damageOf(roll);
    const isCritical = roll < fighter.criticalBelow;
    this.hurt(target, damage);
    this.note(fighter, roll, damage, false);
    if (roll >= fighter.dodgedBelow) {
      this.followUp(target, true, isCritical, 0);
      if (this.hasLanded === false) this.effects.raise(TRIGGER.firstHit, target, 0);
      this.hasLanded = true;
    }
    fighter.timer = this.now + fighter.cooldown;
  }

  private defend(monster: Fighter): void {
    const { hero, guard, effects } = this;
    effects.heedConditions(TRIGGER.beforeBlow, monster);
    monster.aimAt(hero.fighter);
    monster.timer = this.now + monster.cooldown;
    this.tally.attacks++;
    const roll = monster.rolls.next();
    const lands = roll >= monster.dodgedBelow;
    const guarded = (lands || guard.comesFirst === true) && guard.catches(this.now);
    const damage = monster.damageOf(roll) * (guarded ? guard.multiplier : 1) * hero.exposure;
    const breaksShield = hero.suffer(damage);
    if (this.isHeroSafe === true) hero.fighter.health = hero.shield + hero.maxHp;
    this.note(monster, roll, damage, guarded);
    if (!lands) return effects.raise(TRIGGER.dodge, monster, 0);
    if (hero.fighter.health === 0) return;

    this.tally.hitsTaken++;
    if (guarded) this.tally.hitsGuarded++;
    if (hero.hp < this.tally.lowestHp * hero.maxHp) this.tally.lowestHp = hero.hp / hero.maxHp;
    effects.raise(TRIGGER.beingHit, monster, 0);
    if (breaksShield) effects.raise(TRIGGER.shieldBreak, monster, 0);
    if (hero.potions > 0 && hero.hp < hero.rules.potionBelow * hero.maxHp) this.drink(monster);
  }

  private drink(attacker: Fighter): void {
    const { hero } = this;
    hero.potions--;
    this.tally.potionsDrunk++;
    const healed = hero.heal(hero.rules.potionHeal);
    this.watcher?.potion(this.now, healed);
    this.effects.raise(TRIGGER.potion, attacker, 0);
  }

  private note(attacker: Fighter, roll: number, damage: number, guarded: boolean): void {
    const { lastBlow, watcher } = this;
    if (watcher === null && this.hero.fighter.health > 0) return;
    lastBlow.time = this.now;
    lastBlow.attacker = attacker;
    lastBlow.roll = roll;
    lastBlow.damage = damage;
    lastBlow.guarded = guarded;
    watcher?.blow(lastBlow);
  }
}
