// Tells how a block is laid out: a record a row, a record a column, names beside values, or a calculator's form.
import type { Area } from '../../../core/excel/cells';
import { isIdName } from '../../../core/sources/infer-key';
import { isFieldWord, isValueWord } from './field-words';
import {
  areDistinct,
  heightOf,
  isCommentLine,
  isFigure,
  isWord,
  widthOf,
  type Seen,
  type Survey,
} from './survey';
import { sumsUp } from './totals';

/** A table on its side has a row for each field, so it is never long. */
const MOST_FIELDS = 200;

const shareOf = <T>(items: T[], test: (item: T) => boolean) =>
  items.filter(test).length / Math.max(1, items.length);

/** Whether labels and the cells that formulas work with take turns down the block's columns. */
export function isForm(survey: Survey, block: Area): boolean {
  const lines = survey.lines(block);
  const cells = lines.flatMap(({ row, cells }) => cells.map((cell) => ({ ...cell, row })));
  type Placed = (typeof cells)[number];
  const isLive = ({ row, column }: Placed) => survey.isLive(row, column);
  const isLabel = (cell: Placed) => isWord(cell) && !isLive(cell);
  const turns = [...Map.groupBy(cells, ({ column }) => column).values()]
    .map(
      (column) =>
        column.filter(
          (cell, at) => at > 0 && cell.kind !== 'neither' && !isLabel(cell) && isLabel(column[at - 1]!),
        ).length,
    )
    .filter((count) => count > 0);
  const mean = turns.reduce((sum, count) => sum + count, 0) / Math.max(1, turns.length);
  // A table on its side has its labels to the left of every row.
  const isLabelled =
    widthOf(block) > 1 &&
    lines.every(({ row, cells: [first] }) => first!.column === block.left && isLabel({ ...first!, row }));
  return mean >= 2 && mean * 6 >= lines.length && !isLabelled && cells.some(isLive);
}

/** Whether the first of some names and values is a heading over the others. */
export function isHeading(
  first: readonly string[],
  names: readonly string[],
  isValue: (text: string) => boolean,
) {
  const [name = '', value = ''] = first;
  if (value === '' || isValue(value)) return false;
  if (isValueWord(value) || isFieldWord(value) || isFieldWord(name) || isIdName(name)) return true;
  // The two words of a heading are written alike. `title` beside `Dungeon` is written like the settings below it.
  const isCode = (text: string) => /^[a-z]\w*$/.test(text);
  return !(
    isCode(name) &&
    /^\p{Lu}\p{Ll}/u.test(value) &&
    names.every(isCode) &&
    names.some((text) => /[A-Z_]/.test(text))
  );
}

/** Whether the block is names beside values, perhaps with a unit or a remark after each. It starts below any title. */
export function isPairs(survey: Survey, block: Area): boolean {
  const lines = survey
    .lines(block)
    .map(({ cells }) => cells)
    .filter((cells) => !isCommentLine(cells));
  const inColumn = (at: number) =>
    lines.flatMap((cells) => cells.filter(({ column }) => column === block.left + at));
  const [names, values, remarks] = [inColumn(0), inColumn(1), inColumn(2)];
  if (lines.length < 2 || widthOf(block) > 3 || names.length < lines.length) return false;
  if (!names.every(isWord) || !areDistinct(names) || shareOf(values, isFigure) < 0.5) return false;
  const areRemarks =
    remarks.length < lines.length || shareOf(remarks, ({ text }) => text.includes(' ')) > 0.5;
  if (remarks.some(isFigure) || !areRemarks) return false;
  const textsOf = (cells: Seen[]) => cells.map(({ text }) => text);
  return !isHeading(
    textsOf(lines[0]!),
    textsOf(names),
    (text) => text === values[0]!.text && isFigure(values[0]!),
  );
}

/** Whether the block has a record in each column. It starts with the row that would be its header. */
export function liesOnSide(survey: Survey, block: Area): boolean {
  if (widthOf(block) < 3 || heightOf(block) < 3 || heightOf(block) > MOST_FIELDS) return false;
  const [first, ...lines] = survey.lines(block, MOST_FIELDS);
  const beside = (cells: Seen[]) => cells.filter(({ column }) => column > block.left);
  const body = lines.filter(({ cells }) => beside(cells).length > 0);
  const [labels, header] = [body.map(({ cells }) => cells[0]!), beside(first!.cells)];
  const areLabels = labels.every((cell) => cell.column === block.left && isWord(cell)) && areDistinct(labels);
  if (body.length < 2 || !areLabels || [first!, ...body].some(({ cells }) => isCommentLine(cells)))
    return false;
  const namesField = ({ text }: Seen) => isFieldWord(text);
  const [down, across] = [shareOf(labels, namesField), shareOf(header, namesField)];
  if (across > 0.25 || header.length < 2) return false;

  const rows = body.map(({ cells }) => beside(cells).filter(({ kind }) => kind !== 'neither'));
  const isOfOneKind = (cells: Seen[]) => cells.every(isWord) || cells.every(isFigure);
  if (shareOf(rows, isOfOneKind) < 0.8 || !rows.some((cells) => cells.some(isFigure))) return false;
  // Numbers over the columns are the steps of a curve, unless the corner calls them ids.
  if (header.some(isFigure))
    return isIdName(first!.cells[0]!.text) && rows.some((cells) => cells.some(isWord)) && down >= 0.5;
  if (down >= 0.5 && labels.filter(namesField).length > 1) return true;

  const firstValues = rows.findIndex((cells) => cells.some(isFigure));
  const hasTextField = rows.slice(firstValues).some((cells) => cells.length > 1 && cells.every(isWord));
  const copies = (downward: number) =>
    body.flatMap(({ row, cells }) =>
      cells.filter(
        ({ column }) =>
          survey.isCopied(row, column, downward, 1 - downward) && !sumsUp(survey, { row, column }, 'rows'),
      ),
    ).length;
  const isCopiedAcross = copies(0) >= header.length - 1 && copies(1) === 0;
  return down > across && (hasTextField || isCopiedAcross);
}
