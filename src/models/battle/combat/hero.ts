import { ACTION, CONDITION, TRIGGER, type Card } from '../cards/card';
import { Deck } from '../cards/deck';
import { rulesOf, type BattleSetup, type FighterRow, type Rules } from '../declaration';
import { SHORTEST_COOLDOWN } from '../declaration/fighters';
import { damagePerSecond, Fighter, meanAttack } from '../fighters/fighter';
import { toMilliseconds } from '../fighters/time';
import { noBonuses, stackRatios, STAT, type Bonuses } from '../growth/stats';

/** Cards cannot lower a stat's multiplier below this. */
const MIN_RATIO = 0.01;

/** A fighter with growth and cards, and all that it carries from one fight to the next. */
export class Hero {
  readonly fighter: Fighter;
  readonly deck: Deck;
  readonly rules: Rules;
  maxHp = NaN;
  /** The part of the fighter's health that is shield. */
  shield = NaN;
  damageTakenFactor = NaN;
  /** The damage of an effect whose value is 1. */
  effectDamage = NaN;
  exp = NaN;
  gold = NaN;
  potions = 0;

  private readonly isLinear: boolean;
  private readonly multiplies: boolean;
  private readonly healingFactor: number;
  private growth = noBonuses();
  /** Bonuses from cards. `lasting` holds for the rest of the run, and `current` adds those of this fight to it. */
  private readonly lasting = noBonuses();
  private readonly current = noBonuses();
  private hasFightBonuses = false;

  constructor(row: FighterRow, setup: BattleSetup) {
    const { inputs, params } = setup;
    this.fighter = new Fighter(row, 'hero', 0, setup);
    this.deck = new Deck(inputs.archetype.length);
    this.rules = rulesOf(setup);
    this.isLinear = params.synergy === 'linear';
    this.multiplies = params.stacking === 'multiply';
    this.healingFactor = inputs.difficulty[0]?.healing ?? 1;
  }

  get hp(): number {
    return this.fighter.health - this.shield;
  }

  /** The estimated DPS of the hero's own attacks, with its current stats. */
  get paperDps(): number {
    const { row, attackMin, critChance, critMultiplier, cooldown } = this.fighter;
    const attackMax = row.attackMax + attackMin - row.attackMin;
    return (
      this.fighter.power *
      damagePerSecond({ ...row, attackMin, attackMax, critChance, critMultiplier, cooldown: cooldown / 1000 })
    );
  }

  /** Resets the hero to full health and no cards. */
  start(growth: Bonuses): void {
    this.growth = growth;
    this.deck.clear();
    for (let stat = 0; stat < growth.length; stat++) this.lasting[stat] = this.current[stat] = 0;
    this.fighter.health = this.maxHp = this.shield = this.exp = this.gold = 0;
    this.potions = this.rules.potions;
    for (let stat = 0; stat < growth.length; stat++) this.refresh(stat);
    this.refillShield();
  }

  /** Adds a card. `now` is the time in the current fight, if there is one. */
  take(card: Card, now = 0): void {
    this.deck.count(card);
    if (this.isLinear) {
      const { hp, shield } = this.fighter.row;
      this.change(STAT.attackRatio, card.paperDps, true);
      this.change(STAT.hpRatio, (card.paperEhp * (hp + shield)) / hp, true);
    } else if (card.action === ACTION.unknown) return;
    else if (card.trigger === TRIGGER.always && card.condition === CONDITION.none)
      this.change(card.stat, card.value, true);
    else this.deck.addTrigger(card, now + card.every);
  }

  change(stat: number, amount: number, isLasting: boolean): void {
    this.current[stat]! += amount;
    if (isLasting) this.lasting[stat]! += amount;
    else this.hasFightBonuses = true;
    this.refresh(stat);
    if (stat === STAT.shield) this.addShield(Math.max(amount, -this.shield));
  }

  /** Removes the bonuses that last for one fight only. */
  endFight(): void {
    const { current, lasting } = this;
    for (let stat = 0; this.hasFightBonuses === true && stat < lasting.length; stat++) {
      if (current[stat] === lasting[stat]) continue;
      current[stat] = lasting[stat]!;
      this.refresh(stat);
    }
    this.hasFightBonuses = false;
  }

  /** Heals a share of maximum HP, and returns the amount healed. */
  heal(share: number): number {
    const amount = Math.min(
      this.maxHp - this.hp,
      share * this.maxHp * this.healingFactor * Math.max(0, 1 + this.sum(STAT.healing)),
    );
    this.fighter.health += amount;
    return amount;
  }

  addShield(amount: number): void {
    this.shield += amount;
    this.fighter.health += amount;
  }

  refillShield(): void {
    this.addShield(Math.max(0, this.fighter.row.shield + this.sum(STAT.shield)) - this.shield);
  }

  /** Returns whether the damage broke the shield. */
  takeDamage(damage: number): boolean {
    const { fighter, shield } = this;
    fighter.health = fighter.health - damage > fighter.fatalHealth ? fighter.health - damage : 0;
    this.shield = shield - damage > fighter.fatalHealth ? shield - damage : 0;
    return shield > 0 && this.shield === 0;
  }

  private sum(stat: number): number {
    return this.growth[stat]! + this.current[stat]!;
  }

  private ratio(stat: number): number {
    return Math.max(MIN_RATIO, 1 + stackRatios(this.growth[stat]!, this.current[stat]!, this.multiplies));
  }

  private dodge(own: number, stat: number): number {
    return Math.max(0, Math.min(own + this.sum(stat), Math.max(own, this.rules.maxDefence)));
  }

  /** Recomputes everything that depends on one stat. */
  private refresh(stat: number): void {
    const { fighter } = this;
    const { row } = fighter;
    if (stat === STAT.attackRatio || stat === STAT.effectPower || stat === STAT.attack) {
      fighter.attackMin = Math.max(0, row.attackMin + this.sum(STAT.attack));
      fighter.power = this.ratio(STAT.attackRatio);
      this.effectDamage =
        (meanAttack(row) + fighter.attackMin - row.attackMin) *
        fighter.power *
        Math.max(0, 1 + this.sum(STAT.effectPower));
    } else if (stat === STAT.speed)
      fighter.cooldown = toMilliseconds(Math.max(SHORTEST_COOLDOWN, row.cooldown / this.ratio(stat)));
    else if (stat === STAT.critChance)
      fighter.critChance = Math.max(0, Math.min(1, row.critChance + this.sum(stat)));
    else if (stat === STAT.critDamage)
      fighter.critMultiplier = Math.max(0, row.critMultiplier + this.sum(stat));
    else if (stat === STAT.dodgeMelee) fighter.dodgeMelee = this.dodge(row.dodgeMelee, stat);
    else if (stat === STAT.dodgeRanged) fighter.dodgeRanged = this.dodge(row.dodgeRanged, stat);
    else if (stat === STAT.defence)
      this.damageTakenFactor = 1 - Math.min(this.rules.maxDefence, this.sum(stat));
    else if (stat === STAT.hp || stat === STAT.hpRatio) {
      const maxHp = Math.max(MIN_RATIO * row.hp, row.hp + this.sum(STAT.hp)) * this.ratio(STAT.hpRatio);
      // A rise in maximum HP also heals by that amount.
      fighter.health = this.shield + Math.min(maxHp, this.hp + Math.max(0, maxHp - this.maxHp));
      this.maxHp = maxHp;
    }
  }
}
