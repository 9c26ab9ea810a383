// Follows each row from an earlier table to a later one, even if its key was changed, and says where it is only
// guessing. `match-rows.ts` has an overview. A row's identifier is its key or its id.
import { parseNumber } from '../tables/numbers';
import { textOf, type Column, type Row } from '../tables/table';
import { findLinks, pairUntouched, SURE } from './find-links';
import {
  MIN_SIMILARITY,
  similarityIn,
  rowComparer,
  type ColumnPair,
  type Relation,
  type SharedColumns,
} from './compare';
import { Pairing, type ListSide } from './pairing';
import { pairRenumbered } from './renumbered-rows';
import { columnFeature, featureOf, type Feature, type Evidence, type Link } from './evidence';

export const MAX_CANDIDATES = 8;
/** A row with a new key is surely the same record only if it keeps this share of its distinctive cells. */
const MIN_SHARE_REKEYED = 0.7;
/** Edits under a running number count as isolated if they touch at most this share of the rows. */
const FEW_CHANGED = 0.05;

export interface RowMatch {
  /** For a row that is in doubt, this holds the best guess. */
  pairing: Pairing<Row>;
  /** Maps each earlier row that is in doubt to the later rows that it may be, the likeliest first, by position. */
  doubts: Map<number, number[]>;
}

/** Whether the key now only counts the rows, and mostly did before, so that it may have been numbered afresh. */
function isRunningNumber(before: readonly Row[], after: readonly Row[], [old, now]: ColumnPair): boolean {
  const stepsIn = (rows: readonly Row[], column: Column) => {
    const numbers = rows.map((row) => parseNumber(textOf(row, column)) ?? NaN);
    return numbers.slice(1).map((number, at) => number - numbers[at]!);
  };
  const [step = NaN] = stepsIn(after.slice(0, 2), now);
  if (!(step > 0) || stepsIn(after, now).some((other) => other !== step)) return false;
  return stepsIn(before, old).filter((other) => other === step).length * 2 >= before.length - 1;
}

const identifierFeature = (
  { before, after }: Pairing<Row>,
  identify: (row: Row, listSide: ListSide) => string | number | undefined,
): Feature =>
  featureOf(
    before.map((row) => identify(row, 'before') ?? ''),
    after.map((row) => identify(row, 'after') ?? ''),
    'identifier',
  );

export class RowTracer {
  readonly #pairing: Pairing<Row>;
  readonly #shared: SharedColumns;
  readonly #compare: ReturnType<typeof rowComparer>;
  readonly #isRelated: boolean;
  readonly #isRunningNumber: boolean;

  constructor(before: readonly Row[], after: readonly Row[], shared: SharedColumns, relation: Relation) {
    this.#pairing = new Pairing(before, after);
    this.#shared = shared;
    this.#compare = rowComparer(shared);
    this.#isRelated = relation === 'related';
    const [part, ...more] = shared.key;
    this.#isRunningNumber = part !== undefined && more.length === 0 && isRunningNumber(before, after, part);
  }

