// Finds the few earlier rows that are worth comparing with each later row, in time proportional to the table.
import type { Pairing } from './pairing';
import type { Feature } from './evidence';

/** Up to about this many pairs, every row is compared with every other. */
const MAX_PAIRS = 100_000;
const MIN_CANDIDATES = 8;
const LONGEST_STRETCH = 32;

export type Hashes = Record<'before' | 'after', Int32Array>;

function mix(hash: number, code: number): number {
  const mixed = Math.imul(hash ^ (code + 1), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 13);
}

const onBothSides = (make: (side: keyof Hashes) => Int32Array): Hashes => ({
  before: make('before'),
  after: make('after'),
});

/** A hash of each row's cells. It is a sum over the columns, so that one column can be subtracted from it again. */
export const rowHashes = (features: readonly Feature[], { before, after }: Pairing<unknown>): Hashes =>
  onBothSides((side) => {
    const hashes = new Int32Array({ before, after }[side].length);
    features.forEach((feature, nth) =>
      feature[side].forEach((code, at) => (hashes[at]! += mix(mix(0, nth), code))),
    );
    return hashes;
  });

/** For each position, a hash of the `length` codes that begin `start` positions further on. */
export const windowHashes = (codes: Int32Array, start: number, length: number): Int32Array =>
  codes.map((_, at) => {
    let hash = 0;
    for (let next = at + start; next < at + start + length; next++) hash = mix(hash, codes[next] ?? -1);
    return hash;
  });

/** Hashes each value with enough of the values below it to be rare, even in a column that has few values. */
function stretchHashes(feature: Feature): Hashes {
  const rows = feature.before.length;
  const entropy = feature.counts.reduce(
    (sum, count) => sum + (count && (count / rows) * Math.log(rows / count)),
    0,
  );
  const length = Math.min(LONGEST_STRETCH, Math.ceil((Math.log(rows) + 2) / entropy));
  return onBothSides((side) => windowHashes(feature[side], 0, length));
}

/** What two rows may share, best hint first: the whole row, one value, a stretch of a column, all values but one. */
function* signaturesOf(features: readonly Feature[], pairing: Pairing<unknown>): Generator<Hashes> {
  const whole = rowHashes(features, pairing);
  yield whole;
  yield* features;
  for (const feature of features) yield stretchHashes(feature);
  for (const [nth, feature] of features.entries())
    yield onBothSides((side) => whole[side].map((hash, at) => hash - mix(mix(0, nth), feature[side][at]!)));
}

/** Maps each unpaired later row to the unpaired earlier rows that share a rare signature with it, by position. */
export function findCandidates(
  features: readonly Feature[],
  pairing: Pairing<unknown>,
): Map<number, number[]> {
  const [earlier, later] = [pairing.unpaired('before'), pairing.unpaired('after')];
  const most = Math.max(MIN_CANDIDATES, MAX_PAIRS / later.length);
  if (earlier.length <= most) return new Map(later.map((to) => [to, earlier]));
  const found = later.map((): number[] => []);
  for (const { before, after } of signaturesOf(features, pairing)) {
    const bySignature = Map.groupBy(earlier, (from) => before[from]!);
    later.forEach((to, nth) => {
      const [own, sharing = []] = [found[nth]!, bySignature.get(after[to]!)];
      if (own.length >= most || sharing.length > most || sharing.length === 0) return;
      if (sharing.length > 1) found[nth] = [...new Set(own.concat(sharing))];
      else if (!own.includes(sharing[0]!)) own.push(sharing[0]!);
    });
  }
  return new Map(later.map((to, nth) => [to, found[nth]!]));
}
