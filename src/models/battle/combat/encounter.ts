import { say } from 'steelyard/model';
import { TRIGGER } from '../cards/card';
import type { BattleParams, BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import { MAX_ATTACKS, refuseEndlessFight } from '../fighters/endless-fight';
import type { Fighter } from '../fighters/fighter';
import { toMilliseconds, toSeconds } from '../fighters/time';
import { Effects } from './card-effects';
import type { Blow, Ending } from './fight';
import type { Formation } from './formation';
import { Guard } from './guard';
import type { Hero } from './hero';
import { Tally } from './tally';
import type { FightObserver } from './observer';

/**
 * Plays fights turn by turn, because cards and rows can change who attacks next. Without cards or rows, it gives the
 * same result as `Fight` for the same random numbers.
 */
export class Encounter {
  readonly hero: Hero;
  readonly effects: Effects;
  /** Reused for every blow. After the fight, its `time` is when the fight ended. */
  readonly lastBlow: Blow;
  formation!: Formation;
  /** In milliseconds. */
  now = NaN;
  observer: FightObserver | null = null;
  /** Set only when kills give EXP. */
  levels: { expFactor: number; nextAt: number; applyLevelUps(): void } | null = null;
  readonly tally = new Tally();

  private readonly setup: BattleSetup;
  private readonly params: BattleParams;
  private readonly guard: Guard;
  private readonly streams: ReturnType<BattleSetup['stream']>[];
  private readonly heroWinsTies: boolean;
  private victim: Fighter | null = null;
  private attacksLeft = 0;
  private cardAttacksBefore = 0;
  private hasLanded = false;
  private isHeroSafe = false;
  private monstersReturn = false;

  constructor(hero: Hero, setup: BattleSetup) {
    const { params, stream } = setup;
    this.hero = hero;
    this.setup = setup;
    this.params = params;
    this.lastBlow = { time: NaN, attacker: hero.fighter, roll: NaN, damage: NaN, guarded: false };
    this.guard = new Guard(params, stream('guard'));
    this.effects = new Effects(this, params.depth, stream('effects'));
    this.streams = ['attack 0', 'guard', 'effects', 'first hit', 'targeting'].map(stream);
    this.heroWinsTies = params.ties === 'hero';
  }

  /** Fights with the same `part` in one trial start from the same random numbers. */
  play(formation: Formation, part: number): Ending {
    this.isHeroSafe = this.monstersReturn = false;
    return this.fight(formation, part, this.params.firstHit, this.params.timeLimit);
  }

  /** The seconds that an invulnerable hero takes to win, or null if the time limit comes first. */
  timeToKill(formation: Formation, part: number): number | null {
    [this.isHeroSafe, this.monstersReturn] = [true, false];
    const ending = this.fight(formation, part, this.params.firstHit, this.params.timeLimit);
    return ending === 'won' ? toSeconds(this.now) : null;
  }

  /**
   * Measures DPS on monsters that are replaced as they die. First hits are random, so no cooldown is favoured by the
   * time.
   */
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
    this.countAttack();
    monster.health = monster.health - damage > monster.fatalHealth ? monster.health - damage : 0;
    this.tally.damageDealt += damage;
  }

  /** Handles a kill and raises the triggers after a monster is hurt. `depth` counts the effects that led here. */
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
    const { hero, streams } = this;
    for (let at = 0; at < streams.length; at++) streams[at]!.jumpTo(part);
    for (let at = 0; at < formation.monsters.length; at++) formation.monsters[at]!.rolls.jumpTo(part);
    this.formation = formation;
    this.victim = null;
    this.hasLanded = false;
    this.attacksLeft = MAX_ATTACKS;
    this.cardAttacksBefore = this.tally.cardAttacks;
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
      if (levels !== null && !isLess(hero.exp, levels.nextAt)) levels.applyLevelUps();
      if (formation.alive === 0) return 'won';
      let monster = monsters[0]!;
      for (let at = 1; at < monsters.length; at++)
        if (isLess(monsters[at]!.timer, monster.timer)) monster = monsters[at]!;
      const heroAt = Math.min(fighter.timer, effects.nextDue);
      const isHeroFirst =
        this.heroWinsTies === true ? !isLess(monster.timer, heroAt) : isLess(heroAt, monster.timer);
      this.now = isHeroFirst ? heroAt : monster.timer;
      if (isLess(limit, this.now)) {
        this.now = limit;
        return 'timedOut';
      }
      if (!isHeroFirst) {
        this.defend(monster);
        if (fighter.health === 0) return 'lost';
      } else if (!isLess(heroAt, effects.nextDue)) effects.runTimers();
      else this.attack();
    }
  }

  private countAttack(): void {
    this.tally.attacks++;
    if (--this.attacksLeft < 0) this.giveUp();
  }

  private giveUp(): never {
    if (this.tally.cardAttacks - this.cardAttacksBefore < MAX_ATTACKS / 2)
      refuseEndlessFight(this.setup, [this.hero.fighter, ...this.formation.monsters]);
    const most = MAX_ATTACKS.toLocaleString('en');
    return this.setup.refuse(
      { param: 'depth' },
      say(
        `A fight had not ended after ${most} attacks, most of them by cards. Lower the number of effects in a row, or check the cards’ counts and the monsters’ HP.`,
        `공격이 ${most}번을 넘어도 전투가 끝나지 않았고, 그 대부분은 카드 효과입니다. 연쇄 발동 깊이를 줄이거나 카드의 대상 수와 몬스터의 체력을 확인하세요.`,
      ),
    );
  }

  private attack(): void {
    const { fighter } = this.hero;
    const target = this.target()!;
    this.effects.updateConditionalStats(TRIGGER.always, target);
    fighter.aimAt(target);
    const roll = fighter.rolls.next();
    const damage = fighter.damageOf(roll);
    const isCritical = roll < fighter.criticalBelow;
    this.hurt(target, damage);
    this.reportBlow(fighter, roll, damage, false);
    if (roll >= fighter.dodgedBelow) {
      this.followUp(target, true, isCritical, 0);
      if (this.hasLanded === false) this.effects.raise(TRIGGER.firstHit, target, 0);
      this.hasLanded = true;
    }
    fighter.timer = this.now + fighter.cooldown;
  }

  private defend(monster: Fighter): void {
    const { hero, guard, effects } = this;
    effects.updateConditionalStats(TRIGGER.beforeBlow, monster);
    monster.aimAt(hero.fighter);
    monster.timer = this.now + monster.cooldown;
    this.countAttack();
    const roll = monster.rolls.next();
    const lands = roll >= monster.dodgedBelow;
    const guarded = (lands || guard.comesFirst === true) && guard.catches(this.now);
    const damage = monster.damageOf(roll) * (guarded ? guard.multiplier : 1) * hero.damageTakenFactor;
    const breaksShield = hero.takeDamage(damage);
    if (this.isHeroSafe === true) hero.fighter.health = hero.shield + hero.maxHp;
    this.reportBlow(monster, roll, damage, guarded);
    if (!lands) return effects.raise(TRIGGER.dodge, monster, 0);
    if (hero.fighter.health === 0) return;

    this.tally.hitsTaken++;
    if (guarded) this.tally.hitsGuarded++;
    if (hero.hp < this.tally.lowestHp * hero.maxHp) this.tally.lowestHp = hero.hp / hero.maxHp;
    effects.raise(TRIGGER.beingHit, monster, 0);
    if (breaksShield) effects.raise(TRIGGER.shieldBreak, monster, 0);
    if (hero.potions > 0 && isLess(hero.hp, hero.rules.potionBelow * hero.maxHp)) this.drink(monster);
  }

  private drink(attacker: Fighter): void {
    const { hero } = this;
    hero.potions--;
    this.tally.potionsDrunk++;
    const healed = hero.heal(hero.rules.potionHeal);
    this.observer?.potion(this.now, healed);
    this.effects.raise(TRIGGER.potion, attacker, 0);
  }

  private reportBlow(attacker: Fighter, roll: number, damage: number, guarded: boolean): void {
    const { lastBlow, observer } = this;
    if (observer === null && this.hero.fighter.health > 0) return;
    lastBlow.time = this.now;
    lastBlow.attacker = attacker;
    lastBlow.roll = roll;
    lastBlow.damage = damage;
    lastBlow.guarded = guarded;
    observer?.blow(lastBlow);
  }
}
