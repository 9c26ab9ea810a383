// Weighs how strongly agreeing, or differing, in each column suggests that two rows are the same record. Sharing a
// rare value says much, sharing a common one says little, and a column that was rewritten throughout says nothing.
import { firstPositions, type Identity } from '../base/repeats';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type Row } from '../tables/table';
import { parseCell } from '../tables/values';
import { hasSeveralSpellings, type ColumnPair } from './compare';

/** Every estimate of how many rows kept their value starts from these imaginary rows, of which 90% did. */
const PRIOR = { kept: 1.8, rows: 2 };
const MAX_KEPT = 0.95;
/** The count that is assumed for a value which no other earlier row had, as a new row may still hit on it. */
const UNSEEN = 0.2;
/** Nearby rows of a sorted column easily agree by chance, so the weight of such an agreement is capped. */
const MAX_SORTED_WEIGHT = 2;

/** Something to compare rows by: a column, the key or the id. Each value has a code, and equal values equal codes. */
export interface Feature {
  before: Int32Array;
  after: Int32Array;
  /** For each code, how many earlier rows have it. */
  counts: Int32Array;
  /** An identifier is a key or an id. It helps to find a row, but does not count as the row's content. */
  kind: 'identifier' | 'text' | 'number' | 'sorted';
}

/** The probability that the later row at position `to` is the earlier row at position `from`. */
export interface Link {
  from: number;
  to: number;
  chance: number;
}

/** Two different values get one code if `meaningOf` returns the same for both. It is called once for each value. */
export function featureOf(
  before: readonly Identity[],
  after: readonly Identity[],
  kind: Feature['kind'],
  meaningOf?: (value: Identity, side: 0 | 1) => Identity,
): Feature {
  const values = before.concat(after);
  let [codes, distinct] = encodeValues(values);
  if (meaningOf) {
    const [byMeaning, meanings] = encodeValues(
      distinct.map((at) => meaningOf(values[at]!, at < before.length ? 0 : 1)),
    );
    [codes, distinct] = [codes.map((code) => byMeaning[code]!), meanings];
  }
  const counts = new Int32Array(distinct.length);
  for (let at = 0; at < before.length; at++) counts[codes[at]!]!++;
  return { before: codes.slice(0, before.length), after: codes.slice(before.length), counts, kind };
}

