// Computes the odds of a loot table exactly, without sampling.
import { RARE, type RareOutcome } from 'steelyard/model';
import type { Entry, LootTable } from './tables';

export interface Odds {
  mean: number;
  /** The chance of at least one. */
  some: number;
  /** Maps each amount that can drop at once to how often it does, per roll. */
  dropSizes: Map<number, number>;
}

/** The chance of at least one success in `tries` tries. It stays accurate for tiny chances. */
export const atLeastOnce = (chance: number, tries: number): number =>
  tries <= 1 ? chance * tries : -Math.expm1(tries * Math.log1p(-chance));

/** Each entry of a table, with the chance that one roll takes it. */
const entryChances = ({ drawn, rolled }: LootTable) => [
  ...drawn.items.map((entry, at) => ({ entry, taken: drawn.odds[at]! * entry.chance, isDrawn: true })),
  ...rolled.map((entry) => ({ entry, taken: entry.chance, isDrawn: false })),
];

/** The chance that an entry which is taken gives at least one, over all its amounts. */
function chanceOfAny({ min, max }: Entry, each: number): number {
  const amounts = max - min + 1;
  if (each === 1) return min === 0 ? 1 - 1 / amounts : 1;
  let sum = 0;
  for (let amount = min; amount <= max; amount++) sum += atLeastOnce(each, amount);
  return sum / amounts;
}

/** The odds of one roll of a table, counting only the items for which `counts` is true. */
export function oddsOf(
  table: LootTable,
  counts: (item: number) => boolean,
  known = new Map<LootTable, Odds>(),
): Odds {
  if (known.has(table)) return known.get(table)!;
  const odds: Odds = { mean: 0, some: 0, dropSizes: new Map() };
  const note = (size: number, frequency: number) =>
    odds.dropSizes.set(size, (odds.dropSizes.get(size) ?? 0) + frequency);
  for (const { entry, taken, isDrawn } of entryChances(table)) {
    const inner = entry.table && oddsOf(entry.table, counts, known);
    if (inner ? inner.mean === 0 : entry.item < 0 || !counts(entry.item)) continue;
    const amount = (entry.min + entry.max) / 2;
    const size = amount * (inner?.mean ?? 1);
    const some = taken * chanceOfAny(entry, inner?.some ?? 1);
    odds.mean += taken * size;
    // Drawn entries exclude each other, and come before the rolled ones, which are independent.
    odds.some = Math.min(1, odds.some + (isDrawn ? some : some * (1 - odds.some)));
    if (!inner || (amount > 1 && taken < RARE)) note(size, taken);
    for (const [within, frequency] of inner?.dropSizes ?? []) note(within, taken * amount * frequency);
  }
  return known.set(table, odds).get(table)!;
}

export const rareAmong = ({ dropSizes }: Odds, rolls: number): RareOutcome[] =>
  [...dropSizes]
    .map(([size, frequency]) => ({ size, chance: frequency * rolls }))
    .filter(({ chance }) => chance < RARE);

/** How many entries one roll tries on average, with those of its nested tables. */
export function workPerRoll(table: LootTable, known = new Map<LootTable, number>()): number {
  if (known.has(table)) return known.get(table)!;
  const work = entryChances(table).reduce(
    (sum, { entry: { table: inner, min, max }, taken }) =>
      sum + (inner ? (taken * workPerRoll(inner, known) * (min + max)) / 2 : 0),
    1 + table.rolled.length,
  );
  return known.set(table, work).get(table)!;
}
