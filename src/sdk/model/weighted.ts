/** Draws items in proportion to their weights. Items with a weight of 0 are left out. */
export class Weighted<Item> {
  readonly items: readonly Item[];
  /** The chance of each item. */
  readonly odds: readonly number[];
  private readonly below: Float64Array;

  constructor(items: readonly Item[], weightOf: (item: Item) => number) {
    this.items = items.filter((item) => weightOf(item) > 0);
    const total = this.items.reduce((sum, item) => sum + weightOf(item), 0);
    this.odds = this.items.map((item) => weightOf(item) / total);
    let sum = 0;
    this.below = Float64Array.from(this.odds, (chance) => (sum += chance));
  }

  /** Returns the item for a random number from 0 to 1. `items` must not be empty. */
  pick(roll: number): Item {
    const { below } = this;
    let at = 0;
    while (at < below.length - 1 && roll >= below[at]!) at++;
    return this.items[at]!;
  }
}
