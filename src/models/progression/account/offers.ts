// Everything that an account can buy, except pulls.
import { joined, type Text } from 'steelyard/model';
import { itemName, type ProgressionSetup } from '../declaration';
import type { Currency } from '../declaration/common';
import type { KINDS } from '../declaration/params';
import type { Account } from './account';
import type { Inventory } from './inventory';

export interface Offer {
  kind: keyof typeof KINDS;
  currency: Currency;
  /** Infinite while the offer is not available. */
  price(): number;
  /** Applies the purchase for a `step` of 1 and undoes it for -1, without paying, so that its worth can be measured. */
  preview(step: number): void;
  buy(): void;
  /** Describes the purchase. Call it after `buy`. */
  describe(): Text;
}

const forGold = (
  kind: Offer['kind'],
  price: Offer['price'],
  preview: Offer['preview'],
  describe: Offer['describe'],
  buy = () => preview(1),
): Offer => ({ kind, currency: 'gold', price, preview, buy, describe });

const costOf = (steps: readonly { cost: number }[], next: number) =>
  next < steps.length ? steps[next]!.cost : Infinity;

export function offersOf({ inputs }: ProgressionSetup, account: Account, inventory: Inventory): Offer[] {
  const { levels, stars, items, slots, masteries, skills } = account.catalog;
  const { equipped, itemLevels, unlocked } = account;

  const level = forGold(
    'level',
    () =>
      account.level < account.levelCap ? Math.max(0, levels[account.level]!.cost - account.credit) : Infinity,
    (step) => (account.level += step),
    () => `${account.level}`,
    () => (account.credit = Math.max(0, account.credit - levels[account.level++]!.cost)),
  );
  const promotion = forGold(
    'promotion',
    () => (account.star < stars.length - 1 ? stars[account.star]!.cost : Infinity),
    (step) => (account.star += step),
    () => `★${account.star}`,
  );
  const upgrades = slots.map((_, slot) =>
    forGold(
      'upgrade',
      () =>
        equipped[slot]! < 0
          ? Infinity
          : costOf(items[equipped[slot]!]!.upgrades, itemLevels[equipped[slot]!]!),
      (step) => (itemLevels[equipped[slot]!]! += step),
      () => joined([itemName(items[equipped[slot]!]!.row), `+${itemLevels[equipped[slot]!]}`], ' '),
    ),
  );
  const nodes = masteries.map(({ node, levels: steps }, at) =>
    forGold(
      'mastery',
      () => costOf(steps, account.masteries[at]!),
      (step) => (account.masteries[at]! += step),
      () => `${node} +${account.masteries[at]}`,
    ),
  );
  const unlocks = skills.map(({ key, name, cost }, at) =>
    forGold(
      'unlock',
      () => (unlocked[at] === 0 ? cost : Infinity),
      (step) => (unlocked[at]! += step),
      () => name || key,
    ),
  );
  const shopOffers = inputs.shop.flatMap((row) => {
    const item = items.find((other) => other.row.key === row.item);
    let replaced = -1;
    return (['gold', 'gems'] as const).flatMap((currency): Offer[] => {
      if (!item || row[currency] === 0) return [];
      const preview = (step: number) => {
        if (step > 0) replaced = equipped[item.slot]!;
        equipped[item.slot] = step > 0 ? item.index : replaced;
      };
      const price = () => (account.wouldWear(item) ? row[currency] : Infinity);
      const buy = () => inventory.gain(item, row.count, -1);
      return [{ kind: 'shop', currency, price, preview, buy, describe: () => itemName(item.row) }];
    });
  });
  return [level, promotion, ...shopOffers, ...upgrades, ...nodes, ...unlocks];
}
