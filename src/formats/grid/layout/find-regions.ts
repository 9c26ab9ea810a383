// Finds the tables of a sheet as a person would: by blank gaps, headers, kinds of values and formulas.
import type { Area } from '../../../core/excel/cells';
import type { RegionLayout } from '../../../core/sources/regions';
import { around, findBlocks, inReadingOrder, wholeSheet, type Block } from './blocks';
import { cutAcross } from './cut-across';
import { cutDown } from './cut-down';
import { detectHead } from './detect-layout';
import { joinAcross } from './join-across';
import { joinDown } from './join-down';
import { isForm, isPairs, liesOnSide } from './orientation';
import { cutOut, overlaps } from './region';
import { isTypeRow } from './row-kinds';
import { findStack } from './stacked-names';
import { heightOf, isFigure, isWord, widthOf, type Survey } from './survey';

const HEAD_SAMPLE = 300;
const MOST_STEPS = 20;
/** A sheet with more pieces than this is a map or a ragged list, and no set of tables. */
const MOST_BLOCKS = 500;
/** A column with no header is a margin if it has text in no more than one row of this many. */
const MARGIN_ROWS = 8;

export interface Found extends Block {
  layout: RegionLayout;
}

/** The first row of a block's head, or undefined if it has no header. */
function headTop(survey: Survey, block: Area): number | undefined {
  const sample = {
    ...block,
    bottom: Math.min(block.bottom, block.top + HEAD_SAMPLE),
    layout: 'rows' as const,
  };
  const records = cutOut(survey.sheet.records, sample);
  const head = detectHead(records);
  if (head.header < 0) return undefined;
  let top = findStack(records, head)?.top ?? head.header;
  const width = survey.line(block, block.top + head.header).length;
  const isHead = (row: number) => {
    const cells = survey.line(block, block.top + row);
    return isTypeRow(records[row]!) || (cells.length > 1 && cells.length * 2 > width && cells.every(isWord));
  };
  while (top > 0 && isHead(top - 1)) top--;
  return block.top + top;
}

/** The area without blank edges, and without remarks in a margin on its left. */
function withoutMargin(survey: Survey, area: Area): Area {
  const filled = findBlocks(survey.sheet, area).reduce(around);
  const remarks = survey.lines({ ...filled, right: filled.left });
  const isMargin =
    widthOf(filled) > 2 &&
    remarks[0]!.row > filled.top + 1 &&
    remarks.length * MARGIN_ROWS <= Math.min(heightOf(filled), HEAD_SAMPLE) &&
    remarks.every(({ cells }) => isWord(cells[0]!));
  return isMargin ? withoutMargin(survey, { ...filled, left: filled.left + 1 }) : filled;
}

/** A single column is a table if it is a heading over a run of like items. */
function isList(survey: Survey, block: Area): boolean {
  const [first, ...items] = survey.lines(block);
  const isRun = items.length > 2 && items.at(-1)!.row - first!.row === items.length;
  const cells = items.map((line) => line.cells[0]!);
  const areNames = cells.every((cell) => isWord(cell) && cell.text.split(' ').length < 5);
  return (
    isRun &&
    isWord(first!.cells[0]!) &&
    cells[0]!.text !== first!.cells[0]!.text &&
    (areNames || cells.every(isFigure))
  );
}

/** Whether a block has formulas, but none that is copied down, as the steps of one calculation have. */
function isCalculation(survey: Survey, block: Area): boolean {
  const formulas = survey
    .lines(block)
    .flatMap(({ row, cells }) => cells.map(({ column }) => ({ row, column })))
    .filter(({ row, column }) => survey.formulaAt(row, column) !== undefined);
  return (
    heightOf(block) <= MOST_STEPS &&
    formulas.length > 1 &&
    !formulas.some(({ row, column }) => survey.isCopied(row, column, 1, 0))
  );
}

/** The table in a block, and any others in the rows above its header. */
function tablesIn(survey: Survey, block: Block): Found[] {
  if (block.excelName !== undefined) return [{ ...block, layout: 'rows' }];
  if (widthOf(block) === 1) return isList(survey, block) ? [{ ...block, layout: 'rows' }] : [];
  const wide = survey.firstWideLine(block);
  if (!wide && heightOf(block) < 6) return [];
  const body = withoutMargin(survey, { ...block, top: wide?.row ?? block.top });
  if (heightOf(body) < 2) return [];
  if (isPairs(survey, body)) return [{ ...body, layout: 'pairs' }];
  if (liesOnSide(survey, body)) return [{ ...body, layout: 'columns' }];
  const top = headTop(survey, block);
  if (top === undefined)
    return heightOf(body) > 2 && !isCalculation(survey, body) ? [{ ...body, layout: 'rows' }] : [];
  if (top === block.bottom) return [];
  const above = { ...block, bottom: top - 1 };
  const constants = findBlocks(survey.sheet, above).flatMap((piece) => tablesIn(survey, piece));
  const table = withoutMargin(survey, { ...block, top });
  return [
    ...constants.filter(({ layout }) => layout === 'pairs'),
    { ...table, layout: liesOnSide(survey, table) ? 'columns' : 'rows' },
  ];
}

/** The tables outside the areas that are `taken`, in reading order. */
export function findRegions(
  survey: Survey,
  taken: readonly Area[] = [],
  within = wholeSheet(survey.sheet),
): Found[] {
  const { sheet } = survey;
  const declared = (sheet.tables ?? [])
    .map(({ name, area }): Block => ({ ...area, excelName: name }))
    .filter((table) => overlaps(within, table))
    .filter((table) => !taken.some((area) => overlaps(area, table)) && survey.lines(table, 1).length > 0);
  const cutBy = (cut: typeof cutDown) => (block: Area) => {
    const pieces = cut(survey, block);
    return pieces.length > 1 ? pieces.flatMap((piece) => findBlocks(sheet, piece)) : pieces;
  };
  const blocks = findBlocks(sheet, within, [...taken, ...declared])
    .flatMap(cutBy(cutAcross))
    .flatMap(cutBy(cutDown));
  const stacks = joinDown(survey, [...declared, ...blocks]);
  if (stacks.length > MOST_BLOCKS) return [];
  const tables = stacks.filter((block) => block.excelName !== undefined || !isForm(survey, block));
  return joinAcross(survey, tables)
    .flatMap((block) => tablesIn(survey, block))
    .filter((table) => !taken.some((area) => overlaps(area, table)))
    .sort(inReadingOrder);
}
