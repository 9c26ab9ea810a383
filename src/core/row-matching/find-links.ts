// Finds the likely links between the rows that no key or id has paired, by their cells and their positions.
import { firstPositions } from '../base/repeats';
import type { Pairing } from './pairing';
import { findCandidates, rowHashes, windowHashes, type Hashes } from './candidates';
import { linkChances } from './link-chances';
import { Evidence, translateFeature, type Link, type Feature } from './evidence';

/** A link that is less likely than this is in doubt. */
export const SURE = 0.98;

/** The first guesses at `Walk.disorder`: for a table that kept its order, and for one that was sorted anew. */
const [IN_ORDER, SORTED] = [0.02, 0.9];

/** A row with this many neighbours above and below is a rare sequence, even in a table that has few values. */
const STRETCH = 10;

/** Learning stops once a round changes the number of sure links by no more than this share of the rows. */
const SETTLED = 0.01;

/** Looking for untouched rows stops paying once less than this share of the rows is unpaired. */
const FEW_LEFT = 0.005;

const isSure = ({ chance }: Link) => chance >= SURE;

/** `twinOf` gives an earlier row with a later row's hash, or -1. `isOnly` says that no third row has that hash. */
function findEqualHashes({ before, after }: Hashes) {
  const firsts = firstPositions([...before, ...after]);
  const sizes = new Int32Array(firsts.length);
  for (const first of firsts) sizes[first]!++;
  const twinOf = (to: number) =>
    firsts[before.length + to]! < before.length ? firsts[before.length + to]! : -1;
  return { twinOf, isOnly: (to: number) => twinOf(to) >= 0 && sizes[twinOf(to)] === 2 };
}

/** Pairs unchanged rows with unchanged neighbours, if the row or its stretch is unique. That leaves few to weigh. */
export function pairUntouched(pairing: Pairing<unknown>, features: readonly Feature[]): void {
  const areFewLeft = () =>
    pairing.isDone || pairing.unpaired('after').length < pairing.after.length * FEW_LEFT;
  if (areFewLeft()) return;
  const unsorted = features.filter(({ kind }) => kind !== 'sorted');
  const { before, after } = rowHashes(unsorted, pairing);
  for (const reach of [0, STRETCH]) {
    if (areFewLeft()) return;
    const around = (hashes: Int32Array) => windowHashes(hashes, -reach, 2 * reach + 1);
    const { twinOf, isOnly } = findEqualHashes({ before: around(before), after: around(after) });
    for (const to of pairing.unpaired('after').filter(isOnly)) {
      const from = twinOf(to);
      const isUntouched =
        // Rows near either end are skipped, as both tables may start or end alike by chance.
        to >= reach &&
        to + reach < after.length &&
        [-1, 1].every((side) => before[from + side] === after[to + side] && after[to + side] !== after[to]) &&
        unsorted.every((feature) => feature.before[from] === feature.after[to]);
      if (isUntouched && !pairing.isTaken(from)) pairing.pair(from, to);
    }
  }
}

/**
 * Among repeating rows, only some alignments are tried, so a link may look sure merely because its rivals were
 * never tried. Between two unique rows, links therefore stay sure only if most of the rows there have a sure link.
 */
function weakenIsolatedLinks(links: Link[], pairing: Pairing<unknown>, evidence: Evidence): void {
  const sure = new Map(
    links.filter((link) => isSure(link) && pairing.origins[link.to]! < 0).map((link) => [link.to, link]),
  );
  if (sure.size === 0) return;
  const { twinOf, isOnly } = findEqualHashes(rowHashes(evidence.kept, pairing));
  let [stretch, unsure]: [Link[], number] = [[], 0];
  for (let to = 0; to <= pairing.after.length; to++) {
    const link = sure.get(to);
    const isOwn = link && (isOnly(to) || evidence.resemblance(link.from, to).sharesUniqueValue);
    if (pairing.origins[to] !== -1 || isOwn) {
      if (unsure > stretch.length) for (const stray of stretch) stray.chance /= 2;
      [stretch, unsure] = [[], 0];
    } else if (link) stretch.push(link);
    else if (twinOf(to) >= 0) unsure++;
  }
}

/** The possible links between the unpaired rows, the likeliest first. `pairing` is not changed. */
export function findLinks(
  pairing: Pairing<unknown>,
  given: readonly Feature[],
): { links: Link[]; evidence: Evidence } {
  const { origins } = pairing;
  const walk = { length: pairing.before.length, origins, candidates: findCandidates(given, pairing) };

  // The columns' weights are estimated from the links, and the links from the weights, in turns.
  function explain(features: readonly Feature[], disorder: number) {
    let evidence = Evidence.fromValues(features);
    let chances = linkChances({ ...walk, evidence, disorder });
    for (let round = 0; round < 2; round++) {
      evidence = Evidence.fromLinks(features, chances.links, chances.links.filter(isSure));
      const earlier = chances;
      chances = linkChances({ ...walk, evidence, disorder: chances.disorder });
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
  const isRewritten = (feature: Feature) =>
    feature.kind !== 'identifier' && !best.evidence.kept.some(({ before }) => before === feature.before);
  const features = given.map(
    (feature) => (isRewritten(feature) && translateFeature(feature, found)) || feature,
  );
  if (features.some((feature, nth) => feature !== given[nth])) {
    walk.candidates = findCandidates(features, pairing);
    best = explain(features, best.disorder);
  }

  // Once the sure links are fixed, some of the other rows have only one possible partner left.
  const { evidence, disorder } = best;
  weakenIsolatedLinks(best.links, pairing, evidence);
  const settled = origins.slice();
  for (const { from, to } of best.links.filter(isSure)) settled[to] = from;
  const links = best.links.every(isSure)
    ? best.links
    : linkChances({ ...walk, origins: settled, evidence, disorder }).links;
  weakenIsolatedLinks(links, pairing, evidence);
  return { links: links.filter(({ to }) => origins[to]! < 0).sort((a, b) => b.chance - a.chance), evidence };
}
