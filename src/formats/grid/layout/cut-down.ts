// Parts tables that are stacked with no blank row between them.
import type { Area } from '../../../core/excel/cells';
import { isFieldWord } from './field-words';
import { hasOwnHeader, repeatsNames, type Kinds } from './join-down';
import { isForm } from './orientation';
import { textAt } from './sheet-text';
import { areDistinct, heightOf, isFigure, isWord, type Survey } from './survey';

/** `above` is a table so far, and `rest` the next few rows of its block. */
type Test = (survey: Survey, above: Area, rest: Area, kinds: Kinds) => boolean;

const startsWithTitle: Test = (survey, above, rest, kinds) => {
  if (textAt(survey.sheet, rest.top, rest.left + 1) || survey.line(rest, rest.top).length !== 1) return false;
  const next = survey.line(rest, rest.top + 1);
  const isNames = next.length > 1 && next.every(isWord) && survey.line(rest, rest.top + 2).some(isFigure);
  return isNames && hasOwnHeader(survey, rest, above, () => kinds);
};

const startsWithHeader: Test = (survey, above, rest, kinds) => {
  const { sheet } = survey;
  const numbers = [...kinds].flatMap(([column, kind]) => (kind === 'value' ? column : []));
  if (!textAt(sheet, rest.top, numbers.at(-1)!) && !textAt(sheet, rest.top, numbers[0]!)) return false;
  const cells = survey.line(rest, rest.top);
  const labels = cells.filter(({ column }) => kinds.get(column) === 'value');
  if (!cells.every(isWord) || !areDistinct(labels) || sheet.markOf?.(rest.top) === 'row') return false;
  const [head, next] = [survey.firstWideLine(above), survey.line(rest, rest.top + 1)];
  if (!head || !next.some(isFigure)) return false;
  const names = survey.lines({ ...above, top: head.row + 1 }).map((line) => line.cells[0]!);
  if (repeatsNames(head.cells, cells))
    // A long table may have its very header again, over records that are new.
    return (
      head.cells[0]!.text !== cells[0]!.text ||
      (areDistinct(names) && isWord(next[0]!) && names[0]?.text === next[0]!.text)
    );
  // Words among numbers may be a game's own, or a field of text in a table that lies on its side.
  const isOnSide = names.filter(({ text }) => isFieldWord(text)).length * 2 > names.length;
  const fields = labels.filter(({ text }) => isFieldWord(text) && !/[\d*+=]/.test(text));
  return sheet.name !== '' && !isOnSide && fields.length > 1 && fields.length * 2 >= labels.length;
};

/** Labels over the cells that formulas work with, under a table whose records all have names. */
const startsWithLabels: Test = (survey, above, rest) => {
  const isNamed = (row: number) => textAt(survey.sheet, row, rest.left) !== '';
  if (!survey.sheet.inputs || isNamed(rest.top) || !isNamed(above.bottom)) return false;
  const lines = survey.lines(rest);
  const [labels = [], values = []] = lines.map(({ cells }) => cells);
  return (
    !lines.some(({ row }) => isNamed(row)) &&
    survey.lines({ ...above, top: above.top + 1 }).every(({ row }) => isNamed(row)) &&
    labels.length === values.length &&
    labels.every(
      (label) =>
        isWord(label) &&
        survey.columnKinds(above).get(label.column) === 'value' &&
        survey.isLive(rest.top + 1, label.column),
    )
  );
};

/** What the columns hold in a block's first rows, and the last column of numbers. The next header may be among them. */
function firstKinds(survey: Survey, block: Area): { kinds: Kinds; watched: number } | undefined {
  for (const rows of [4, 2, 1]) {
    const kinds = survey.columnKinds({ ...block, bottom: Math.min(block.bottom, block.top + rows) });
    const watched = [...kinds].findLast(([, kind]) => kind === 'value')?.[0];
    if (watched !== undefined) return { kinds, watched };
  }
  return undefined;
}

/** Cuts a block wherever something else starts right under a table's rows. */
export function cutDown(survey: Survey, block: Area): Area[] {
  let table: ReturnType<typeof firstKinds> = heightOf(block) < 5 ? undefined : firstKinds(survey, block);
  // In a calculator's form, labels and values take turns all the way down.
  const tests =
    table && isForm(survey, block)
      ? [startsWithTitle]
      : [startsWithTitle, startsWithHeader, startsWithLabels];
  const pieces = [block];
  let hasRows = false;
  for (let row = block.top; table && row < block.bottom; row++) {
    const { kinds, watched } = table;
    if (/^[\d-]/.test(survey.sheet.records[row]?.[watched] ?? '')) hasRows = true;
    else if (hasRows) {
      const above = { ...pieces.at(-1)!, bottom: row - 1 };
      const rest = { ...block, top: row, bottom: Math.min(block.bottom, row + 6) };
      if (!tests.some((test) => test(survey, above, rest, kinds))) continue;
      pieces.splice(-1, 1, above, { ...block, top: row });
      [table, hasRows] = [firstKinds(survey, rest) ?? table, false];
    }
  }
  return pieces;
}
