import { problem } from '../base/problems';
import { sameValue } from '../diff/match';
import { columnSpeller } from '../tables/column-style';
import { withTag, type Column, type Tag } from '../tables/table';
import { parseCell } from '../tables/values';
import { mapSides, type ConflictResolver, type Side } from './conflicts';
import { mergeNested } from './nested';

export interface ExcelFormula {
  text: string;
  /** Whether this side wrote it. If not, it is the base's, however its references have shifted. */
  isWritten: boolean;
}

/** One side's cell. A derived one holds what a formula gave, Steelyard's or Excel's, and so is nobody's edit. */
export interface Held {
  text: string;
  isDerived: boolean;
  formula?: ExcelFormula;
  /** Whether it only stands in for a cell that this side lacks. */
  isAbsent?: boolean;
  column: Column;
  tag?: Tag;
}

const NO_COLUMN: Column = { id: 0, name: '', description: '', type: 'text' };
/** What the base has where it lacks the row or the column. */
export const BLANK: Held = { text: '', isDerived: false, column: NO_COLUMN };

const isRewritten = ({ formula }: Held) => formula?.isWritten ?? false;
const writtenText = (cell: Held) => (isRewritten(cell) ? cell.formula!.text : undefined);
const isSame = (a: Held, b: Held) =>
  a.isDerived === b.isDerived && (a.isDerived ? writtenText(a) === writtenText(b) : a.text === b.text);
const meansSame = (a: Held, b: Held) => sameValue(a.text, b.text, [a.column, b.column]);
const remarksOf = ({ tag }: Held) => ({ note: tag?.note, mark: tag?.mark });

/** Whether dropping `now` would lose something. */
export const isEdit = (old: Held, now: Held): boolean =>
  (!now.isDerived && !meansSame(old, now)) ||
  (isRewritten(now) && old.column !== NO_COLUMN) ||
  (['note', 'mark'] as const).some((part) => now.tag?.[part] && now.tag[part] !== old.tag?.[part]);

export const disagree = (a: Held, b: Held): boolean => !a.isDerived && !b.isDerived && !meansSame(a, b);

/** A change of spelling alone, as when Excel saves a file again, gives way to a change of value. */
function chooseText(
  cells: Record<Side, Held>,
  column: Column,
  name: () => string,
  referee: ConflictResolver,
): Held {
  const { base, mine, theirs } = cells;
  if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (mine.isDerived && theirs.isDerived) return mine;
  const isRespelt = (cell: Held) => meansSame(base, cell) && !isRewritten(cell);
  // A formula is more than what it gives today, so typing that very value is still another edit.
  const isAgreed = meansSame(mine, theirs) && !isRewritten(mine) && !isRewritten(theirs);
  if (isAgreed || isRespelt(theirs)) return mine;
  if (isRespelt(mine)) return theirs;
  const texts = { base: base.text, mine: mine.text, theirs: theirs.text };
  const nested = column.type === 'nested' && !mine.isDerived && !theirs.isDerived && mergeNested(texts);
  if (nested) return { ...mine, text: nested };
  const formulas = Object.entries(cells).flatMap(([side, { formula }]) =>
    formula ? [[side, formula.text]] : [],
  );
  const spell = columnSpeller(column, Object.values(texts));
  // What a side holds can be chosen anyway, so it may be typed too.
  const checkText = (text: string) =>
    parseCell(spell(text), column).state === 'invalid' && text !== mine.text && text !== theirs.text
      ? problem('answerWrongType', { text, type: column.type })
      : undefined;
  const answer = referee.ask(
    {
      kind: 'bothChanged',
      subject: 'cell',
      name: name(),
      ...mapSides(cells, ({ text }) => [text]),
      ...(formulas.length > 0 && { formulas: Object.fromEntries(formulas) }),
    },
    checkText,
  );
  if (typeof answer === 'object' && 'text' in answer)
    return { ...mine, text: spell(answer.text), isDerived: false };
  return answer === 'theirs' ? theirs : mine;
}

/** `file` is the side whose source file the merged table will be written into. */
export function mergeCell(
  cells: Record<Side, Held>,
  { column, file, name }: { column: Column; file: Side; name(): string },
  referee: ConflictResolver,
): { text: string; tag: Tag | null } {
  const chosen = chooseText(cells, column, name, referee);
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
