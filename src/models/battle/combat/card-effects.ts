import type { Stream } from 'steelyard/model';
import { ACTION, CONDITION, TRIGGER, type Card } from '../cards/card';
import type { HeldCard } from '../cards/deck';
import { isLess } from '../fighters/compare';
import type { Fighter } from '../fighters/fighter';
import { NEVER, toMilliseconds } from '../fighters/time';
import { WAITING, type Formation } from './formation';
import type { Hero } from './hero';
import type { Tally } from './tally';
import type { FightObserver } from './observer';

/** The part of an encounter that card effects use. */
interface Battlefield {
  readonly hero: Hero;
  readonly formation: Formation;
  readonly now: number;
  readonly observer: FightObserver | null;
  readonly tally: Tally;
  target(): Fighter | null;
  hurt(monster: Fighter, damage: number): void;
  followUp(monster: Fighter, isHit: boolean, isCritical: boolean, depth: number): void;
}

const isExposed = ({ health, formationRow }: Fighter) => health > 0 && formationRow !== WAITING;

/**
 * Runs the effects of held cards. `other` is the monster involved in an event, and `depth` counts the effects that led
 * to it.
 */
export class Effects {
  /** When the next timer goes off. */
  nextDue = NEVER;
  private readonly field: Battlefield;
  private readonly hero: Hero;
  private readonly first: readonly (HeldCard | null)[];
  private readonly maxDepth: number;
  private readonly rolls: Stream;
  /** A shared stack of targets. Each running effect owns a slice of it, so nested effects allocate nothing. */
  private readonly queue: Fighter[] = [];
  private queued = 0;

  constructor(field: Battlefield, maxDepth: number, rolls: Stream) {
    this.field = field;
    this.hero = field.hero;
    this.first = field.hero.deck.first;
    this.maxDepth = maxDepth;
    this.rolls = rolls;
  }

  startFight(): void {
    const { first } = this;
    for (let trigger = 0; trigger < TRIGGER.camp; trigger++) {
      for (let held = first[trigger]!; held !== null; held = held.next!) {
        held.stacks = 0;
        held.dueAt = held.card.every;
      }
    }
    this.findNextDue();
    this.updateConditionalStats(TRIGGER.always, null);
    this.raise(TRIGGER.fightStart, null, 0);
  }

  findNextDue(): void {
    let next = NEVER;
    for (let held = this.first[TRIGGER.timer]!; held !== null; held = held.next!)
      next = Math.min(next, held.dueAt);
    this.nextDue = next;
  }

  runTimers(): void {
    for (let held = this.first[TRIGGER.timer]!; held !== null; held = held.next!) {
      if (isLess(this.field.now, held.dueAt)) continue;
      held.dueAt += held.card.every;
      if (this.shouldFire(held, null)) this.fire(held, null, 1);
    }
    this.findNextDue();
  }

  /** Turns each conditional stat bonus on or off, according to whether its condition holds now. */
  updateConditionalStats(trigger: number, other: Fighter | null): void {
    for (let held = this.first[trigger]!; held !== null; held = held.next!) {
      const stacks = this.holds(held.card, other) ? 1 : 0;
      if (stacks !== held.stacks)
        this.hero.change(held.card.stat, (stacks - held.stacks) * held.card.value, false);
      held.stacks = stacks;
    }
  }

  raise(trigger: number, other: Fighter | null, depth: number): void {
    if (depth >= this.maxDepth) return;
    for (let held = this.first[trigger]!; held !== null; held = held.next!) {
      if (this.shouldFire(held, other)) this.fire(held, other, depth + 1);
    }
  }

  private shouldFire({ card, stacks }: HeldCard, other: Fighter | null): boolean {
    // Only a card that changes a stat has stacks.
    return (
      stacks < card.count &&
      this.rolls.chance(card.chance) &&
      (card.condition === CONDITION.none || this.holds(card, other))
    );
  }

