import { say, Weighted, type Stream } from 'steelyard/model';
import { rulesOf, type BattleParams, type BattleSetup } from '../declaration';
import type { Card } from './card';
import type { Deck } from './deck';

interface Pool {
  grade: number;
  weight: number;
  cards: Card[];
}

/** Each slot of an offer rolls a grade by its weight, and then one of that grade's cards. No pool runs out. */
export class Draft {
  readonly pools: Weighted<Pool>;
  readonly offers: number;
  readonly rolls: Stream;
  policy: BattleParams['policy'];
  /** The archetype that the player aims for, or -1 to aim for the one with the most cards. */
  targetArchetype: number;
  onOffer: ((card: Card, isTaken: boolean) => void) | null = null;
  private readonly offered: Card[] = [];

  constructor(setup: BattleSetup, cards: readonly Card[]) {
    const { inputs, params } = setup;
    const pools = inputs.grade.map(({ key, weight }, grade) => ({
      grade,
      weight: params.grades.length === 0 || params.grades.includes(key) ? weight : 0,
      cards: cards.filter((card) => card.grade === grade),
    }));
    this.pools = new Weighted(pools, ({ weight }) => weight);
    const empty = this.pools.items.find((pool) => pool.cards.length === 0);
    if (empty)
      setup.refuse(
        { input: 'grade', key: inputs.grade[empty.grade]!.key },
        say(
          'This grade can be offered, but has no card.',
          '이 등급은 선택지에 나올 수 있는데 카드가 없습니다.',
        ),
      );
    if (this.isEmpty && inputs.card.length > 0)
      setup.refuse(
        { input: 'grade' },
        say(
          'At least one of the grades offered needs a weight above 0.',
          '등장 등급 중 가중치가 있는 것이 없습니다.',
        ),
      );
    this.offers = rulesOf(setup).offers;
    this.rolls = setup.stream('draft');
    this.policy = params.policy;
    this.targetArchetype = inputs.archetype.findIndex(({ key }) => key === params.archetype[0]);
  }

  get isEmpty(): boolean {
    return this.pools.items.length === 0;
  }

  /** Rolls the next offer and returns the card that the player takes. A tie goes to the first. */
  pick(deck: Deck): Card {
    const { offered, rolls } = this;
    let best = 0;
    let bestScore = -Infinity;
    for (let slot = 0; slot < this.offers; slot++) {
      const { cards } = this.pools.pick(rolls.next());
      const score = this.scoreOf((offered[slot] = cards[rolls.below(cards.length)]!), deck);
      if (score <= bestScore) continue;
      best = slot;
      bestScore = score;
    }
    if (this.onOffer !== null) offered.forEach((card, slot) => this.onOffer!(card, slot === best));
    return offered[best]!;
  }

  private scoreOf(card: Card, deck: Deck): number {
    switch (this.policy) {
      case 'random':
        return 0;
      case 'highest':
        return card.grade;
      case 'archetype': {
        const isWanted =
          card.archetype >= 0 &&
          card.archetype === (this.targetArchetype < 0 ? deck.leading : this.targetArchetype);
        return isWanted ? card.grade : -1 / (1 + card.grade);
      }
      case 'power':
        return (1 + deck.paperDps + card.paperDps) * (1 + deck.paperEhp + card.paperEhp);
    }
  }

  /** How often one offer holds this card, on average. */
  timesOffered({ grade }: Card): number {
    const at = this.pools.items.findIndex((pool) => pool.grade === grade);
    return at < 0 ? 0 : (this.offers * this.pools.odds[at]!) / this.pools.items[at]!.cards.length;
  }

  /** The chance that a pick comes from each pool. Undefined for policies that look at more than the grade. */
  exactOdds(): readonly number[] | undefined {
    const { odds } = this.pools;
    if (this.policy === 'random') return odds;
    if (this.policy !== 'highest') return undefined;
    const allWithin = (grades: number) =>
      odds.slice(0, grades).reduce((sum, chance) => sum + chance, 0) ** this.offers;
    return odds.map((_, at) => allWithin(at + 1) - allWithin(at));
  }
}
