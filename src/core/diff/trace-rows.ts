// What has become of each row, as a merge has to know it. Unlike a diff, it follows a row whose key was changed, and
// it says where it is only guessing.
import { parseNumber } from '../tables/numbers';
import { textOf, type Column, type Row } from '../tables/table';
import { alignRows, pairUntouched, SURE } from './align-rows';
import type { ColumnPair, Kinship } from './match';
import { labelTrait, LEAST_LIKENESS, likenessIn, rowComparer, type Shared } from './match-rows';
import { Pairing, type Moment } from './pairing';
import { reusedSlots } from './reused-slots';
import { columnTrait, type Evidence, type Link } from './row-evidence';

const MAX_CANDIDATES = 8;
/** The share of its telling cells that a row must keep to be surely the same under another key. */
const LEAST_SHARE_REKEYED = 0.7;

const FEW_CHANGED = 0.05;

export interface Trace {
  /** Where a row is in doubt, this holds the best guess. */
  pairing: Pairing<Row>;
  /** By the position of each earlier row that is in doubt: the later rows that it may be, the likeliest first. */
  doubts: Map<number, number[]>;
}

/** Whether the key now only counts the rows, and mostly did before, so that it may have been numbered afresh. */
function countsRows(before: readonly Row[], after: readonly Row[], [old, now]: ColumnPair): boolean {
  const stepsIn = (rows: readonly Row[], column: Column) => {
    const numbers = rows.map((row) => parseNumber(textOf(row, column)) ?? NaN);
    return numbers.slice(1).map((number, at) => number - numbers[at]!);
  };
  const [step = NaN] = stepsIn(after.slice(0, 2), now);
  if (!(step > 0) || stepsIn(after, now).some((other) => other !== step)) return false;
  return stepsIn(before, old).filter((other) => other === step).length * 2 >= before.length - 1;
}

class RowTracer {
  readonly #pairing: Pairing<Row>;
  readonly #shared: Shared;
  readonly #compare: ReturnType<typeof rowComparer>;
  readonly #isRelated: boolean;
  readonly #isCounted: boolean;

  constructor(before: readonly Row[], after: readonly Row[], shared: Shared, kinship: Kinship) {
    this.#pairing = new Pairing(before, after);
    this.#shared = shared;
    this.#compare = rowComparer(shared);
    this.#isRelated = kinship === 'related';
    const [part, ...more] = shared.key;
    this.#isCounted = part !== undefined && more.length === 0 && countsRows(before, after, part);
  }

