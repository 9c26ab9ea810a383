import { problem } from '../base/problems';
import { sameValue } from '../row-matching/compare';
import { columnSpeller } from '../tables/column-style';
import { withTag, type Column, type Tag } from '../tables/table';
import { parseCell } from '../tables/values';
import { mapSides, type ConflictResolver, type Side } from './conflicts';
import { mergeNested } from './nested';

export interface ExcelFormula {
  text: string;
  /** Whether this side wrote the formula. If not, it is the base's formula, perhaps with shifted references. */
  isWritten: boolean;
}

/** One side's cell. A derived cell holds the result of a formula, Steelyard's or Excel's, and so is nobody's edit. */
export interface SideCell {
  text: string;
  /** An inherited value is nobody's edit either, so `text` is empty and the value is kept here. */
  inheritedText?: string;
  isDerived: boolean;
  formula?: ExcelFormula;
  /** Whether this side lacks the cell, so that the base's cell stands in for it. */
  isAbsent?: boolean;
  column: Column;
  tag?: Tag;
}

const NO_COLUMN: Column = { id: 0, name: '', description: '', type: 'text' };
/** The base's cell where the base lacks the row or the column. */
export const BLANK: SideCell = { text: '', isDerived: false, column: NO_COLUMN };

const isRewritten = ({ formula }: SideCell) => formula?.isWritten ?? false;
const writtenText = (cell: SideCell) => (isRewritten(cell) ? cell.formula!.text : undefined);
const isSame = (a: SideCell, b: SideCell) =>
  a.isDerived === b.isDerived && (a.isDerived ? writtenText(a) === writtenText(b) : a.text === b.text);
const meansSame = (a: SideCell, b: SideCell) => sameValue(a.text, b.text, [a.column, b.column]);
const remarksOf = ({ tag }: SideCell) => ({ note: tag?.note, mark: tag?.mark });

/** Whether `now` holds an edit that would be lost if it were dropped. */
export const isEdit = (old: SideCell, now: SideCell): boolean =>
  (!now.isDerived && !meansSame(old, now)) ||
  (isRewritten(now) && old.column !== NO_COLUMN) ||
  (['note', 'mark'] as const).some((part) => now.tag?.[part] && now.tag[part] !== old.tag?.[part]);

export const disagree = (a: SideCell, b: SideCell): boolean =>
  !a.isDerived && !b.isDerived && !meansSame(a, b);

/** Chooses a side's text, or asks. A mere change of spelling, as when Excel saves, gives way to a change of value. */
function chooseText(
  cells: Record<Side, SideCell>,
  column: Column,
  name: () => string,
  resolver: ConflictResolver,
): SideCell {
  const { base, mine, theirs } = cells;
  if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (mine.isDerived && theirs.isDerived) return mine;
  const isRespelt = (cell: SideCell) => meansSame(base, cell) && !isRewritten(cell);
  // A new formula and a typed value are different edits, even if the formula gives that value today.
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
  // A typed answer must fit the column's type, unless it is the text that one of the sides already holds.
  const checkText = (text: string) =>
    parseCell(spell(text), column).state === 'invalid' && text !== mine.text && text !== theirs.text
      ? problem('answerWrongType', { text, type: column.type })
      : undefined;
  const answer = resolver.ask(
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
  cells: Record<Side, SideCell>,
  { column, file, name }: { column: Column; file: Side; name(): string },
  resolver: ConflictResolver,
): { text: string; tag: Tag | null } {
  const chosen = chooseText(cells, column, name, resolver);
  const hasFormula = column.formula !== undefined;
  // Steelyard's results are recalculated from mine. Excel's results must match the file, or they would look edited.
  const result = hasFormula
    ? cells.mine.isDerived && !cells.mine.isAbsent
      ? cells.mine.text
      : ''
    : (cells[file].isDerived ? cells[file] : chosen).text;
  const text = chosen.isDerived ? result : chosen.text;
  // A workbook's formula is only in its file, or is copied there from a neighbour if the row is new.
  const calculated =
    !hasFormula && chosen.isDerived && Boolean(cells[file].isAbsent ? chosen.formula : cells[file].formula);
  if (!hasFormula && !calculated && !cells.mine.tag && !cells.theirs.tag) return { text, tag: null };
  const hasRemarks = Object.values(cells).some(({ tag }) => tag?.note ?? tag?.mark);
  const remarks = hasRemarks
    ? resolver.parts({ subject: 'cell', name: name() }, mapSides(cells, remarksOf))
    : {};
  const heir = [cells[file], chosen, cells.mine, cells.theirs].find(
    (cell) => !cell.isAbsent && cell.text === '',
  );
  if (text === '' && !hasFormula && heir?.inheritedText !== undefined)
    return { text: heir.inheritedText, tag: withTag(remarks, { inherited: heir.tag!.inherited }) };
  const hidesFormula = hasFormula
    ? text.trim() !== ''
    : Boolean(cells[file].formula ?? cells[file].tag?.override);
  return { text, tag: withTag(remarks, { calculated, override: hidesFormula && !chosen.isDerived }) };
}
