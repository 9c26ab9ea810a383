// Where it is not sure what a row has become on one side, a change that the other side made to it has no sure place.
import type { Trace } from '../diff/trace-rows';
import type { Row } from '../tables/table';
import type { Conflict, Editor, ConflictResolver, Side, Triple } from './conflicts';

export interface RowReader {
  /** Whether this side has edited the row, which it has. */
  isEdited(side: Editor, rows: Triple<Row>): boolean;
  /** All that a side's row holds, as one text. */
  contentOf(side: Side, row: Row): string;
  describe(rows: Triple<Row>): Pick<Conflict, 'subject' | 'name' | 'headings' | Side>;
}

/**
 * Asks about each row in doubt that carries a change, and mends the pairings by the answers. Only an answer that names
 * a row puts the change on one. Any other leaves all the candidates as they are, and is returned: for that row of the
 * base, whether the edited row stays, as a row of its own. A row that was named is no longer among the doubts.
 */
export function settleDoubts(
  traces: Record<Editor, Trace>,
  reader: RowReader,
  referee: ConflictResolver,
): Map<Row, boolean> {
  const unplaced = new Map<Row, boolean>();
  for (const [unsure, editor] of [
    ['theirs', 'mine'],
    ['mine', 'theirs'],
  ] as const) {
    const { pairing, doubts } = traces[unsure];
    if (doubts.size === 0) continue;
    const { before: base, after: rows, origins, destinations } = pairing;
    const [edits, editedAt] = [traces[editor].pairing.after, traces[editor].pairing.destinations];
    const editedOf = (from: number): Row | undefined => edits[editedAt[from]!];
    const isInterchangeable = interchangeables(traces[unsure], (from) => [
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
      const answer = referee.ask({ kind: 'unsureRow', ...sides, unsure, candidates: offered });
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

/** Where rows that were alike have all been changed alike, and all are still there, it is no matter which is which. */
function interchangeables(
  { pairing, doubts }: Trace,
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