  /** Pairs by key, and by id where there is no key to go by. */
  #pairByLabel(pairing: Pairing<Row>): Pairing<Row> {
    const { keyOf, plainKeyOf, isSame } = this.#compare;
    const byId = (accept: typeof isSame) => this.#isRelated && pairing.by(({ id }) => id, { accept });
    byId(isSame);
    pairing.by(keyOf, { onlyUnique: true }).by(plainKeyOf, { onlyUnique: true });
    byId((old, now) => keyOf(old, 'before') === keyOf(now, 'after'));
    return pairing;
  }

  /** Takes over the pairs by label that nothing speaks against. */
  #pairPlainOnes(labelled: Pairing<Row>): void {
    const { before, after, origins } = labelled;
    const { isSame, othersOf, others } = this.#compare;
    const changed: number[] = [];
    origins.forEach((from, to) => {
      if (from < 0) return;
      if (isSame(before[from]!, after[to]!)) this.#pairing.pair(from, to);
      else changed.push(to);
    });
    const contents = (moment: Moment) =>
      new Set(this.#pairing.left(moment).map((at) => othersOf(labelled[moment][at]!, moment)));
    const [earlier, later] = [contents('before'), contents('after')];
    for (const to of changed) {
      const [old, now] = [before[origins[to]!]!, after[to]!];
      // A label may have passed to another record, as when keys are swapped or rows are pasted in another order.
      const hasPassed = later.has(othersOf(old, 'before')) || earlier.has(othersOf(now, 'after'));
      const kept = others.filter(([a, b]) => textOf(old, a) === textOf(now, b)).length;
      if (!hasPassed && kept >= others.length * LEAST_LIKENESS) this.#pairing.pair(origins[to]!, to);
    }
  }

  /** Whether a running number has moved on to other rows, or the rows under it were only edited. */
  #isRenumbered(labelled: Pairing<Row>, links: Link[], evidence: Evidence): boolean {
    const { origins, destinations } = labelled;
    return links.some(({ from, to, chance }) => {
      if (chance < 0.2 || origins[to] === from || evidence.resemblance(from, to).share < LEAST_LIKENESS)
        return false;
      const [other, next] = [origins[to]!, destinations[from]!];
      const score = evidence.score(from, to);
      return (
        (other < 0 || score > evidence.score(other, to)) && (next < 0 || score > evidence.score(from, next))
      );
    });
  }

  /** A likely link may still be one row deleted and another put in its place. What the two hold has to rule that out. */
  #judge({ from, to }: Link, evidence: Evidence): 'same' | 'perhaps' | 'different' {
    const [old, now] = [this.#pairing.before[from]!, this.#pairing.after[to]!];
    const [oldKey, key] = [this.#compare.plainKeyOf(old, 'before'), this.#compare.plainKeyOf(now, 'after')];
    const { changed, share, sharesOwnValue, sharesOwnText, sharesUnsorted } = evidence.resemblance(from, to);
    const sharesId = this.#isRelated && old.id === now.id;
    if (sharesId && (sharesOwnValue || changed === 0)) return 'same';
    if (oldKey === key) {
      if (evidence.isTelling && (changed <= 1 || share >= LEAST_LIKENESS)) return 'same';
      return share === 0 && this.#isRelated && !sharesId ? 'different' : 'perhaps';
    }
    const isAlike = sharesOwnText
      ? changed <= 1 || share >= LEAST_LIKENESS
      : share >= LEAST_SHARE_REKEYED && (sharesOwnValue || changed === 0);
    // Under a running number, sorted values that have shifted may as well have been edited.
    if (isAlike && (sharesUnsorted || !this.#isCounted)) return 'same';
    return share > 0 || sharesId ? 'perhaps' : 'different';
  }

  trace(): Trace {
    const pairing = this.#pairing;
    const { before, after } = pairing;
    const { others, isSame, plainKeyOf } = this.#compare;
    const labelled = this.#pairByLabel(new Pairing(before, after));
    const byLabel = { pairing: labelled, doubts: new Map() };
    if (before.length === after.length && before.every((old, at) => isSame(old, after[at]!))) {
      before.forEach((_, at) => pairing.pair(at, at));
      return labelled.isDone ? byLabel : { pairing, doubts: new Map() };
    }
    this.#pairPlainOnes(labelled);
    if (pairing.isDone && !this.#isCounted) return { pairing, doubts: new Map() };
    if (this.#isCounted) {
      if (pairing.isDone && this.#hasOnlyLoneEdits(labelled)) return byLabel;
      // Under a running number, even a row that looks untouched may be another one. An id says that it is not.
      after.forEach((now, to) => {
        if (!this.#isRelated || before[pairing.origins[to]!]?.id !== now.id) pairing.unpair(to);
      });
    }

    const traits = others.map((pair) => columnTrait(before, after, pair));
    if (this.#shared.key.length > 0 && !this.#isCounted) traits.push(labelTrait(pairing, plainKeyOf));
    if (this.#isRelated) traits.push(labelTrait(pairing, ({ id }) => id));
    pairUntouched(pairing, traits);
    const untouched = [...pairing.origins].flatMap((from, to) =>
      from >= 0 && from !== labelled.origins[to] ? { from, to, chance: 1 } : [],
    );
    const { links, evidence } = alignRows(pairing, traits);
    if (this.#isCounted && !this.#isRenumbered(labelled, [...untouched, ...links], evidence)) return byLabel;

    const possible: Link[] = [];
    for (const link of links) {
      const isKeyed = !this.#isCounted && labelled.origins[link.to] === link.from && this.#hasKey(link.to);
      const verdict = isKeyed ? 'same' : this.#judge(link, evidence);
      if (verdict === 'same' && link.chance >= SURE) pairing.pair(link.from, link.to);
      else if (verdict !== 'different') possible.push(link);
    }
    this.#pairUnrivalled(labelled, possible, evidence);
    return { pairing, doubts: this.#guess(labelled, possible) };
  }

  #hasKey(to: number): boolean {
    return this.#compare.keyOf(this.#pairing.after[to]!, 'after') !== undefined;
  }

  /**
   * No row's content has passed to another number, but it may have changed on the way. That cannot be so if few rows
   * have changed at all, and any rows that came or went did so below an untouched one.
   */
  #hasOnlyLoneEdits({ before, after, pairs }: Pairing<Row>): boolean {
    const isSame = ([old, now]: [Row, Row]) => this.#compare.isSame(old, now);
    const changed = pairs.filter((pair) => !isSame(pair)).length;
    return (
      changed <= Math.max(1, pairs.length * FEW_CHANGED) &&
      (before.length === after.length || pairs.slice(-1).every(isSame))
    );
  }

  /** However much a row was edited, its key stands if nothing else could be meant. So does a row that only moved. */
  #pairUnrivalled(labelled: Pairing<Row>, possible: Link[], evidence: Evidence): void {
    const pairing = this.#pairing;
    const isKeyed = (to: number) => this.#hasKey(to) && !this.#isCounted;
    // Against a real key, a row's place alone is no reason for doubt.
    const hasGrounds = ({ from, to }: Link) => !isKeyed(to) || evidence.resemblance(from, to).sharesUnsorted;
    const rivals = possible
      .filter(({ from, to, chance }) => labelled.origins[to] !== from && chance > 1 - SURE)
      .filter((link) => this.#isFree(link.from, link.to) && hasGrounds(link));
    const [earlier, later] = [new Set(rivals.map(({ from }) => from)), new Set(rivals.map(({ to }) => to))];
    labelled.origins.forEach((from, to) => {
      if (from < 0 || !this.#isFree(from, to) || earlier.has(from) || later.has(to)) return;
      if (isKeyed(to) || this.#judge({ from, to, chance: 1 }, evidence) === 'same') pairing.pair(from, to);
    });
    const moved = new Pairing(pairing.left('before'), pairing.left('after')).by(
      (at, moment) => this.#compare.othersOf(pairing[moment][at]!, moment),
      { onlyUnique: true },
    );
    const contested = possible.filter(({ from, to, chance }) => chance > 1 - SURE && this.#isFree(from, to));
    const [byOrigin, byRow] = [
      Map.groupBy(contested, ({ from }) => from),
      Map.groupBy(contested, ({ to }) => to),
    ];
    for (const [from, to] of moved.pairs) {
      const claims = [...(byOrigin.get(from) ?? []), ...(byRow.get(to) ?? [])];
      const { sharesOwnValue, sharesUnsorted } = evidence.resemblance(from, to);
      const isTold = this.#compare.isSame(pairing.before[from]!, pairing.after[to]!) || sharesOwnValue;
      if (isTold && sharesUnsorted && claims.every((link) => link.from === from && link.to === to))
        pairing.pair(from, to);
    }
  }

  #isFree(from: number, to: number): boolean {
    return !this.#pairing.isTaken(from) && this.#pairing.origins[to]! < 0;
  }

  /** Pairs the rest as well as it can, and returns the doubts. */
  #guess(labelled: Pairing<Row>, links: Link[]): Trace['doubts'] {
    const pairing = this.#pairing;
    const { contentOf, othersOf, keyOf, others } = this.#compare;
    const [earlier, later] = [pairing.left('before'), pairing.left('after')];
    const sharingLabel = later.map((to) => ({ from: labelled.origins[to]!, to }));
    const possible = [...links, ...sharingLabel].filter(
      ({ from, to }) => from >= 0 && this.#isFree(from, to),
    );
    for (const { from, to } of possible) if (this.#isFree(from, to)) pairing.pair(from, to);
    const likeness = likenessIn(others);
    const shareKey = (old: Row, now: Row) => this.#isCounted || keyOf(old, 'before') === keyOf(now, 'after');
    pairing
      .by(contentOf)
      .by(keyOf)
      .byLikeness((old, now) => likeness(old, now) / (shareKey(old, now) ? 1 : 1.5), LEAST_LIKENESS)
      .spread((old, now) => shareKey(old, now) && likeness(old, now) > 0);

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

export function traceRows(
  before: readonly Row[],
  after: readonly Row[],
  shared: Shared,
  kinship: Kinship,
): Trace {
  const trace = new RowTracer(before, after, shared, kinship).trace();
  for (const { from, to } of reusedSlots(trace.pairing, shared))
    if (!trace.doubts.has(from)) trace.doubts.set(from, [to]);
  return trace;
}