  /** Pairs by key, and by id where there is no key to go by. */
  #pairByIdentifier(pairing: Pairing<Row>): Pairing<Row> {
    const { keyOf, plainKeyOf, isSame } = this.#compare;
    const byId = (accept: typeof isSame) => this.#isRelated && pairing.by(({ id }) => id, { accept });
    byId(isSame);
    // Renumbered rows are beyond doubt, though their keys have passed to others.
    if (this.#isRelated)
      for (const [from, to] of pairRenumbered(pairing, this.#shared)) this.#pairing.pair(from, to);
    pairing.by(keyOf, { onlyUnique: true }).by(plainKeyOf, { onlyUnique: true });
    byId((old, now) => keyOf(old, 'before') === keyOf(now, 'after'));
    return pairing;
  }

  /** Accepts the pairs by identifier that nothing speaks against. */
  #pairUndisputed(byIdentifier: Pairing<Row>): void {
    const { before, after, origins } = byIdentifier;
    const { isSame, othersOf, others } = this.#compare;
    const changed: number[] = [];
    origins.forEach((from, to) => {
      if (from < 0 || !this.#isFree(from, to)) return;
      if (isSame(before[from]!, after[to]!)) this.#pairing.pair(from, to);
      else changed.push(to);
    });
    const contents = (listSide: ListSide) =>
      new Set(this.#pairing.unpaired(listSide).map((at) => othersOf(byIdentifier[listSide][at]!, listSide)));
    const [earlier, later] = [contents('before'), contents('after')];
    for (const to of changed) {
      const [old, now] = [before[origins[to]!]!, after[to]!];
      // An identifier may have passed to another record, as when keys are swapped or rows are pasted in another order.
      const hasPassed = later.has(othersOf(old, 'before')) || earlier.has(othersOf(now, 'after'));
      const kept = others.filter(([a, b]) => textOf(old, a) === textOf(now, b)).length;
      if (!hasPassed && kept >= others.length * MIN_SIMILARITY) this.#pairing.pair(origins[to]!, to);
    }
  }

  /** True if a running number has moved on to other rows, and false if the rows under it were only edited. */
  #isRenumbered(byIdentifier: Pairing<Row>, links: Link[], evidence: Evidence): boolean {
    const { origins, destinations } = byIdentifier;
    return links.some(({ from, to, chance }) => {
      if (chance < 0.2 || origins[to] === from || evidence.resemblance(from, to).share < MIN_SIMILARITY)
        return false;
      const [other, next] = [origins[to]!, destinations[from]!];
      const score = evidence.score(from, to);
      return (
        (other < 0 || score > evidence.score(other, to)) && (next < 0 || score > evidence.score(from, next))
      );
    });
  }

  /** A likely link may still be a deleted row and a new row in its place. Only their cells can rule that out. */
  #classify({ from, to }: Link, evidence: Evidence): 'same' | 'perhaps' | 'different' {
    const [old, now] = [this.#pairing.before[from]!, this.#pairing.after[to]!];
    const [oldKey, key] = [this.#compare.plainKeyOf(old, 'before'), this.#compare.plainKeyOf(now, 'after')];
    const { changed, share, sharesUniqueValue, sharesUniqueText, sharesUnsorted } = evidence.resemblance(
      from,
      to,
    );
    const sharesId = this.#isRelated && old.id === now.id;
    if (sharesId && (sharesUniqueValue || changed === 0)) return 'same';
    if (oldKey === key) {
      if (evidence.isInformative && (changed <= 1 || share >= MIN_SIMILARITY)) return 'same';
      return share === 0 && this.#isRelated && !sharesId ? 'different' : 'perhaps';
    }
    const isAlike = sharesUniqueText
      ? changed <= 1 || share >= MIN_SIMILARITY
      : share >= MIN_SHARE_REKEYED && (sharesUniqueValue || changed === 0);
    // Under a running number, sorted values that seem to have shifted by a row may simply have been edited.
    if (isAlike && (sharesUnsorted || !this.#isRunningNumber)) return 'same';
    return share > 0 || sharesId ? 'perhaps' : 'different';
  }

  trace(): RowMatch {
    const pairing = this.#pairing;
    const { before, after } = pairing;
    const { others, isSame, plainKeyOf } = this.#compare;
    const byIdentifier = this.#pairByIdentifier(new Pairing(before, after));
    const identifiersOnly = { pairing: byIdentifier, doubts: new Map() };
    if (before.length === after.length && before.every((old, at) => isSame(old, after[at]!))) {
      before.forEach((_, at) => pairing.pair(at, at));
      return byIdentifier.isDone ? identifiersOnly : { pairing, doubts: new Map() };
    }
    this.#pairUndisputed(byIdentifier);
    if (pairing.isDone && !this.#isRunningNumber) return { pairing, doubts: new Map() };
    if (this.#isRunningNumber) {
      if (pairing.isDone && this.#hasOnlyIsolatedEdits(byIdentifier)) return identifiersOnly;
      // Under a running number, even a row that looks untouched may be another one, unless its id is the same too.
      after.forEach((now, to) => {
        if (!this.#isRelated || before[pairing.origins[to]!]?.id !== now.id) pairing.unpair(to);
      });
    }

    const features = others.map((pair) => columnFeature(before, after, pair));
    if (this.#shared.key.length > 0 && !this.#isRunningNumber)
      features.push(identifierFeature(pairing, plainKeyOf));
    if (this.#isRelated) features.push(identifierFeature(pairing, ({ id }) => id));
    pairUntouched(pairing, features);
    const untouched = [...pairing.origins].flatMap((from, to) =>
      from >= 0 && from !== byIdentifier.origins[to] ? { from, to, chance: 1 } : [],
    );
    const { links, evidence } = findLinks(pairing, features);
    if (this.#isRunningNumber && !this.#isRenumbered(byIdentifier, [...untouched, ...links], evidence))
      return identifiersOnly;

    const possible: Link[] = [];
    for (const link of links) {
      const isKeyed =
        !this.#isRunningNumber && byIdentifier.origins[link.to] === link.from && this.#hasKey(link.to);
      const verdict = isKeyed ? 'same' : this.#classify(link, evidence);
      if (verdict === 'same' && link.chance >= SURE) pairing.pair(link.from, link.to);
      else if (verdict !== 'different') possible.push(link);
    }
    this.#pairUnrivalled(byIdentifier, possible, evidence);
    return { pairing, doubts: this.#guess(byIdentifier, possible) };
  }

  #hasKey(to: number): boolean {
    return this.#compare.keyOf(this.#pairing.after[to]!, 'after') !== undefined;
  }

  /**
   * Whether a running number can be trusted. A row could have been both renumbered and edited, but that is ruled
   * out if few rows changed at all, and any rows that were added or deleted are below an untouched last row.
   */
  #hasOnlyIsolatedEdits({ before, after, pairs }: Pairing<Row>): boolean {
    const isSame = ([old, now]: [Row, Row]) => this.#compare.isSame(old, now);
    const changed = pairs.filter((pair) => !isSame(pair)).length;
    return (
      changed <= Math.max(1, pairs.length * FEW_CHANGED) &&
      (before.length === after.length || pairs.slice(-1).every(isSame))
    );
  }

  /**
   * Pairs rows by key, however much they were edited, if no other row could be meant. Also pairs rows that only
   * moved.
   */
  #pairUnrivalled(byIdentifier: Pairing<Row>, possible: Link[], evidence: Evidence): void {
    const pairing = this.#pairing;
    const isKeyed = (to: number) => this.#hasKey(to) && !this.#isRunningNumber;
    // Position alone is no reason to doubt a key that is not a running number.
    const hasGrounds = ({ from, to }: Link) => !isKeyed(to) || evidence.resemblance(from, to).sharesUnsorted;
    const rivals = possible
      .filter(({ from, to, chance }) => byIdentifier.origins[to] !== from && chance > 1 - SURE)
      .filter((link) => this.#isFree(link.from, link.to) && hasGrounds(link));
    const [earlier, later] = [new Set(rivals.map(({ from }) => from)), new Set(rivals.map(({ to }) => to))];
    byIdentifier.origins.forEach((from, to) => {
      if (from < 0 || !this.#isFree(from, to) || earlier.has(from) || later.has(to)) return;
      if (isKeyed(to) || this.#classify({ from, to, chance: 1 }, evidence) === 'same') pairing.pair(from, to);
    });
    const moved = new Pairing(pairing.unpaired('before'), pairing.unpaired('after')).by(
      (at, listSide) => this.#compare.othersOf(pairing[listSide][at]!, listSide),
      { onlyUnique: true },
    );
    const contested = possible.filter(({ from, to, chance }) => chance > 1 - SURE && this.#isFree(from, to));
    const [byOrigin, byRow] = [
      Map.groupBy(contested, ({ from }) => from),
      Map.groupBy(contested, ({ to }) => to),
    ];
    for (const [from, to] of moved.pairs) {
      const claims = [...(byOrigin.get(from) ?? []), ...(byRow.get(to) ?? [])];
      const { sharesUniqueValue, sharesUnsorted } = evidence.resemblance(from, to);
      const isTold = this.#compare.isSame(pairing.before[from]!, pairing.after[to]!) || sharesUniqueValue;
      if (isTold && sharesUnsorted && claims.every((link) => link.from === from && link.to === to))
        pairing.pair(from, to);
    }
  }

  #isFree(from: number, to: number): boolean {
    return !this.#pairing.isTaken(from) && this.#pairing.origins[to]! < 0;
  }

  /** Pairs the remaining rows by the best guess, and returns the doubts. */
  #guess(byIdentifier: Pairing<Row>, links: Link[]): RowMatch['doubts'] {
    const pairing = this.#pairing;
    const { contentOf, othersOf, keyOf, others } = this.#compare;
    const [earlier, later] = [pairing.unpaired('before'), pairing.unpaired('after')];
    const sameIdentifier = later.map((to) => ({ from: byIdentifier.origins[to]!, to }));
    const possible = [...links, ...sameIdentifier].filter(
      ({ from, to }) => from >= 0 && this.#isFree(from, to),
    );
    for (const { from, to } of possible) if (this.#isFree(from, to)) pairing.pair(from, to);
    const similarity = similarityIn(others);
    const shareKey = (old: Row, now: Row) =>
      this.#isRunningNumber || keyOf(old, 'before') === keyOf(now, 'after');
    pairing
      .by(contentOf)
      .by(keyOf)
      .bySimilarity((old, now) => similarity(old, now) / (shareKey(old, now) ? 1 : 1.5), MIN_SIMILARITY)
      .byNeighbours((old, now) => shareKey(old, now) && similarity(old, now) > 0);

    const { destinations, before, after } = pairing;
    const byOrigin = Map.groupBy(possible, ({ from }) => from);
    const byContent = Map.groupBy(later, (to) => othersOf(after[to]!, 'after'));
    return new Map(
      earlier.flatMap((from) => {
        const linked = byOrigin.get(from)?.map(({ to }) => to) ?? [];
        const twins = byContent.get(othersOf(before[from]!, 'before'))?.slice(0, MAX_CANDIDATES) ?? [];
        const candidates = [...new Set([...linked, destinations[from]!, ...twins])].filter((to) => to >= 0);
        return candidates.length > 0 ? [[from, candidates.slice(0, MAX_CANDIDATES)]] : [];
      }),
    );
  }
}
