// Inserting or deleting a numbered row, such as a wave, passes each later number on to another row. The keys then say
// nothing of which row is which, but within one project the ids still do.
import type { Row } from '../tables/table';
import { MIN_SIMILARITY, rowComparer, similarityIn, type SharedColumns } from './compare';
import { findMoved, type Pairing } from './pairing';

type Link = [from: number, to: number];

const withoutNumbers = (key: string) => key.replace(/\d+/g, '0');

/** Pairs the unpaired rows that kept their id while their number passed to or from another row, and returns them. */
export function pairRenumbered(pairing: Pairing<Row>, shared: SharedColumns): Link[] {
  if (pairing.isDone || shared.key.length === 0) return [];
  const { before, after } = pairing;
  const { keyOf, others } = rowComparer(shared);
  const [earlier, later] = [pairing.unpaired('before'), pairing.unpaired('after')];
  const byId = new Map(earlier.map((from) => [before[from]!.id, from]));
  const rekeyed = later.flatMap((to) => {
    const from = byId.get(after[to]!.id);
    if (from === undefined) return [];
    const [old, now] = [keyOf(before[from]!, 'before'), keyOf(after[to]!, 'after')];
    return old && now && old !== now && withoutNumbers(old) === withoutNumbers(now)
      ? { from, to, old, now }
      : [];
  });
  if (rekeyed.length === 0) return [];

  const oldKeys = new Map(earlier.map((from) => [keyOf(before[from]!, 'before'), from]));
  const keys = new Map(later.map((to) => [keyOf(after[to]!, 'after'), to]));
  const passed = rekeyed.filter(({ old, now }) => keys.has(old) || oldKeys.has(now));
  const similarity = similarityIn(others);
  const alike = (from: number, to: number) => similarity(before[from]!, after[to]!);
  // Two copies of a project give out the same ids for different rows, so the cells must not speak for the keys.
  const lead = passed.reduce((sum, { from, to, old, now }) => {
    const rival = keys.has(old) ? alike(from, keys.get(old)!) : alike(oldKeys.get(now)!, to);
    return sum + alike(from, to) - rival;
  }, 0);
  if (lead < -1e-9) return [];
  // A deleted row's id may have gone to a new row, which then stands elsewhere and looks different.
  const moved = findMoved(Int32Array.from(passed, ({ from }) => from));
  const links = passed
    .filter(({ from, to }, nth) => !moved.has(nth) || alike(from, to) >= MIN_SIMILARITY)
    .map(({ from, to }): Link => [from, to]);
  for (const [from, to] of links) pairing.pair(from, to);
  return links;
}
