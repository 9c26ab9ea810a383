// A file has no ids. If a key counts its rows, as a wave's number does within its stage, only their cells can show
// that a row was inserted or deleted and the later ones were counted afresh.
import { textOf, type Row } from '../tables/table';
import { MIN_SIMILARITY, rowComparer, similarityIn, type SharedColumns } from './compare';
import { findMoved, Pairing, type ListSide } from './pairing';

/** One equal value may be chance, as when a curve is raised by one step. */
const MIN_VALUES = 2;

/** A run of counted rows, by their positions in the two tables. */
export interface Recount {
  pairing: Pairing<number>;
  /** The earlier rows whose cells are in no later row, so that any pair of theirs is a guess. */
  unsure: number[];
  /** The later rows that those may be. */
  candidates: number[];
  /** Whether the run is as long as before. Its values may then have been edited in place, and only seem to have shifted. */
  keepsLength: boolean;
}

const WHOLE = /^\d+$/;

function alignRun(run: Pairing<number>, contentOf: (at: number, side: ListSide) => string): void {
  const isSame = (from: number, to: number) => contentOf(from, 'before') === contentOf(to, 'after');
  run.byNeighbours(isSame).by(contentOf, { onlyUnique: true });
  for (const to of findMoved(run.origins)) run.unpair(to);
  run.byNeighbours(isSame);
}

export function findRecounts(
  before: readonly Row[],
  after: readonly Row[],
  shared: SharedColumns,
): Recount[] {
  const [rows, { key }] = [{ before, after }, shared];
  const counted = key.findLastIndex(([old]) => before.every((row) => WHOLE.test(textOf(row, old))));
  const columns = [...rowComparer(shared).others, ...key.slice(counted + 1)];
  const hasChildren = columns.some(([{ role }]) => role === 'children');
  if (counted < 0 || (columns.length < MIN_VALUES && !hasChildren)) return [];
  const [runOf, cellsOf] = [key.slice(0, counted), columns].map(
    (own) => rowComparer({ columns: own, key: [] }).contentOf,
  );
  const contentOf = (at: number, side: ListSide) => cellsOf!(rows[side][at]!, side);
  const numberOf = (at: number, side: ListSide) =>
    Number(textOf(rows[side][at]!, key[counted]![side === 'before' ? 0 : 1]));
  const runsIn = (side: ListSide) => Map.groupBy(rows[side].keys(), (at) => runOf!(rows[side][at]!, side));
  const counts = (run: number[], side: ListSide) =>
    run.slice(1).every((at, nth) => [0, 1].includes(numberOf(at, side) - numberOf(run[nth]!, side)));
  const similarity = similarityIn(columns);

  const earlierRuns = runsIn('before');
  return [...runsIn('after')].flatMap(([name, later]) => {
    const earlier = earlierRuns.get(name);
    if (!earlier || !counts(earlier, 'before') || !counts(later, 'after')) return [];
    const keepsLength =
      numberOf(earlier.at(-1)!, 'before') === numberOf(later.at(-1)!, 'after') && !hasChildren;
    const inPlace = new Pairing(earlier, later).by(
      (at, side) => `${numberOf(at, side)} ${contentOf(at, side)}`,
    );
    const pairing = new Pairing(earlier, later);
    alignRun(pairing, contentOf);
    if (pairing.pairs.length <= inPlace.pairs.length) return [];
    const unsure = pairing.unpaired('before').map((nth) => earlier[nth]!);
    const candidates = pairing.unpaired('after').map((nth) => later[nth]!);
    pairing
      .byNeighbours((from, to) => similarity(before[from]!, after[to]!) >= MIN_SIMILARITY)
      .byNeighbours(() => true);
    return { pairing, unsure, candidates, keepsLength };
  });
}
