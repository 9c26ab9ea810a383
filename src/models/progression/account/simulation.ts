import { say, Weighted, type Stream } from 'steelyard/model';
import type { ProgressionSetup, RowOf } from '../declaration';
import type { Currency } from '../declaration/common';
import { Banner } from '../gacha/banner';
import { Account } from './account';
import type { Item } from './catalog';
import { Inventory } from './inventory';
import { offersOf, type Offer } from './offers';
import { PurchasePolicy } from './purchase-policy';
import type { Stats } from './stats';

/** A shop whose bundle is fused away at once would never stop selling it. */
const MAX_SHOP_PURCHASES_A_DAY = 10_000;
/** The limit for one account. More would take seconds per trial. */
const MAX_PULLS = 10_000_000;

/** Allows for floating-point error: after nine purchases of 0.1, one coin still pays for a tenth. */
const covers = (held: number, price: number): boolean => held >= price * (1 - 1e-12);

/** The balance of one currency, split into `free` to spend and `forPulls`, which is set aside for the gacha. */
class Wallet {
  earned = NaN;
  spent = NaN;
  free = NaN;
  forPulls = NaN;
  /** The purchase that the player is saving for. */
  wanted: Offer | null = null;
  price = NaN;
  readonly currency: Currency;
  readonly pullShare: number;
  readonly purchasePolicy: PurchasePolicy;
  /** Running totals of the unrounded income, and of the coins set aside for pulls. */
  private income = NaN;
  private putAside = NaN;

  constructor(currency: Currency, pullShare: number, purchasePolicy: PurchasePolicy) {
    this.currency = currency;
    this.pullShare = pullShare;
    this.purchasePolicy = purchasePolicy;
  }

  empty(): void {
    this.income = this.putAside = this.earned = this.spent = this.free = this.forPulls = 0;
  }

  /** Pays out whole coins. The totals are rounded and not each day's part, so that no rounding builds up. */
  earn(amount: number): void {
    const coins = Math.round((this.income += amount)) - this.earned;
    const aside = Math.round((this.earned += coins) * this.pullShare) - this.putAside;
    this.putAside += aside;
    this.forPulls += aside;
    this.free += coins - aside;
  }

  chooseNextPurchase(): void {
    this.wanted = this.purchasePolicy.choose();
    this.price = this.wanted === null ? Infinity : this.wanted.price();
  }
}

export interface AccountObserver {
  bought(offer: Offer, price: number): void;
  pulled(item: Item, isNew: boolean): void;
}

/** Simulates one account day by day: it earns, pulls, and then buys. */
export class AccountSimulation {
  readonly first: Account;
  readonly account: Account;
  readonly inventory: Inventory;
  readonly banner: Banner | null;
  readonly wallets: readonly [gold: Wallet, gems: Wallet];
  /** The mean number of pulls for an account that has the top level's income from the start. */
  readonly mostPulls: number;
  pulls = 0;
  hasTopGrade = false;
  observer: AccountObserver | null = null;

  private readonly income: RowOf<'income'>;
  private readonly payer: Wallet;
  private readonly ticketPrice: number;
  /** For each of the banner's drops: its item, and the options of its grade. */
  private readonly prizes: { item: Item; options: Weighted<number> }[];
  private readonly dice: Record<'income' | 'pulls' | 'options', Stream>;

  constructor(setup: ProgressionSetup, first: Account, stats: Stats) {
    const { inputs, params, stream, refuse } = setup;
    const { catalog } = first;
    this.first = first;
    this.account = new Account(catalog, false);
    this.inventory = new Inventory(setup, this.account);
    this.income = inputs.income[0]!;
    this.dice = { income: stream('income'), pulls: stream('pulls'), options: stream('options') };
    const banner = (this.banner = inputs.pool.length > 0 ? new Banner(setup) : null);
    this.ticketPrice = banner?.ticket[params.currency] ?? Infinity;
    if (this.ticketPrice === 0)
      refuse(
        { param: 'currency' },
        say('The ticket has no price in this currency.', '뽑기권에 이 재화의 가격이 없습니다.'),
      );
    this.prizes = (banner?.drops ?? []).map(({ key, item, grade }) => ({
      item:
        catalog.items.find(({ row }) => row.key === item) ??
        refuse(
          { input: 'pool', key, field: 'item' },
          say('This is not in the table of items.', '아이템 테이블에 없는 아이템입니다.'),
        ),
      options: new Weighted([...catalog.options.keys()], (at) =>
        Number(catalog.options[at]!.grade === grade),
      ),
    }));

    const offers = offersOf(setup, this.account, this.inventory);
    const walletOf = (currency: Currency, share: number) => {
      const own = offers.filter((offer) => offer.currency === currency);
      const pullShare = banner && currency === params.currency ? share : 0;
      return new Wallet(currency, pullShare, new PurchasePolicy(setup, own, this.account, stats));
    };
    this.wallets = [walletOf('gold', params.goldShare), walletOf('gems', params.gemShare)];
    this.payer = this.wallets[params.currency === 'gold' ? 0 : 1];
    this.mostPulls = banner ? this.checkPulls(setup, banner) : 0;
  }

