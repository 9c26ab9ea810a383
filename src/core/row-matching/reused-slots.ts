// Where a game numbers its records, a designer may put a new record under an old one's number. An equal key then
// does not mean the same record.
import { isNumeric, textOf, type Row } from '../tables/table';
import { MIN_SIMILARITY, rowComparer, type SharedColumns } from './compare';
import type { Pairing } from './pairing';
import { columnFeature, Evidence, type Link } from './evidence';

/** A key such as `17` or `ITEM_017` numbers a slot. One such as `goblin` names the record itself. */
const NUMBERED = /\d$/;

/** The pairs in which the later row has lost the earlier row's name, and most of its other distinctive values. */
export function findReusedSlots({ before, after, origins }: Pairing<Row>, shared: SharedColumns): Link[] {
  const { others } = rowComparer(shared);
  const worded = others.filter((pair) => !pair.some(isNumeric));
  const links = [...origins].flatMap((from, to) => (from >= 0 ? { from, to, chance: 1 } : []));
  const isSlot = (row: Row) =>
    shared.key.length === 0 || shared.key.some(([column]) => NUMBERED.test(textOf(row, column)));
  const reworded = links.filter(
    ({ from, to }) =>
      worded.some(([old, now]) => textOf(before[from]!, old) !== textOf(after[to]!, now)) &&
      isSlot(before[from]!),
  );
  if (reworded.length === 0) return [];
  const features = others.map((pair) => columnFeature(before, after, pair));
  const evidence = Evidence.fromLinks(features, links, links);
  return reworded.filter(({ from, to }) => {
    const { changed, share, losesUniqueText, sharesUniqueText } = evidence.resemblance(from, to);
    return losesUniqueText && !sharesUniqueText && changed > 1 && share < MIN_SIMILARITY;
  });
}
