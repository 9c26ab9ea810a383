import type { Stream } from 'steelyard/model';
import type { ProgressionSetup } from '../declaration';
import type { Account } from './account';
import type { Item } from './catalog';

/** Equips and fuses the items that an account gets. */
export class Inventory {
  /** Counts changes to what is worn, so that callers can detect one. */
  changes = 0;
  fusions = 0;
  failures = 0;
  /** Gold that went into the upgrades of items whose last copy was then fused. */
  orphanedGold = NaN;
  onFusion: ((item: Item, hasFailed: boolean) => void) | null = null;

  private readonly account: Account;
  private readonly items: readonly Item[];
  private readonly fusion: ProgressionSetup['params']['fusion'];
  private readonly forges: boolean;
  private readonly rolls: Stream;
  private readonly isFusing: Uint8Array;

  constructor({ params, stream }: ProgressionSetup, account: Account) {
    this.account = account;
    this.items = account.catalog.items;
    this.fusion = params.fusion;
    this.forges = params.forging;
    this.isFusing = new Uint8Array(this.items.length);
    this.rolls = stream('forging');
  }

  start(): void {
    this.fusions = this.failures = this.orphanedGold = 0;
  }

  /** Adds copies of an item. `option` is a catalog index, or -1. An item keeps the best option that it has come with. */
  gain(item: Item, count: number, option: number): void {
    const { account } = this;
    const { options } = account.catalog;
    const kept = account.options[item.index]!;
    account.owned[item.index]! += count;
    if (option >= 0 && (kept < 0 || options[option]!.value > options[kept]!.value)) {
      account.options[item.index] = option;
      this.changes++;
    }
    this.wear(item);
    // An item that fuses into itself re-enters here on each fusion, while the loop below is already fusing it.
    if (this.isFusing[item.index] === 1) return;
    this.isFusing[item.index] = 1;
    while (this.canFuse(item)) this.fuse(item);
    this.isFusing[item.index] = 0;
  }

  private wear(item: Item): void {
    if (!this.account.wouldWear(item)) return;
    this.account.equipped[item.slot] = item.index;
    this.changes++;
  }

  private canFuse({ index, fusesInto }: Item): boolean {
    const { owned, itemLevels, catalog } = this.account;
    if (fusesInto < 0 || owned[index]! < catalog.rules.fuseCount) return false;
    return this.fusion === 'allowed' || (this.fusion === 'blocked' && itemLevels[index] === 0);
  }

  private fuse(item: Item): void {
    const { account } = this;
    const hasFailed = this.forges && this.rolls.chance(item.row.forgeFailure);
    this.fusions++;
    if (hasFailed) this.failures++;
    this.onFusion?.(item, hasFailed);
    if ((account.owned[item.index]! -= account.catalog.rules.fuseCount) === 0) this.lose(item);
    if (!hasFailed) this.gain(this.items[item.fusesInto]!, 1, -1);
  }

  private lose({ index, slot, upgrades }: Item): void {
    const { account } = this;
    for (let level = 0; level < account.itemLevels[index]!; level++)
      this.orphanedGold += upgrades[level]!.cost;
    account.itemLevels[index] = 0;
    account.options[index] = -1;
    if (account.equipped[slot] !== index) return;
    account.equipped[slot] = -1;
    this.changes++;
    for (const other of this.items)
      if (other.slot === slot && account.owned[other.index]! > 0) this.wear(other);
  }
}
