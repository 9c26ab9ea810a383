// A banner as a Markov chain. There is one outcome per rank, plus a last one for a featured item of the top grade.
import type { Banner, Drop } from './banner';

/** The sums stop when less than this much probability remains. */
const NEGLIGIBLE = 1e-15;
/** About a second's work. */
const MAX_STEPS = 3e7;
const MAX_STATES = 200_000;
export const PERCENTILES = { p10: 0.1, p50: 0.5, p90: 0.9, p99: 0.99 };
const SHARES = Object.values(PERCENTILES);

interface State {
  counters: Int32Array;
  moves: { outcome: number; chance: number; to: State }[] | null;
  mass: number;
  nextMass: number;
}

/** The distribution of the number of pulls up to and including the first wanted one. */
export interface Passage {
  mean: number;
  /** The mean number of tickets that are begun. */
  tickets: number;
  /** In the order of `PERCENTILES`. */
  percentiles: number[];
  /** The chance of needing at least `askedAbout` pulls. */
  reaches: number;
  /** The mean number of each outcome on the way. */
  counts: Float64Array;
  exits: Map<State, number>;
}

class TooLarge extends Error {}

export class Chain {
  private readonly banner: Banner;
  private readonly outcomes: number;
  private readonly states = new Map<string, State>();
  private readonly fresh: State;
  private steps = 0;

  private constructor(banner: Banner) {
    this.banner = banner;
    this.outcomes = banner.top + 2;
    banner.start();
    this.fresh = this.current();
  }

  /** Runs `work` on the banner's chain. Returns undefined if there are too many states or the odds are too small. */
  static solve<Answer>(banner: Banner, work: (chain: Chain) => Answer): Answer | undefined {
    try {
      return work(new Chain(banner));
    } catch (error) {
      if (error instanceof TooLarge) return undefined;
      throw error;
    }
  }

  private outcomeOf({ rank, featured }: Drop): number {
    return rank === this.banner.top && featured ? rank + 1 : rank;
  }

  /** For each outcome, the share of it that is wanted. */
  sharesOf(isWanted: (drop: Drop) => boolean): Float64Array {
    const [wanted, all] = [new Float64Array(this.outcomes), new Float64Array(this.outcomes)];
    for (const drop of this.banner.drops) {
      all[this.outcomeOf(drop)]! += drop.weight;
      if (isWanted(drop)) wanted[this.outcomeOf(drop)]! += drop.weight;
    }
    return wanted.map((weight, outcome) => weight / (all[outcome] || 1));
  }

  /** Where every pull is alike, the wait is geometric, however small the odds. */
  private plainPassage(shares: Float64Array): Passage {
    const odds = new Float64Array(this.outcomes);
    for (const { outcome, chance } of this.expand(this.fresh)) odds[outcome] = chance;
    const wanted = Math.min(
      1,
      odds.reduce((sum, chance, outcome) => sum + chance * shares[outcome]!, 0),
    );
    if (!Number.isFinite(1 / wanted)) throw new TooLarge();
    const missing = Math.log1p(-wanted);
    return {
      mean: 1 / wanted,
      tickets: -1 / Math.expm1(this.banner.ticket.pulls * missing),
      percentiles: SHARES.map((share) => Math.max(1, Math.ceil(Math.log1p(1e-12 - share) / missing))),
      reaches: 0,
      counts: odds.map((chance) => chance / wanted),
      exits: new Map([[this.fresh, 1]]),
    };
  }

  /** Computes the wait for a wanted drop, by moving the probability through the states one pull at a time. */
  passage(shares: Float64Array, askedAbout = 0, from = this.fresh): Passage {
    if (this.banner.isMemoryless) return this.plainPassage(shares);
    const found: Passage = {
      mean: 0,
      tickets: 0,
      percentiles: [],
      reaches: 0,
      counts: new Float64Array(this.outcomes),
      exits: new Map(),
    };
    let live = [from];
    from.mass = 1;
    for (let pull = 1, going = 1; going > NEGLIGIBLE; pull++) {
      found.mean += going;
      if ((pull - 1) % this.banner.ticket.pulls === 0) found.tickets += going;
      if (pull === askedAbout) found.reaches = going;
      if ((this.steps += live.length) > MAX_STEPS) throw new TooLarge();
      const next: State[] = [];
      for (const state of live) {
        for (const { outcome, chance, to } of state.moves ?? this.expand(state)) {
          const mass = state.mass * chance;
          const staying = mass * (1 - shares[outcome]!);
          found.counts[outcome]! += mass;
          if (shares[outcome] === 1) found.exits.set(to, (found.exits.get(to) ?? 0) + mass);
          if (staying === 0) continue;
          if (to.nextMass === 0) next.push(to);
          to.nextMass += staying;
        }
      }
      going = 0;
      for (const state of (live = next)) {
        going += state.mass = state.nextMass;
        state.nextMass = 0;
      }
      while (1 - going >= (SHARES[found.percentiles.length] ?? Infinity) - 1e-12)
        found.percentiles.push(pull);
    }
    return found;
  }

  /**
   * The share of all pulls that each outcome has in the long run. A top grade resets every counter, so only the few
   * states that can follow one have to be weighed against each other.
   */
  longRunRates(): Float64Array {
    const top = this.sharesOf(({ rank }) => rank === this.banner.top);
    const cycles = new Map([[this.fresh, this.passage(top)]]);
    for (const { exits } of cycles.values())
      for (const state of exits.keys())
        if (!cycles.has(state)) cycles.set(state, this.passage(top, 0, state));

    let weights = new Map([[this.fresh, 1]]);
    for (let change = 1; change > 1e-13;) {
      if ((this.steps += 20 * cycles.size ** 2) > MAX_STEPS) throw new TooLarge();
      // Half of the weight stays in place, because a periodic chain would otherwise never converge.
      const next = new Map([...cycles.keys()].map((state) => [state, (weights.get(state) ?? 0) / 2]));
      for (const [state, weight] of weights)
        for (const [to, chance] of cycles.get(state)!.exits)
          next.set(to, next.get(to)! + (weight * chance) / 2);
      // Normalise, so that probability lost to rounding in each cycle does not count as a change.
      const total = [...next.values()].reduce((a, b) => a + b);
      for (const [state, weight] of next) next.set(state, weight / total);
      change = Math.max(...[...next].map(([state, weight]) => Math.abs(weight - (weights.get(state) ?? 0))));
      weights = next;
    }
    const sum = (of: (cycle: Passage) => number) =>
      [...weights].reduce((total, [state, weight]) => total + weight * of(cycles.get(state)!), 0);
    return top.map((_, outcome) => sum(({ counts }) => counts[outcome]!) / sum(({ mean }) => mean));
  }

  private current(): State {
    const key = this.banner.state.join();
    if (this.states.size > MAX_STATES) throw new TooLarge();
    if (!this.states.has(key))
      this.states.set(key, { counters: this.banner.state.slice(), moves: null, mass: 0, nextMass: 0 });
    return this.states.get(key)!;
  }

  private expand(state: State): NonNullable<State['moves']> {
    const { banner } = this;
    banner.state.set(state.counters);
    const odds = [...banner.nextOdds()];
    const featured = banner.owesFeatured ? 1 : banner.featuredShare;
    const ofTop = odds.pop()!;
    return (state.moves = [...odds, ofTop * (1 - featured), ofTop * featured].flatMap((chance, outcome) => {
      if (chance === 0) return [];
      banner.state.set(state.counters);
      banner.advance(Math.min(outcome, banner.top), outcome > banner.top);
      return { outcome, chance, to: this.current() };
    }));
  }
}
