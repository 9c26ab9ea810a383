// Where a game numbers its records, a designer may put a new one in an old one's slot. The key then says nothing.
import { isNumeric, textOf, type Row } from '../tables/table';
import { LEAST_LIKENESS, rowComparer, type Shared } from './match-rows';
import type { Pairing } from './pairing';
import { columnTrait, Evidence, type Link } from './row-evidence';

/** A key such as `17` or `ITEM_017` numbers a slot. One such as `goblin` names the record itself. */
const NUMBERED = /\d$/;

/** The pairs in which the later row has lost the earlier one's name, and most of what else set it apart. */
export function reusedSlots({ before, after, origins }: Pairing<Row>, shared: Shared): Link[] {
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
  const traits = others.map((pair) => columnTrait(before, after, pair));
  const evidence = Evidence.learnt(traits, links, links);
  return reworded.filter(({ from, to }) => {
    const { changed, share, losesOwnText, sharesOwnText } = evidence.resemblance(from, to);
    return losesOwnText && !sharesOwnText && changed > 1 && share < LEAST_LIKENESS;
  });
}
