import type { BattleSetup } from '../declaration';
import { isLess } from '../fighters/compare';
import type { Loadout } from './loadouts';

/** The cost of going from one loadout to another. Missing goods are bought, if a shop sells them. */
export class Price {
  readonly gold: number;
  /** In the order of the goods' rows. */
  private readonly goods: number[];
  private readonly offers: { amount: number; price: number }[][];

  constructor({ inputs }: BattleSetup, from: Loadout, to: Loadout) {
    const had = [...from.upgrades];
    const lacking = to.upgrades.filter((upgrade) => {
      const at = had.indexOf(upgrade);
      if (at >= 0) had.splice(at, 1);
      return at < 0;
    });
    this.gold = lacking.reduce((sum, { gold }) => sum + gold, 0);
    this.goods = inputs.goods.map(({ key }) =>
      lacking.reduce((sum, { goods, amount }) => sum + (goods === key ? amount : 0), 0),
    );
    this.offers = inputs.goods.map(({ key }) => inputs.shop.filter(({ goods }) => goods === key));
  }

  /**
   * The gold needed by a player with these goods, buying whole bundles at the cheapest offer. Infinite if one is not
   * sold.
   */
  goldWith(held: Float64Array): number {
    let total = this.gold;
    for (let at = 0; at < this.goods.length; at++) {
      const [needed, had] = [this.goods[at]!, held[at]!];
      if (!isLess(had, needed)) continue;
      let cheapest = Infinity;
      for (const { amount, price } of this.offers[at]!) {
        const bundles = Math.floor((needed - had) / amount);
        cheapest = Math.min(cheapest, (bundles + Number(isLess(had + bundles * amount, needed))) * price);
      }
      total += cheapest;
    }
    return total;
  }
}
