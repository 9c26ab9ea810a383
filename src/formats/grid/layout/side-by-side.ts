// Weighs whether two blocks in the same rows are two tables, or one with a spacer column. Their height tells nothing.
import { problem, type Problem } from '../../../core/base/problems';
import { areaName, areaOf, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { isDetailWord, isFieldWord, isKeyWord, isNameWord, isStepWord } from './field-words';
import { overlaps } from './region';
import { isBlank } from './row-kinds';
import { areDistinct, isFigure, isWord, widthOf, type Survey } from './survey';

/** How a block's first column tells its rows apart, if it has a header, such a column, and more beside it. */
export function keyOf(survey: Survey, block: Area): 'names' | 'count' | 'numbers' | undefined {
  const head = survey.firstWideLine(block);
  if (!head || widthOf(block) < 2) return undefined;
  const body = survey.lines({ ...block, top: head.row + 1 });
  const keys = body.map(({ cells }) => cells[0]!);
  // A row that is blank across the whole sheet is no gap in this block alone.
  const between = survey.sheet.records.slice(body[0]?.row, (body.at(-1)?.row ?? -1) + 1);
  const isDense = body.length > 0 && between.filter((cells) => !isBlank(cells)).length === body.length;
  if (!isDense || keys.some(({ column }) => column !== block.left) || !areDistinct(keys)) return undefined;
  if (!keys.some(isFigure)) return keys.some(({ text }) => text.split(' ').length > 4) ? undefined : 'names';
  const rises = keys.every(({ text }, at) => at === 0 || Number(text) > Number(keys[at - 1]!.text));
  if (!rises || keys.length < 2) return undefined;
  const [name, start] = [head.cells[0]!, Number(keys[0]!.text)];
  const counts = start <= 1 && keys.every(({ text }, at) => Number(text) === start + at);
  // A few values of a field such as `atk` may be 1, 2 and 3 by chance.
  const isCounter = isWord(name) && (isStepWord(name.text) || (keys.length > 2 && !isFieldWord(name.text)));
  return counts && isCounter ? 'count' : 'numbers';
}

/** Whether most rows of a block have a formula that reads the other block's cells in the same row. */
function readsAcross(survey: Survey, block: Area, other: Area): boolean {
  const lines = survey.lines(block);
  const reading = lines.filter(({ row, cells }) =>
    cells
      .flatMap(({ column }) => scanFormula(survey.formulaAt(row, column) ?? '').references)
      .some(({ sheet, corners }) => {
        const read = areaOf(corners);
        return sheet === undefined && read.top === row && read.bottom === row && overlaps(read, other);
      }),
  );
  return reading.length * 2 > lines.length;
}

/** Whether most names on the right are made from a name in their own row, as `imp_icon` is from `Imp`. */
function echoesNames(survey: Survey, left: Area, right: Area): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  const lines = survey.lines(right);
  const echoing = lines.filter(({ row, cells }) => {
    const made = cells[0]!.text;
    return survey
      .line(left, row)
      .some(
        (cell) =>
          isWord(cell) &&
          cell.text.length > 1 &&
          cell.text !== made &&
          plain(made).includes(plain(cell.text)),
      );
  });
  return echoing.length * 2 > lines.length;
}

export const hasValues = (survey: Survey, block: Area): boolean =>
  [...survey.columnKinds(block)].some(([column, kind]) => column > block.left && kind === 'value');

/** Blocks that could each stand alone are parted when nothing ties them, since then no deletion takes two records. */
export function weighSides(survey: Survey, left: Area, right: Area): { areOne: boolean; isSure: boolean } {
  const [own, its] = [keyOf(survey, left), keyOf(survey, right)];
  const namesOf = (block: Area) =>
    survey.firstWideLine(block)?.cells.map(({ text }) => text.toLowerCase()) ?? [];
  const [ownNames, itsNames] = [namesOf(left), namesOf(right)];
  const header = survey.firstWideLine(right)?.cells[0]!.text ?? '';
  const isNumbered = its === 'count' || isKeyWord(header);
  // Numbers rise in any column of a curve, so they are a key only if their header says so.
  if (!its || (its === 'numbers' && !isNumbered)) return { areOne: true, isSure: true };
  if (ownNames[0] === itsNames[0] || (own && its === 'count' && isStepWord(header)))
    return { areOne: false, isSure: true };
  if (
    echoesNames(survey, left, right) ||
    readsAcross(survey, right, left) ||
    readsAcross(survey, left, right)
  )
    return { areOne: true, isSure: true };
  if (own && itsNames.some((name) => ownNames.includes(name))) return { areOne: false, isSure: true };
  const isField =
    isDetailWord(header) ||
    (isNameWord(header) && isKeyWord(survey.firstWideLine(left)?.cells[0]!.text ?? ''));
  // After an id and a name, a column of words is more often one more field.
  const isNamed = own === 'count' && !isNumbered && [...survey.columnKinds(left).values()].includes('word');
  const standAlone = isNumbered || (hasValues(survey, left) && hasValues(survey, right));
  return { areOne: !own || isField || isNamed || !standAlone, isSure: false };
}

/** A table's parts between its blank columns. */
function sidesOf(survey: Survey, table: Area): Area[] {
  const filled = new Set(survey.lines(table).flatMap(({ cells }) => cells.map(({ column }) => column)));
  const sides: Area[] = [];
  for (const column of [...filled].sort((a, b) => a - b))
    if (filled.has(column - 1)) sides.at(-1)!.right = column;
    else sides.push({ ...table, left: column, right: column });
  return sides;
}

/** Warns wherever a blank column was read one way and might mean the other. */
export function remarkOnSides(survey: Survey, tables: Area[]): Problem[] {
  const sides = tables.flatMap((table) => sidesOf(survey, table).map((side) => ({ table, side })));
  const byCorner = new Map(sides.map((each) => [`${each.side.top},${each.side.left}`, each]));
  return sides.flatMap(({ table, side }) => {
    const next = byCorner.get(`${side.top},${side.right + 2}`);
    if (next?.side.bottom !== side.bottom) return [];
    const isJoined = next.table === table;
    if (weighSides(survey, isJoined ? { ...table, right: side.right } : table, next.side).isSure) return [];
    const details = {
      left: areaName(isJoined ? side : table),
      right: areaName(isJoined ? next.side : next.table),
    };
    return problem(isJoined ? 'sidesJoined' : 'sidesParted', details);
  });
}
