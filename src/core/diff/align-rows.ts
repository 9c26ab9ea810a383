// Weighs which of the rows that no key or id has settled is which.
import { firstPositions } from '../sources/repeats';
import type { Pairing } from './pairing';
import { findCandidates, rowHashes, windowHashes, type Hashes } from './row-candidates';
import { chancesOf } from './row-chances';
import { Evidence, translated, type Link, type Trait } from './row-evidence';

/** A link that is less likely than this is in doubt. */
export const SURE = 0.98;

const [IN_ORDER, SORTED] = [0.02, 0.9];

/** This many rows above and below are rare together, even where the table has few values. */
const STRETCH = 10;

/** Learning stops once a round changes the number of sure links by no more than this share of the rows. */
const SETTLED = 0.01;

const isSure = ({ chance }: Link) => chance >= SURE;

/** For each later row, an earlier one with its hash or -1, and whether no other row of either side has that hash. */
function twinsBy({ before, after }: Hashes) {
  const firsts = firstPositions([...before, ...after]);
  const sizes = new Int32Array(firsts.length);
  for (const first of firsts) sizes[first]!++;
  const twinOf = (to: number) =>
    firsts[before.length + to]! < before.length ? firsts[before.length + to]! : -1;
  return { twinOf, isOnly: (to: number) => twinOf(to) >= 0 && sizes[twinOf(to)] === 2 };
}

/** Pairs each row that has the same neighbours as before, where it or they are like no others. That leaves few. */
export function pairUntouched(pairing: Pairing<unknown>, traits: readonly Trait[]): void {
  const unsorted = traits.filter(({ kind }) => kind !== 'sorted');
  const { before, after } = rowHashes(unsorted, pairing);
  for (const reach of [0, STRETCH]) {
    if (pairing.isDone) return;
    const around = (hashes: Int32Array) => windowHashes(hashes, -reach, 2 * reach + 1);
    const { twinOf, isOnly } = twinsBy({ before: around(before), after: around(after) });
    for (const to of pairing.left('after').filter(isOnly)) {
      const from = twinOf(to);
      const isUntouched =
        // Both tables may start or end alike by chance, and what lies beyond must not make that look rare.
        to >= reach &&
        to + reach < after.length &&
        [-1, 1].every((side) => before[from + side] === after[to + side] && after[to + side] !== after[to]) &&
        unsorted.every((trait) => trait.before[from] === trait.after[to]);
      if (isUntouched && !pairing.isTaken(from)) pairing.pair(from, to);
    }
  }
}

/**
 * Among rows that repeat, only so many walks can be tried, and a link may seem sure for want of its rivals. So between
 * two rows that are like no others, links count as sure only if most of the rows there have one.
 */
function doubtStrays(links: Link[], pairing: Pairing<unknown>, evidence: Evidence): void {
  const { twinOf, isOnly } = twinsBy(rowHashes(evidence.kept, pairing));
  const sure = new Map(links.filter(isSure).map((link) => [link.to, link]));
  let [stretch, unsure]: [Link[], number] = [[], 0];
  for (let to = 0; to <= pairing.after.length; to++) {
    const link = sure.get(to);
    const isOwn = link && (isOnly(to) || evidence.resemblance(link.from, to).sharesOwnValue);
    if (pairing.origins[to] !== -1 || isOwn) {
      if (unsure > stretch.length) for (const stray of stretch) stray.chance /= 2;
      [stretch, unsure] = [[], 0];
    } else if (link) stretch.push(link);
    else if (twinOf(to) >= 0) unsure++;
  }
}

/** The possible links between the rows that `pairing` has left over, the likeliest first. It is not changed. */
export function alignRows(
  pairing: Pairing<unknown>,
  given: readonly Trait[],
): { links: Link[]; evidence: Evidence } {
  const { origins } = pairing;
  const walk = { length: pairing.before.length, origins, candidates: findCandidates(given, pairing) };

  // Which columns were kept is learnt from the links, and the links from those columns, in turns.
  function explain(traits: readonly Trait[], disorder: number) {
    let evidence = Evidence.guessed(traits);
    let chances = chancesOf({ ...walk, evidence, disorder });
    for (let round = 0; round < 2; round++) {
      evidence = Evidence.learnt(traits, chances.links, chances.links.filter(isSure));
      const earlier = chances;
      chances = chancesOf({ ...walk, evidence, disorder: chances.disorder });
      const [was, is] = [earlier, chances].map(({ links }) => links.filter(isSure).length);
      if (Math.abs(is! - was!) <= origins.length * SETTLED) break;
    }
    return { ...chances, evidence };
  }

  let best = explain(given, IN_ORDER);
  const isAlike = ({ from, to }: Link) => origins[to]! >= 0 || best.evidence.score(from, to) > 1;
  const explained = best.links.filter((link) => isSure(link) && isAlike(link)).length;
  if (explained < 0.8 * Math.min(walk.length, origins.length)) {
    const sorted = explain(given, SORTED);
    if (sorted.fit > best.fit) best = sorted;
  }

  const found = best.links.filter(isSure);
  const isRewritten = (trait: Trait) =>
    trait.kind !== 'label' && !best.evidence.kept.some(({ before }) => before === trait.before);
  const traits = given.map((trait) => (isRewritten(trait) && translated(trait, found)) || trait);
  if (traits.some((trait, nth) => trait !== given[nth])) {
    walk.candidates = findCandidates(traits, pairing);
    best = explain(traits, best.disorder);
  }

  // With the sure rows out of the way, some of the others have only one partner left.
  const { evidence, disorder } = best;
  doubtStrays(best.links, pairing, evidence);
  const settled = origins.slice();
  for (const { from, to } of best.links.filter(isSure)) settled[to] = from;
  const links = best.links.every(isSure)
    ? best.links
    : chancesOf({ ...walk, origins: settled, evidence, disorder }).links;
  doubtStrays(links, pairing, evidence);
  return { links: links.filter(({ to }) => origins[to]! < 0).sort((a, b) => b.chance - a.chance), evidence };
}
