// How much it says about two rows that they agree, or differ, in a column. Sharing a rare value says much, sharing a
// common one says little, and a column that was rewritten from top to bottom says nothing.
import { firstPositions, type Identity } from '../sources/repeats';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row } from '../tables/table';
import { parseCell } from '../tables/values';
import { hasSpellings, type ColumnPair } from './match';

/** Before any rows are paired, a column is taken to have kept its value in 1.8 of 2 rows. */
const PRIOR = { kept: 1.8, rows: 2 };
const MOST_KEPT = 0.95;
/** A new row takes a value that only one row had as often as if this share of a row had it. */
const UNSEEN = 0.2;
/** In a sorted column, neighbours agree by chance together, so that each agreement says little. */
const MOST_SORTED_WEIGHT = 2;

/** One thing that rows can be compared by. Equal values have equal codes. */
export interface Trait {
  before: Int32Array;
  after: Int32Array;
  /** For each code, how many earlier rows have it. */
  counts: Int32Array;
  /** A label is a key or an id. It helps to find a row, but is not part of what the row holds. */
  kind: 'label' | 'text' | 'number' | 'sorted';
}

/** Which later row is which earlier one, and how likely that is. */
export interface Link {
  from: number;
  to: number;
  chance: number;
}

/** Values that differ are still equal if `meaningOf` gives the same for them. It is asked once for each. */
export function traitOf(
  before: readonly Identity[],
  after: readonly Identity[],
  kind: Trait['kind'],
  meaningOf?: (value: Identity, side: 0 | 1) => Identity,
): Trait {
  const values = before.concat(after);
  let [codes, distinct] = numbered(values);
  if (meaningOf) {
    const [byMeaning, meanings] = numbered(
      distinct.map((at) => meaningOf(values[at]!, at < before.length ? 0 : 1)),
    );
    [codes, distinct] = [codes.map((code) => byMeaning[code]!), meanings];
  }
  const counts = new Int32Array(distinct.length);
  for (let at = 0; at < before.length; at++) counts[codes[at]!]!++;
  return { before: codes.slice(0, before.length), after: codes.slice(before.length), counts, kind };
}

/** A number from 0 for each value, the same for equal ones, and where each number first occurs. */
function numbered(values: readonly Identity[]): [codes: Int32Array, firsts: number[]] {
  const codes = firstPositions(values);
  const firsts: number[] = [];
  for (let at = 0; at < codes.length; at++)
    codes[at] = codes[at] === at ? firsts.push(at) - 1 : codes[codes[at]!]!;
  return [codes, firsts];
}

/** Of the steps from one number to the next, the share that go up less the share that go down. */
function trendOf(texts: string[], { decimalComma }: Column): number {
  const numbers = texts.slice(0, 2000).flatMap((text) => parseNumber(text, decimalComma) ?? []);
  const steps = numbers.slice(1).flatMap((number, at) => Math.sign(number - numbers[at]!) || []);
  return steps.length > 1 ? steps.reduce((sum, step) => sum + step) / steps.length : 0;
}

export function columnTrait(before: readonly Row[], after: readonly Row[], pair: ColumnPair): Trait {
  const [old, now] = [before, after].map((rows, side) => rows.map((row) => textOf(row, pair[side]!)));
  // Nearly all numbers rose or fell, as a time does, and most still do.
  const isSorted = () => {
    const trend = trendOf(old!, pair[0]);
    return Math.abs(trend) >= 0.8 && trend * trendOf(now!, pair[1]) >= 0;
  };
  const kind = !pair.some(isNumeric) ? 'text' : isSorted() ? 'sorted' : 'number';
  if (!pair.every(hasSpellings)) return traitOf(old!, now!, kind);
  return traitOf(old!, now!, kind, (text, side) => {
    const cell = parseCell(text as string, pair[side]);
    if (cell.state !== 'value') return text;
    return JSON.stringify(cell.value);
  });
}

/**
 * The trait with each earlier value replaced by what it has become, if the links show that equal values were changed
 * alike, as when a column is doubled. The column then tells rows apart again.
 */
export function translated(trait: Trait, links: readonly Link[]): Trait | undefined {
  const outcomes = new Map<number, number>();
  let repeated = 0;
  for (const [code, own] of Map.groupBy(links, ({ from }) => trait.before[from]!)) {
    const groups = [...Map.groupBy(own, ({ to }) => trait.after[to]!)];
    const [outcome, { length }] = groups.reduce((a, b) => (b[1].length > a[1].length ? b : a));
    outcomes.set(code, outcome);
    // One row fits any rule, so only those after it count.
    repeated += length - 1;
  }
  if (repeated < 10 || repeated < 0.8 * (links.length - outcomes.size) || repeated * 2 < links.length)
    return undefined;
  const before = [...trait.before].map((code) => outcomes.get(code) ?? -1 - code);
  return traitOf(before, [...trait.after], trait.kind);
}

const chanceOf = ({ counts, before }: Trait, code: number) =>
  (Math.max(0, counts[code]! - 1) + UNSEEN) / before.length;

/** The share of the shorter side's values that the other side has too, wherever they stand. */
function overlapOf({ before, after, counts }: Trait): number {
  const left = counts.slice();
  const shared = after.reduce((sum, code) => sum + Number(left[code]!-- > 0), 0);
  return (shared + PRIOR.kept) / (Math.min(before.length, after.length) + PRIOR.rows);
}

