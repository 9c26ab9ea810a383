// Lists the items and options that the gacha can give, so that metrics can allow for rare ones that move a mean.
import { RARE } from 'steelyard/model';
import type { Drop } from '../gacha/banner';
import { Account } from './account';
import type { Item } from './catalog';
import type { AccountSimulation } from './simulation';

export interface LuckyDrop {
  /** An upper bound on how often an account gets the drop. */
  times: number;
  without: Account;
  having: Account;
}

export function luckyDropsOf({ first, banner, mostPulls }: AccountSimulation): LuckyDrop[] {
  if (!banner) return [];
  const { catalog } = first;
  const weightOf = (fits: (drop: Drop) => boolean) =>
    banner.drops.reduce((sum, drop) => sum + (fits(drop) ? drop.weight : 0), 0);
  // With a guarantee, any pull may be of an item's grade.
  const timesPulled = (fits: (drop: Drop) => boolean) =>
    banner.drops
      .filter(fits)
      .reduce(
        (sum, { weight, rank }) =>
          sum + (mostPulls * weight) / weightOf((other) => banner.isMemoryless || other.rank === rank),
        0,
      );
  const fusedInto = new Set(catalog.items.map(({ fusesInto }) => fusesInto));
  const items = catalog.items
    .map((item) => ({
      item,
      times: fusedInto.has(item.index) ? 1 : timesPulled((drop) => drop.item === item.row.key),
    }))
    .filter(({ times }) => times > 0);

  function wearing(
    base: Account,
    { slot, index, upgrades }: Item,
    isUpgraded: boolean,
    option = -1,
  ): Account {
    const account = new Account(catalog, false);
    account.copyFrom(base);
    account.equipped[slot] = index;
    account.itemLevels[index] = isUpgraded ? upgrades.length : 0;
    account.options[index] = option;
    return account;
  }

  // Other layers multiply what a drop adds, so a rare one is measured on an account that has everything common.
  let grown = new Account(catalog, false);
  grown.copyFrom(first);
  grown.level = catalog.levels.length;
  grown.star = Math.max(0, catalog.stars.length - 1);
  grown.masteries.set(catalog.masteries.map(({ levels }) => levels.length));
  grown.unlocked.fill(1);
  for (const { item, times } of items)
    if (times >= RARE && grown.wouldWear(item)) grown = wearing(grown, item, true);
  const baseFor = (times: number) => (times < RARE ? grown : first);

  return [
    ...items.map(({ item, times }) => ({
      times,
      without: baseFor(times),
      having: wearing(baseFor(times), item, times < RARE),
    })),
    ...catalog.options.flatMap(({ grade }, option) => {
      const drop = banner.drops.find((any) => any.grade === grade);
      const item = catalog.items.find(({ row }) => row.key === drop?.item);
      const times = timesPulled((any) => any.grade === grade);
      if (!item) return [];
      const [without, having] = [-1, option].map((own) => wearing(baseFor(times), item, false, own));
      return { times, without: without!, having: having! };
    }),
  ];
}
