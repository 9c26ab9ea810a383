import { say, Weighted, type Stream } from 'steelyard/model';
import type { ProgressionSetup, RowOf } from '../declaration';

/** A row of the pool. `rank` is the index of its grade among the grades that can be pulled, from the lowest. */
export type Drop = RowOf<'pool'> & { rank: number; index: number };

export interface Tier extends RowOf<'pity'> {
  /** The lowest rank that satisfies the guarantee. */
  rank: number;
}

export type Ticket = Omit<RowOf<'ticket'>, 'key'>;

const UNPRICED: Ticket = { gold: 0, gems: 0, pulls: 1, minGrade: 0, sureGrade: 0 };
/** Indexes into `state`. The tiers' counters start at `COUNTERS`. */
const [PULLS_USED, TICKET_KEPT, MISSES, COUNTERS] = [0, 1, 2, 3];

/** The mechanics of one pool with one ticket, and a player's counters. Both sampling and the exact odds use it. */
export class Banner {
  readonly ticket: Ticket;
  readonly grades: readonly number[];
  readonly drops: readonly Drop[];
  readonly tiers: readonly Tier[];
  readonly top: number;
  /** The chance of each rank when no guarantee applies. */
  readonly baseOdds: Float64Array;
  /** The featured items of the top grade. */
  readonly featured: Weighted<Drop>;
  readonly featuredShare: number;
  readonly state: Int32Array;
  /** Set if the pool's best grade has no weight, to one of its rows. `top` is then the best grade that can be pulled. */
  readonly absentTop?: RowOf<'pool'>;

  private readonly byRank: readonly Weighted<Drop>[];
  private readonly odds: Float64Array;
  private readonly sureRank: number;
  private readonly featuredAfter: number;
  private readonly lifts: boolean;
  private readonly hasOneCounter: boolean;

  constructor({ inputs, params, refuse }: ProgressionSetup) {
    const ticket = (this.ticket = inputs.ticket[0] ?? UNPRICED);
    const pool = params.pool || inputs.pool[0]?.pool;
    const rows = inputs.pool.filter(
      (row) => row.pool === pool && row.weight > 0 && row.grade >= ticket.minGrade,
    );
    if (rows.length === 0) {
      const known = [...new Set(inputs.pool.map((row) => row.pool))].join(', ') || '–';
      refuse(
        { param: 'pool' },
        say(
          `Nothing can be pulled from this pool with this ticket. The pools are: ${known}.`,
          `이 뽑기권으로 이 풀에서 뽑을 수 있는 것이 없습니다. 풀 목록: ${known}.`,
        ),
      );
    }
    const grades = (this.grades = [...new Set(rows.map(({ grade }) => grade))].sort((a, b) => a - b));
    const rankFor = (grade: number, place: Parameters<typeof refuse>[0]) =>
      grade <= grades.at(-1)!
        ? grades.findIndex((other) => other >= grade)
        : refuse(
            place,
            say(
              `Grade ${grade} is guaranteed, but this pool has nothing so good.`,
              `${grade}등급을 보장하지만 이 풀에는 그 등급 이상이 없습니다.`,
            ),
          );
    this.top = grades.length - 1;
    this.absentTop = inputs.pool.find((row) => row.pool === pool && row.grade > grades.at(-1)!);
    this.drops = rows.map((row, index) => ({ ...row, index, rank: grades.indexOf(row.grade) }));
    this.tiers = (params.pity === 'off' ? [] : inputs.pity).map((row) => ({
      ...row,
      rank: rankFor(row.grade, { input: 'pity', key: row.key, field: 'grade' }),
    }));
    this.sureRank = rankFor(ticket.sureGrade, { input: 'ticket', field: 'sureGrade' });

    const among = (fits: (drop: Drop) => boolean) =>
      new Weighted(this.drops.filter(fits), ({ weight }) => weight);
    const weightOf = ({ items }: Weighted<Drop>) => items.reduce((sum, { weight }) => sum + weight, 0);
    this.byRank = grades.map((_, rank) => among((drop) => drop.rank === rank));
    this.featured = among((drop) => drop.rank === this.top && drop.featured);
    this.featuredShare = weightOf(this.featured) / weightOf(this.byRank[this.top]!);
    this.baseOdds = Float64Array.from(this.byRank, (own) => weightOf(own) / weightOf(among(() => true)));
    this.featuredAfter = this.featured.items.length > 0 ? params.featuredAfter : 0;
    this.lifts = params.pity === 'lift';
    this.hasOneCounter = params.pity === 'singleCounter';
    this.odds = this.baseOdds.slice();
    this.state = new Int32Array(COUNTERS + this.tiers.length);
  }

