// What one roll of a table gives of an item, without sampling.
import type { Entry, LootTable } from './tables';

export interface Odds {
  mean: number;
  /** The chance of none at all. */
  none: number;
}

export function oddsOf(table: LootTable, item: number, known = new Map<LootTable, Odds>()): Odds {
  const ofEntry = ({ table: inner, item: own, chance, min, max }: Entry): Odds => {
    const each = inner
      ? oddsOf(inner, item, known)
      : { mean: Number(own === item), none: Number(own !== item) };
    const amounts = max - min + 1;
    // The mean of none^n over the amounts n, which is a geometric series.
    const none =
      each.none === 1 ? 1 : (each.none ** min - each.none ** (max + 1)) / (1 - each.none) / amounts;
    return { mean: (chance * each.mean * (min + max)) / 2, none: 1 - chance + chance * none };
  };
  if (known.has(table)) return known.get(table)!;
  const odds = { mean: 0, none: 1 };
  table.drawn.items.map(ofEntry).forEach(({ mean, none }, at) => {
    odds.mean += table.drawn.odds[at]! * mean;
    odds.none -= table.drawn.odds[at]! * (1 - none);
  });
  for (const { mean, none } of table.rolled.map(ofEntry)) {
    odds.mean += mean;
    odds.none *= none;
  }
  return known.set(table, odds).get(table)!;
}
