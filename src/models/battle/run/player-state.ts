import { say } from 'steelyard/model';
import { Card } from '../cards/card';
import { Draft } from '../cards/draft';
import { Encounter } from '../combat/encounter';
import { Hero } from '../combat/hero';
import type { BattleSetup, FighterRow } from '../declaration';
import type { Bonuses } from '../growth/stats';

/** A hero together with its cards, its draft and the encounter that plays its fights. */
export class PlayerState {
  readonly hero: Hero;
  readonly cards: readonly Card[];
  readonly draft: Draft;
  readonly encounter: Encounter;
  /** How many cards are drafted before the first fight. */
  readonly drafted: number;
  private readonly given: readonly Card[];

  constructor(setup: BattleSetup, row: FighterRow = setup.inputs.hero[0]!) {
    const { inputs, params } = setup;
    this.hero = new Hero(row, setup);
    this.cards = inputs.card.map((card, index) => new Card(card, index, setup, row));
    this.draft = new Draft(setup, this.cards);
    this.encounter = new Encounter(this.hero, setup);
    this.drafted = params.play === 'growth' ? 0 : params.cards;
    this.given = params.deck.map((key) => this.cards.find((card) => card.row.key === key)!);
    if (this.draft.isEmpty && (this.drafted > 0 || params.play === 'draft' || params.play === 'cards'))
      setup.refuse(
        { param: 'play' },
        say(
          'This needs cards. Edit the scenario, and choose tables for the cards and their grades.',
          '카드가 필요합니다. 시나리오를 편집해 카드와 카드 등급 테이블을 고르세요.',
        ),
      );
  }

  /** Resets the hero and gives it the starting cards. The same `part` in one trial gives the same offers. */
  start(growth: Bonuses, part: number): void {
    const { hero, given } = this;
    hero.start(growth);
    this.draft.rolls.jumpTo(part);
    for (let at = 0; at < given.length; at++) hero.take(given[at]!);
    for (let pick = 0; pick < this.drafted; pick++) this.pick();
  }

  /** An upper bound on the chance of holding this card after `picks` picks. */
  chanceOfHolding(card: Card, picks: number): number {
    return this.given.includes(card) ? 1 : Math.min(1, picks * this.draft.timesOffered(card));
  }

  pick(now = 0): Card {
    const card = this.draft.pick(this.hero.deck);
    this.hero.take(card, now);
    return card;
  }
}
