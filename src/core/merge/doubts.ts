// If it is unclear what a row has become on one side, the user is asked where the other side's change to it belongs.
import type { RowMatch } from '../row-matching/row-tracer';
import type { Row } from '../tables/table';
import type { Conflict, EditedSide, ConflictResolver, Side, Triple } from './conflicts';

export interface RowReader {
  /** Whether this side has edited the row. The row must exist on that side. */
  isEdited(side: EditedSide, rows: Triple<Row>): boolean;
  /** All that a side's row holds but for its workbook's results, as one text. */
  contentOf(side: Side, row: Row): string;
  describe(rows: Triple<Row>): Pick<Conflict, 'subject' | 'name' | 'headings' | Side>;
}

/**
 * Asks about each row in doubt that the other side has changed, and corrects the pairings. An answer that names a
 * row puts the change on that row and ends the doubt. Any other answer leaves the candidates alone. For those
 * answers, the result maps the base row to whether the edited row is kept as a separate row.
 */
export function resolveDoubts(
  matches: Record<EditedSide, RowMatch>,
  reader: RowReader,
  resolver: ConflictResolver,
): Map<Row, boolean> {
  const unplaced = new Map<Row, boolean>();
  for (const [unsure, editor] of [
    ['theirs', 'mine'],
    ['mine', 'theirs'],
  ] as const) {
    const { pairing, doubts } = matches[unsure];
    if (doubts.size === 0) continue;
    const { before: base, after: rows, origins, destinations } = pairing;
    const [edits, editedAt] = [matches[editor].pairing.after, matches[editor].pairing.destinations];
    const editedOf = (from: number): Row | undefined => edits[editedAt[from]!];
    const isInterchangeable = findInterchangeable(matches[unsure], (from) => [
      reader.contentOf('base', base[from]!),
      editedOf(from) && reader.contentOf(editor, editedOf(from)!),
    ]);
    const isOpen = (to: number) => origins[to]! < 0 || doubts.has(origins[to]!);

    for (const [from, candidates] of doubts) {
      const known = { base: base[from]!, [editor]: editedOf(from) };
      const isChanged = !known[editor] || reader.isEdited(editor, known);
      if (!isChanged || unplaced.has(known.base) || isInterchangeable(from)) continue;
      const offered = candidates.filter(isOpen).map((to) => ({
        row: to + 1,
        texts: reader.describe({ [unsure]: rows[to] })[unsure]!,
      }));
      const sides = { ...reader.describe(known), [unsure]: offered[0]?.texts };
      const answer = resolver.ask({ kind: 'unsureRow', ...sides, unsure, candidates: offered });
      const guess = destinations[from]!;
      if (guess >= 0) pairing.unpair(guess);
      if (typeof answer !== 'object' || !('row' in answer)) {
        unplaced.set(known.base, answer === editor && known[editor] !== undefined);
        continue;
      }
      const [to, rival] = [answer.row - 1, origins[answer.row - 1]!];
      pairing.unpair(to);
      pairing.pair(from, to);
      doubts.delete(from);
      if (rival < 0) continue;
      destinations[rival] = guess;
      if (guess >= 0) pairing.pair(rival, guess);
    }
  }
  return unplaced;
}

/** If identical rows were all changed in the same way and all still exist, it does not matter which is which. */
function findInterchangeable(
  { pairing, doubts }: RowMatch,
  statesOf: (from: number) => [before: string, after: string | undefined],
): (from: number) => boolean {
  const { origins, destinations } = pairing;
  const found = new Set<number>();
  for (const group of Map.groupBy(doubts.keys(), (from) => statesOf(from)[0]).values()) {
    const members = new Set(group);
    const isClosed = group.every(
      (from) => destinations[from]! >= 0 && doubts.get(from)!.every((to) => members.has(origins[to]!)),
    );
    if (group.length > 1 && isClosed && new Set(group.map((from) => statesOf(from)[1])).size === 1)
      for (const from of group) found.add(from);
  }
  return (from) => found.has(from);
}