  private checkPulls({ params, refuse }: ProgressionSetup, { ticket }: Banner): number {
    const { key, gold, goldPerLevel, gems, playChance } = this.income;
    const fromLevels = goldPerLevel * this.account.catalog.levels.length;
    const daily = params.currency === 'gold' ? gold + fromLevels : gems;
    const pulls =
      ((daily * playChance * params.days * this.payer.pullShare) / this.ticketPrice) * ticket.pulls;
    if (pulls <= MAX_PULLS) return pulls;
    const most = MAX_PULLS.toLocaleString('en');
    return refuse(
      {
        input: 'income',
        key,
        field: params.currency === 'gold' && fromLevels > gold ? 'goldPerLevel' : params.currency,
      },
      say(
        `At ${this.ticketPrice} a ticket, this income buys over ${most} pulls in ${params.days} days, which is too many to simulate. Check the income and the ticket’s price.`,
        `뽑기권 가격이 ${this.ticketPrice}이면 이 수입으로 ${params.days}일 동안 ${most}회 넘게 뽑게 되어 시뮬레이션할 수 없습니다. 수입과 뽑기권 가격을 확인하세요.`,
      ),
    );
  }

  get hasBoughtAll(): boolean {
    return this.wallets[0].wanted === null && this.wallets[1].wanted === null;
  }

  start(): void {
    this.account.copyFrom(this.first);
    this.inventory.start();
    this.banner?.start(this.first.pityCount);
    this.pulls = 0;
    this.hasTopGrade = false;
    for (const wallet of this.wallets) wallet.empty();
    this.chooseNextPurchase(true);
  }

  /** Returns whether anything but pulls was bought. */
  playDay(): boolean {
    const { income, dice, wallets, payer, inventory } = this;
    const luck = 1 + income.spread * (2 * dice.income.next() - 1);
    if (dice.income.next() >= income.playChance) return false;
    wallets[0].earn((income.gold + income.goldPerLevel * this.account.level) * luck);
    wallets[1].earn(income.gems * luck);
    const { changes } = inventory;
    while (covers(payer.forPulls, this.ticketPrice)) this.useTicket();
    if (inventory.changes !== changes) this.chooseNextPurchase(true);
    const boughtForGold = this.spend(wallets[0]);
    return this.spend(wallets[1]) || boughtForGold;
  }

  private chooseNextPurchase(hasEquipmentChanged: boolean): void {
    for (const wallet of this.wallets) {
      if (hasEquipmentChanged) wallet.purchasePolicy.resetRatings();
      wallet.chooseNextPurchase();
    }
  }

  private useTicket(): void {
    const { payer, dice } = this;
    const banner = this.banner!;
    payer.forPulls -= this.ticketPrice;
    payer.spent += this.ticketPrice;
    do {
      const { index, rank } = banner.pull(dice.pulls);
      const { item, options } = this.prizes[index]!;
      const roll = dice.options.next();
      this.pulls++;
      this.hasTopGrade ||= rank === banner.top;
      this.observer?.pulled(item, this.account.owned[item.index] === 0);
      this.inventory.gain(item, 1, options.items.length > 0 ? options.pick(roll) : -1);
    } while (!banner.isBetweenTickets);
  }

  private spend(wallet: Wallet): boolean {
    let [count, fromShop] = [0, 0];
    while (
      wallet.wanted !== null &&
      covers(wallet.free, wallet.price) &&
      fromShop < MAX_SHOP_PURCHASES_A_DAY
    ) {
      count++;
      const { wanted, price } = wallet;
      if (wanted.kind === 'shop') fromShop++;
      const { changes } = this.inventory;
      wallet.free -= price;
      wallet.spent += price;
      wanted.buy();
      this.observer?.bought(wanted, price);
      this.chooseNextPurchase(this.inventory.changes !== changes);
    }
    return count > 0;
  }
}