/** Gives each distinct value a code from 0, and also returns the position at which each code first occurs. */
function encodeValues(values: readonly Identity[]): [codes: Int32Array, firsts: number[]] {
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

export function columnFeature(before: readonly Row[], after: readonly Row[], pair: ColumnPair): Feature {
  const [old, now] = [before, after].map((rows, side) => rows.map((row) => textOf(row, pair[side]!)));
  // A column is sorted if nearly all its numbers rose or fell, as times do, and the trend has not reversed.
  const isSorted = () => {
    const trend = trendOf(old!, pair[0]);
    return Math.abs(trend) >= 0.8 && trend * trendOf(now!, pair[1]) >= 0;
  };
  const kind = !pair.some(isNumeric) ? 'text' : isSorted() ? 'sorted' : 'number';
  if (!pair.every(hasSeveralSpellings)) return featureOf(old!, now!, kind);
  return featureOf(old!, now!, kind, (text, side) => {
    const cell = parseCell(text as string, pair[side]);
    if (cell.state !== 'value') return text;
    return JSON.stringify(cell.value);
  });
}

/**
 * If the links show that equal values were all changed alike, as when a column is doubled, this returns the feature
 * with each earlier value replaced by its new one. The column can then tell rows apart again.
 */
export function translateFeature(feature: Feature, links: readonly Link[]): Feature | undefined {
  const outcomes = new Map<number, number>();
  let repeated = 0;
  for (const [code, own] of Map.groupBy(links, ({ from }) => feature.before[from]!)) {
    const groups = [...Map.groupBy(own, ({ to }) => feature.after[to]!)];
    const [outcome, { length }] = groups.reduce((a, b) => (b[1].length > a[1].length ? b : a));
    outcomes.set(code, outcome);
    // The first row of each value fits any mapping, so only further rows count as proof.
    repeated += length - 1;
  }
  if (repeated < 10 || repeated < 0.8 * (links.length - outcomes.size) || repeated * 2 < links.length)
    return undefined;
  const before = [...feature.before].map((code) => outcomes.get(code) ?? -1 - code);
  return featureOf(before, [...feature.after], feature.kind);
}

const chanceOf = ({ counts, before }: Feature, code: number) =>
  (Math.max(0, counts[code]! - 1) + UNSEEN) / before.length;

/** The share of the shorter side's values that the other side has too, wherever they stand. */
function overlapOf({ before, after, counts }: Feature): number {
  const left = counts.slice();
  const shared = after.reduce((sum, code) => sum + Number(left[code]!-- > 0), 0);
  return (shared + PRIOR.kept) / (Math.min(before.length, after.length) + PRIOR.rows);
}

/** The share of the linked rows that kept their value, beyond those that would agree by chance. */
function keptAmong(feature: Feature, links: readonly Link[]): number {
  let { kept, rows } = PRIOR;
  for (const { from, to, chance } of links) {
    const byChance = chanceOf(feature, feature.after[to]!);
    kept += chance * (Number(feature.before[from] === feature.after[to]) - byChance);
    rows += chance * (1 - byChance);
  }
  return Math.max(0, kept / rows);
}

/** Edited numbers often equal another row's old number, so such a column counts only once other columns confirm it. */
const needsConfirming = (feature: Feature) =>
  feature.kind === 'sorted' || (feature.kind === 'number' && overlapOf(feature) < 0.6);

const MIN_KEPT: Record<Feature['kind'], number> = { identifier: 0, text: 0, number: 0.5, sorted: 0.7 };

interface WeightedFeature extends Feature {
  /** The share of rows that kept their value. */
  kept: number;
  /** The log odds that are added when two rows agree (one for each code), and when they differ. */
  agrees: Float64Array;
  differs: number;
}

/** What two rows have in common, ignoring their identifiers and the columns that were rewritten. */
export interface Resemblance {
  /** How many cells differ. */
  changed: number;
  /** The share of the earlier row's cells, weighted by their rarity, that the later row still holds. */
  share: number;
  /** Whether they agree on a value that no other earlier row had. */
  sharesUniqueValue: boolean;
  /** Whether that value is a text, such as a name, which no other row would have by chance. */
  sharesUniqueText: boolean;
  /** Whether the earlier row had such a text that the later one lacks. */
  losesUniqueText: boolean;
  /** Whether they agree in an informative column that is not sorted. A sorted one says little more than position. */
  sharesUnsorted: boolean;
}

export class Evidence {
  readonly #weighed: WeightedFeature[];
  /** The features whose value most rows have kept. */
  readonly kept: Feature[];
  /** False if every column that told the rows apart has been rewritten. */
  readonly isInformative: boolean;

  private constructor(features: readonly Feature[], keptOf: (feature: Feature) => number) {
    this.#weighed = features.flatMap((feature) => {
      const kept = Math.min(MAX_KEPT, keptOf(feature));
      if (kept <= MIN_KEPT[feature.kind]) return [];
      const most = feature.kind === 'sorted' ? MAX_SORTED_WEIGHT : Infinity;
      const agrees = new Float64Array(feature.counts.length).map((_, code) =>
        Math.min(most, Math.log(kept / chanceOf(feature, code) + 1 - kept)),
      );
      return { ...feature, kept, agrees, differs: Math.log(1 - kept) };
    });
    this.kept = this.#weighed.filter(({ kept }) => kept > 0.5);
    const varies = ({ before, counts }: Feature) => before.length < 3 || counts[before[0]!]! < before.length;
    this.isInformative = this.kept.length === features.length || this.kept.some(varies);
  }

  /** A cautious first estimate, from the values alone. */
  static fromValues(features: readonly Feature[]): Evidence {
    return new Evidence(features, (feature) =>
      needsConfirming(feature) ? 0 : Math.min(0.8, overlapOf(feature)),
    );
  }

  /** A better estimate, from the links that an earlier estimate gave. `sure` are the links that are beyond doubt. */
  static fromLinks(features: readonly Feature[], links: readonly Link[], sure: readonly Link[]): Evidence {
    return new Evidence(features, (feature) => {
      if (!needsConfirming(feature)) return keptAmong(feature, links);
      if (sure.length * 4 >= Math.min(feature.before.length, feature.after.length))
        return keptAmong(feature, sure);
      // Evenly spaced numbers that were all raised by a few steps look unchanged, except for the first and last.
      const keepsEnds = [feature.before[0]!, feature.before.at(-1)!].every((code) =>
        feature.after.includes(code),
      );
      return keepsEnds && overlapOf(feature) >= 0.9 ? 0.9 : 0;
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
      sharesUniqueValue: false,
      sharesUniqueText: false,
      losesUniqueText: false,
      sharesUnsorted: false,
    };
    let whole = 0;
    for (const { before, after, agrees, counts, kind, kept } of this.#weighed) {
      const [code, isSame] = [before[from]!, before[from] === after[to]];
      if (kind === 'identifier' || (kept <= 0.5 && !isSame)) continue;
      whole += agrees[code]!;
      if (!isSame) {
        found.changed++;
        found.losesUniqueText ||= counts[code] === 1 && kind === 'text';
      } else {
        found.share += agrees[code]!;
        found.sharesUniqueValue ||= counts[code] === 1;
        found.sharesUniqueText ||= counts[code] === 1 && kind === 'text';
        found.sharesUnsorted ||= kind !== 'sorted' && counts[code]! < before.length;
      }
    }
    return { ...found, share: found.share / (whole || 1) };
  }
}