  /** Resets the counters for a player who is between tickets and has had no top grade in `pulls` pulls. */
  start(pulls = 0): void {
    this.state.fill(0);
    for (let at = 0; at < this.tiers.length; at++) {
      const tier = this.tiers[at]!;
      this.state[COUNTERS + at] =
        tier.rank === this.top ? Math.min(pulls, tier.pulls - 1) : pulls % tier.pulls;
    }
  }

  /** Whether every pull has the same odds. */
  get isMemoryless(): boolean {
    return this.tiers.length === 0 && this.sureRank === 0 && this.featuredAfter === 0;
  }

  get isBetweenTickets(): boolean {
    return this.state[PULLS_USED] === 0;
  }

  /** Whether a top grade would now have to be featured. */
  get owesFeatured(): boolean {
    return this.featuredAfter > 0 && this.state[MISSES]! >= this.featuredAfter;
  }

  /** The chance of each rank on the next pull. The returned array is reused. */
  nextOdds(): Float64Array {
    const { odds, state, tiers, baseOdds } = this;
    for (let rank = 0; rank < odds.length; rank++) odds[rank] = baseOdds[rank]!;
    let floor = state[PULLS_USED] === this.ticket.pulls - 1 && state[TICKET_KEPT] === 0 ? this.sureRank : 0;
    for (let at = 0; at < tiers.length; at++) {
      const { pulls, rank, softFrom, softStep } = tiers[at]!;
      const number = state[COUNTERS + at]! + 1;
      if (number >= pulls) floor = Math.max(floor, rank);
      if (softFrom > 0 && number >= softFrom) this.shift(rank, softStep * (number - softFrom + 1));
    }
    if (floor === 0) return odds;
    if (this.lifts === false) return this.shift(floor, 1);
    for (let rank = 0; rank < floor; rank++) {
      odds[floor]! += odds[rank]!;
      odds[rank] = 0;
    }
    return odds;
  }

  /** Adds to the chance of rank `from` or better. The ranks below it keep their proportions, as do the rest. */
  private shift(from: number, added: number): Float64Array {
    const { odds } = this;
    let below = 0;
    // `above` has its own sum, because `1 - below` would lose the digits of a tiny chance.
    let above = 0;
    for (let rank = 0; rank < from; rank++) below += odds[rank]!;
    for (let rank = from; rank < odds.length; rank++) above += odds[rank]!;
    if (below === 0) return odds;
    const moved = Math.min(below, added);
    for (let rank = 0; rank < odds.length; rank++)
      odds[rank]! *= rank < from ? (below - moved) / below : (above + moved) / above;
    return odds;
  }

  advance(rank: number, isFeatured: boolean): void {
    const { state, tiers } = this;
    for (let at = 0; at < tiers.length; at++) {
      const tier = tiers[at]!;
      const resets =
        rank >= (this.hasOneCounter === true ? this.top : tier.rank) ||
        state[COUNTERS + at]! + 1 >= tier.pulls;
      state[COUNTERS + at] = resets ? 0 : state[COUNTERS + at]! + 1;
    }
    const isLast = ++state[PULLS_USED]! === this.ticket.pulls;
    if (isLast) state[PULLS_USED] = state[TICKET_KEPT] = 0;
    else if (rank >= this.sureRank) state[TICKET_KEPT] = 1;
    if (rank === this.top && this.featuredAfter > 0) state[MISSES] = isFeatured ? 0 : state[MISSES]! + 1;
  }

  pull(rolls: Stream): Drop {
    const odds = this.nextOdds();
    let rank = this.top;
    // Count from the top, so that the same roll never gets worse when the odds of a rare grade rise.
    for (let roll = rolls.next(); rank > 0 && (roll -= odds[rank]!) >= 0 && odds[rank - 1]! > 0;) rank--;
    const drop = (rank === this.top && this.owesFeatured ? this.featured : this.byRank[rank]!).pick(
      rolls.next(),
    );
    this.advance(rank, drop.featured);
    return drop;
  }
}