  private holds({ condition, threshold, archetype }: Card, other: Fighter | null): boolean {
    const { hero, field } = this;
    if (condition === CONDITION.hpBelow) return isLess(hero.hp, threshold * hero.maxHp);
    if (condition === CONDITION.hpAbove) return isLess(threshold * hero.maxHp, hero.hp);
    if (condition === CONDITION.shielded) return hero.shield > 0;
    if (condition === CONDITION.archetypeCards)
      return archetype >= 0 && hero.deck.byArchetype[archetype]! >= threshold;
    const enemy = other ?? field.target();
    if (enemy === null) return false;
    if (condition === CONDITION.enemyBelow)
      return enemy.health > 0 && isLess(enemy.health, threshold * enemy.fullHealth);
    if (condition === CONDITION.enemyStunned) return isLess(field.now, enemy.stunnedUntil);
    return condition === CONDITION.enemyBoss ? enemy.isBoss : enemy.ranged;
  }

  private fire(held: HeldCard, other: Fighter | null, depth: number): void {
    const { card } = held;
    const { action, value } = card;
    if (action === ACTION.missile) return this.shoot(card, depth);
    if (action === ACTION.damage || action === ACTION.chain || action === ACTION.stun)
      return this.spread(card, other, depth);

    const { hero, field } = this;
    let amount = value;
    if (action === ACTION.stat) {
      held.stacks++;
      hero.change(card.stat, value, card.trigger === TRIGGER.camp);
    } else if (action === ACTION.shield) hero.addShield((amount = value * hero.maxHp));
    else if (action === ACTION.heal) amount = hero.heal(value);
    else if (action === ACTION.gold) hero.gold += value;
    else hero.exp += value;
    field.observer?.effect(field.now, card, hero.fighter, amount);
  }

  /** Damage and stuns start at the event's monster, or else the hero's target. A chain skips that monster. */
  private spread(card: Card, other: Fighter | null, depth: number): void {
    const { queue, field } = this;
    const { monsters } = field.formation;
    const isChain = card.action === ACTION.chain;
    const origin = other !== null && (isChain || other.health > 0) ? other : field.target();
    if (origin === null) return;
    if (card.count === 1 && card.action === ACTION.damage)
      return this.strike(card, origin, false, false, depth);
    // Choose all the targets first, because a kill moves the rows up.
    const start = this.queued;
    let end = start;
    if (!isChain) queue[end++] = origin;
    for (let at = 0; at < monsters.length && end - start < card.count; at++) {
      if (monsters[at] !== origin && isExposed(monsters[at]!)) queue[end++] = monsters[at]!;
    }
    this.queued = end;
    for (let at = start; at < end; at++) {
      const monster = queue[at]!;
      if (monster.health === 0) continue;
      if (card.action === ACTION.stun) this.stun(card, monster);
      else this.strike(card, monster, isChain, false, depth);
    }
    this.queued = start;
  }

  private shoot(card: Card, depth: number): void {
    const { monsters } = this.field.formation;
    for (let shot = 0; shot < card.count; shot++) {
      let exposed = 0;
      for (let at = 0; at < monsters.length; at++) if (isExposed(monsters[at]!)) exposed++;
      if (exposed === 0) return;
      let at = -1;
      for (let skip = this.rolls.below(exposed); skip >= 0;) if (isExposed(monsters[++at]!)) skip--;
      this.strike(card, monsters[at]!, true, this.rolls.chance(this.hero.fighter.critChance), depth);
    }
  }

  private strike(card: Card, monster: Fighter, isHit: boolean, isCritical: boolean, depth: number): void {
    const { hero, field } = this;
    const damage = card.value * hero.effectDamage * (isCritical ? hero.fighter.critMultiplier : 1);
    field.tally.cardAttacks++;
    field.hurt(monster, damage);
    field.observer?.effect(field.now, card, monster, damage);
    field.followUp(monster, isHit, isCritical, depth);
  }

  /** Delays a monster's next attack. Overlapping stuns do not add up. */
  private stun(card: Card, monster: Fighter): void {
    const { now, observer } = this.field;
    const delay = Math.max(0, now + toMilliseconds(card.value) - Math.max(now, monster.stunnedUntil));
    monster.stunnedUntil = Math.max(now, monster.stunnedUntil) + delay;
    monster.timer += delay;
    observer?.effect(now, card, monster, card.value);
  }
}
