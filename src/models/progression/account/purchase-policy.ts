import { say } from 'steelyard/model';
import type { ProgressionSetup } from '../declaration';
import { KINDS } from '../declaration/params';
import type { Account } from './account';
import type { Offer } from './offers';
import type { Stats } from './stats';

interface RatedOffer {
  offer: Offer;
  /** The index of the offer's kind in the list of priorities. */
  rank: number;
  price: number;
  /** The share of power that it adds, for each coin. */
  worth: number;
  isFresh: boolean;
}

function prioritiesOf({ params, refuse }: ProgressionSetup): string[] {
  const listed = params.priority.split(/[\s,;>]+/).filter(Boolean);
  const unknown = listed.find((kind) => !Object.hasOwn(KINDS, kind));
  const known = Object.keys(KINDS).join(', ');
  return unknown === undefined
    ? listed
    : refuse(
        { param: 'priority' },
        say(`“${unknown}” is not one of: ${known}.`, `“${unknown}”은(는) 다음 중 하나가 아닙니다: ${known}.`),
      );
}

const isBetter = (a: RatedOffer, b: RatedOffer) =>
  a.rank !== b.rank ? a.rank < b.rank : a.worth !== b.worth ? a.worth > b.worth : a.price < b.price;

/** Decides what to save one currency for next. */
export class PurchasePolicy {
  private readonly rated: RatedOffer[];
  private readonly available: RatedOffer[] = [];
  private readonly account: Account;
  private readonly stats: Stats | null;

  constructor(setup: ProgressionSetup, offers: readonly Offer[], account: Account, stats: Stats) {
    const { policy } = setup.params;
    const priorities = policy === 'priority' ? prioritiesOf(setup) : null;
    this.rated = offers
      .map((offer) => ({
        offer,
        rank: priorities?.indexOf(offer.kind) ?? 0,
        price: NaN,
        worth: NaN,
        isFresh: false,
      }))
      .filter(({ rank }) => rank >= 0);
    this.account = account;
    this.stats = policy === 'power' ? stats : null;
  }

  /** Call this when any offer may have become worth more. */
  resetRatings(): void {
    for (const entry of this.rated) entry.worth = this.stats === null ? 0 : Infinity;
  }

  /**
   * Returns the best offer, or null if none is left. A purchase seldom makes another worth a larger share of power, so
   * an offer is rated again only when it comes to the top. The power policy never buys what would lower power.
   */
  choose(): Offer | null {
    const { rated, available, stats, account } = this;
    let open = 0;
    for (const entry of rated) {
      const price = entry.offer.price();
      if (price !== entry.price && stats !== null) entry.worth = Infinity;
      entry.price = price;
      entry.isFresh = false;
      if (price < Infinity) available[open++] = entry;
    }
    let power = NaN;
    for (;;) {
      let best: RatedOffer | null = null;
      for (let at = 0; at < open; at++)
        if (best === null || isBetter(available[at]!, best)) best = available[at]!;
      if (best === null || stats === null || best.isFresh)
        return best !== null && best.worth >= 0 ? best.offer : null;
      if (Number.isNaN(power)) power = stats.measure(account);
      best.offer.preview(1);
      best.worth = (stats.measure(account) - power) / (Math.abs(power) || 1) / (best.price || Number.EPSILON);
      best.offer.preview(-1);
      best.isFresh = true;
    }
  }
}