/** The share of the linked rows that kept their value, beyond those that would agree by chance. */
function keptAmong(trait: Trait, links: readonly Link[]): number {
  let { kept, rows } = PRIOR;
  for (const { from, to, chance } of links) {
    const byChance = chanceOf(trait, trait.after[to]!);
    kept += chance * (Number(trait.before[from] === trait.after[to]) - byChance);
    rows += chance * (1 - byChance);
  }
  return Math.max(0, kept / rows);
}

/** Changed numbers often land on what another row held, so such a column counts only once others vouch for it. */
const needsVouching = (trait: Trait) =>
  trait.kind === 'sorted' || (trait.kind === 'number' && overlapOf(trait) < 0.6);

const LEAST_KEPT: Record<Trait['kind'], number> = { label: 0, text: 0, number: 0.5, sorted: 0.7 };

interface Weighed extends Trait {
  /** The share of rows that kept their value. */
  kept: number;
  /** Logarithms of odds: for agreeing, by code, and for differing. */
  agrees: Float64Array;
  differs: number;
}

/** What two rows have in common, leaving out their labels and the columns that were rewritten. */
export interface Resemblance {
  /** How many cells differ. */
  changed: number;
  /** The share of what told the earlier row from others that the later one still holds. */
  share: number;
  /** Whether they agree on a value that no other earlier row had. */
  sharesOwnValue: boolean;
  /** Whether that is a text, such as a name, which no other row would take by chance. */
  sharesOwnText: boolean;
  /** Whether the earlier row had such a text that the later one lacks. */
  losesOwnText: boolean;
  /** Whether they agree on anything telling but sorted numbers, which say little more than the position. */
  sharesUnsorted: boolean;
}

export class Evidence {
  readonly #weighed: Weighed[];
  /** Those that most rows have kept. */
  readonly kept: Trait[];
  /** False where all that told the rows apart has been rewritten. */
  readonly isTelling: boolean;

  private constructor(traits: readonly Trait[], keptOf: (trait: Trait) => number) {
    this.#weighed = traits.flatMap((trait) => {
      const kept = Math.min(MOST_KEPT, keptOf(trait));
      if (kept <= LEAST_KEPT[trait.kind]) return [];
      const most = trait.kind === 'sorted' ? MOST_SORTED_WEIGHT : Infinity;
      const agrees = new Float64Array(trait.counts.length).map((_, code) =>
        Math.min(most, Math.log(kept / chanceOf(trait, code) + 1 - kept)),
      );
      return { ...trait, kept, agrees, differs: Math.log(1 - kept) };
    });
    this.kept = this.#weighed.filter(({ kept }) => kept > 0.5);
    const varies = ({ before, counts }: Trait) => before.length < 3 || counts[before[0]!]! < before.length;
    this.isTelling = this.kept.length === traits.length || this.kept.some(varies);
  }

  /** A cautious first estimate, from the values alone. */
  static guessed(traits: readonly Trait[]): Evidence {
    return new Evidence(traits, (trait) => (needsVouching(trait) ? 0 : Math.min(0.8, overlapOf(trait))));
  }

  /** A better one, from the links that an earlier estimate gave. `sure` are those of them beyond doubt. */
  static learnt(traits: readonly Trait[], links: readonly Link[], sure: readonly Link[]): Evidence {
    return new Evidence(traits, (trait) => {
      if (!needsVouching(trait)) return keptAmong(trait, links);
      if (sure.length * 4 >= Math.min(trait.before.length, trait.after.length)) return keptAmong(trait, sure);
      // Evenly spaced numbers that have all been raised by some steps look unchanged, but for their ends.
      const keepsEnds = [trait.before[0]!, trait.before.at(-1)!].every((code) => trait.after.includes(code));
      return keepsEnds && overlapOf(trait) >= 0.9 ? 0.9 : 0;
    });
  }

  /** The logarithm of how much likelier the later row is if it comes from the earlier one than if it is new. */
  score(from: number, to: number): number {
    let sum = 0;
    for (const { before, after, agrees, differs } of this.#weighed)
      sum += before[from] === after[to] ? agrees[before[from]!]! : differs;
    return sum;
  }

  resemblance(from: number, to: number): Resemblance {
    const found = {
      changed: 0,
      share: 0,
      sharesOwnValue: false,
      sharesOwnText: false,
      losesOwnText: false,
      sharesUnsorted: false,
    };
    let whole = 0;
    for (const { before, after, agrees, counts, kind, kept } of this.#weighed) {
      const [code, isSame] = [before[from]!, before[from] === after[to]];
      if (kind === 'label' || (kept <= 0.5 && !isSame)) continue;
      whole += agrees[code]!;
      if (!isSame) {
        found.changed++;
        found.losesOwnText ||= counts[code] === 1 && kind === 'text';
      } else {
        found.share += agrees[code]!;
        found.sharesOwnValue ||= counts[code] === 1;
        found.sharesOwnText ||= counts[code] === 1 && kind === 'text';
        found.sharesUnsorted ||= kind !== 'sorted' && counts[code]! < before.length;
      }
    }
    return { ...found, share: found.share / (whole || 1) };
  }
}
