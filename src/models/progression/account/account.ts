import type { Catalog, Item } from './catalog';

/** What a player keeps between runs, except currency and gacha counters. Arrays are indexed like the catalog's. */
export class Account {
  readonly catalog: Catalog;
  level = 0;
  star = 0;
  /** Gold that is already paid toward the next level. */
  credit = 0;
  pityCount = 0;
  readonly owned: Int32Array;
  readonly itemLevels: Int32Array;
  /** `options` has an option index for each item, and `equipped` an item index for each slot. -1 means none. */
  readonly options: Int32Array;
  readonly equipped: Int32Array;
  readonly masteries: Int32Array;
  readonly unlocked: Int32Array;

  constructor(catalog: Catalog, unlocksAll: boolean) {
    this.catalog = catalog;
    this.owned = new Int32Array(catalog.items.length);
    this.itemLevels = this.owned.slice();
    this.options = this.owned.slice().fill(-1);
    this.equipped = new Int32Array(catalog.slots.length).fill(-1);
    this.masteries = new Int32Array(catalog.masteries.length);
    this.unlocked = Int32Array.from(catalog.skills, ({ cost }) => Number(unlocksAll || cost === 0));
  }

  get levelCap(): number {
    const { levels, stars } = this.catalog;
    return stars.length === 0 ? levels.length : Math.min(levels.length, stars[this.star]!.levelCap);
  }

  copyFrom(other: Account): void {
    ({ level: this.level, star: this.star, credit: this.credit, pityCount: this.pityCount } = other);
    for (const list of ['owned', 'itemLevels', 'options', 'equipped', 'masteries', 'unlocked'] as const)
      this[list].set(other[list]);
  }

  /** A higher grade is always worn, however far the item that it replaces was upgraded. */
  wouldWear({ slot, row }: Item): boolean {
    const worn = this.equipped[slot]!;
    return worn < 0 || row.grade > this.catalog.items[worn]!.row.grade;
  }
}
