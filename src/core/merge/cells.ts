import { sameValue } from '../diff/match';
import { withTag, type Column, type Tag } from '../tables/table';
import { mapSides, type Referee, type Side } from './conflicts';

/** One side's cell. A derived one holds what a formula gave, Steelyard's or Excel's, and so is nobody's edit. */
export interface Held {
  text: string;
  isDerived: boolean;
  /** Excel's, less its references, which change whenever rows are inserted. */
  formula?: string;
  /** Whether it only stands in for a cell that this side lacks. */
  isAbsent?: boolean;
  column: Column;
  tag?: Tag;
}

const isRewritten = (old: Held, now: Held) =>
  old.formula !== undefined && now.formula !== undefined && old.formula !== now.formula;
const isSame = (a: Held, b: Held) =>
  a.isDerived === b.isDerived && (a.isDerived ? !isRewritten(a, b) : a.text === b.text);
const meansSame = (a: Held, b: Held) => sameValue(a.text, b.text, [a.column, b.column]);
const remarksOf = ({ tag }: Held) => ({ note: tag?.note, mark: tag?.mark });

/** Whether dropping `now` would lose something. */
export const isEdit = (old: Held, now: Held): boolean =>
  (!now.isDerived && !meansSame(old, now)) ||
  isRewritten(old, now) ||
  (['note', 'mark'] as const).some((part) => now.tag?.[part] && now.tag[part] !== old.tag?.[part]);

export const disagree = (a: Held, b: Held): boolean => !a.isDerived && !b.isDerived && !meansSame(a, b);

/** A change of spelling alone, as when Excel saves a file again, gives way to a change of value. */
function chooseText(cells: Record<Side, Held>, name: () => string, referee: Referee): Held {
  const { base, mine, theirs } = cells;
  if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (mine.isDerived && theirs.isDerived) return mine;
  const isRespelt = (cell: Held) => meansSame(base, cell) && !isRewritten(base, cell);
  if (meansSame(mine, theirs) || isRespelt(theirs)) return mine;
  if (isRespelt(mine)) return theirs;
  const answer = referee.ask({
    kind: 'bothChanged',
    subject: 'cell',
    name: name(),
    ...mapSides(cells, ({ text }) => [text]),
  });
  if (typeof answer === 'object') return { ...mine, text: answer.text, isDerived: false };
  return answer === 'theirs' ? theirs : mine;
}

/** `file` is the side whose source file the merged table will be written into. */
export function mergeCell(
  cells: Record<Side, Held>,
  { column, file, name }: { column: Column; file: Side; name(): string },
  referee: Referee,
): { text: string; tag: Tag | null } {
  const chosen = chooseText(cells, name, referee);
  const hasFormula = column.formula !== undefined;
  // Steelyard's results are worked out again from mine. Excel's must be the file's, or they would count as typed over.
  const result = hasFormula
    ? cells.mine.isDerived && !cells.mine.isAbsent
      ? cells.mine.text
      : ''
    : (cells[file].isDerived ? cells[file] : chosen).text;
  const text = chosen.isDerived ? result : chosen.text;
  if (!hasFormula && !cells.mine.tag && !cells.theirs.tag) return { text, tag: null };
  const remarks = referee.parts({ subject: 'cell', name: name() }, mapSides(cells, remarksOf));
  return { text, tag: withTag(remarks, { override: hasFormula && !chosen.isDerived && text.trim() !== '' }) };
}
