// Finds, for each later row, the few earlier rows that are worth comparing with it, at a cost in line with the table.
import type { Pairing } from './pairing';
import type { Trait } from './row-evidence';

/** Up to about this many pairs, every row is compared with every other. */
const MAX_PAIRS = 100_000;
const LEAST_CANDIDATES = 8;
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

/** A number for what each row holds. It is a sum, so that one column can be taken out of it again. */
export const rowHashes = (traits: readonly Trait[], { before, after }: Pairing<unknown>): Hashes =>
  onBothSides((side) => {
    const hashes = new Int32Array({ before, after }[side].length);
    traits.forEach((trait, nth) =>
      trait[side].forEach((code, at) => (hashes[at]! += mix(mix(0, nth), code))),
    );
    return hashes;
  });

/** For each position, a number for the `length` codes from `start` positions further on. */
export const windowHashes = (codes: Int32Array, start: number, length: number): Int32Array =>
  codes.map((_, at) => {
    let hash = 0;
    for (let next = at + start; next < at + start + length; next++) hash = mix(hash, codes[next] ?? -1);
    return hash;
  });

/** Of each value together with enough of those below it to be rare, even in a column that has few values. */
function stretchHashes(trait: Trait): Hashes {
  const rows = trait.before.length;
  const entropy = trait.counts.reduce(
    (sum, count) => sum + (count && (count / rows) * Math.log(rows / count)),
    0,
  );
  const length = Math.min(LONGEST_STRETCH, Math.ceil((Math.log(rows) + 2) / entropy));
  return onBothSides((side) => windowHashes(trait[side], 0, length));
}

/** The likeliest signs first: the whole row, then one value, a stretch of one column, and all values but one. */
function* signsOf(traits: readonly Trait[], pairing: Pairing<unknown>): Generator<Hashes> {
  const whole = rowHashes(traits, pairing);
  yield whole;
  yield* traits;
  for (const trait of traits) yield stretchHashes(trait);
  for (const [nth, trait] of traits.entries())
    yield onBothSides((side) => whole[side].map((hash, at) => hash - mix(mix(0, nth), trait[side][at]!)));
}

/** By the position of each later row that has no partner: earlier rows that have none, and share a rare sign with it. */
export function findCandidates(traits: readonly Trait[], pairing: Pairing<unknown>): Map<number, number[]> {
  const [earlier, later] = [pairing.left('before'), pairing.left('after')];
  const most = Math.max(LEAST_CANDIDATES, MAX_PAIRS / later.length);
  if (earlier.length <= most) return new Map(later.map((to) => [to, earlier]));
  const found = later.map((): number[] => []);
  for (const { before, after } of signsOf(traits, pairing)) {
    const bySign = Map.groupBy(earlier, (from) => before[from]!);
    later.forEach((to, nth) => {
      const [own, sharing = []] = [found[nth]!, bySign.get(after[to]!)];
      if (own.length >= most || sharing.length > most || sharing.length === 0) return;
      if (sharing.length > 1) found[nth] = [...new Set(own.concat(sharing))];
      else if (!own.includes(sharing[0]!)) own.push(sharing[0]!);
    });
  }
  return new Map(later.map((to, nth) => [to, found[nth]!]));
}
