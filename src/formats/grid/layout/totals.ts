// Recognises a row of totals or averages, by its formulas or by its numbers.
import { areaOf, scanFormula } from '../../../core/excel/addresses';
import type { RegionLayout } from '../../../core/sources/regions';
import { plainNumber } from '../../../core/tables/numbers';
import type { Place } from './region';
import type { Cells } from './row-kinds';
import type { Survey } from './survey';

const SUMMARY_FUNCTION = /\b(?:SUM|AVERAGE|SUBTOTAL|MEDIAN|MIN|MAX|COUNTA?)\(/i;
const SUM_WORD =
  /(?:^|\s)(?:(?:sub-?)?totals?|sum|summe|gesamt|итого|всего|сумма)(?:$|[\s:])|(?:합\s?계|총\s?[합계]|소\s?계|[合总總小][计計])\s?:?$|^계$/i;
const OTHER_WORD = /^(?:average|avg|mean|min(?:imum)?|max(?:imum)?)\b|평균|平均|^최[대소]값?$|^средн/i;

export const isSummaryWord = (text: string): boolean =>
  !/^\d*$/.test(text) && (SUM_WORD.test(text) || OTHER_WORD.test(text));

/** Whether a cell's formula sums up the cells before it: those above, or those to its left in a table on its side. */
export function sumsUp(survey: Survey, { row, column }: Place, layout: RegionLayout): boolean {
  const formula = survey.formulaAt(row, column);
  if (formula === undefined || !SUMMARY_FUNCTION.test(formula)) return false;
  if (/^SUBTOTAL\(/i.test(formula)) return true;
  return scanFormula(formula).references.some(({ sheet, corners }) => {
    const { top, left, bottom, right } = areaOf(corners);
    const isRange = corners.length > 1 || /^\w+\([$A-Z\d]+\)$/.test(formula);
    const isBefore =
      layout === 'columns'
        ? top === row && bottom === row && right < column
        : left === column && right === column && bottom < row;
    return sheet === undefined && isRange && isBefore;
  });
}

function numberIn(text = ''): { value: number; slack: number } | undefined {
  const plain = plainNumber(text) ?? plainNumber(text, true);
  if (plain === null) return undefined;
  const decimals = /\.(\d+)/.exec(plain)?.[1]?.length ?? 0;
  return { value: Number(plain), slack: 0.5 / 10 ** decimals };
}

/** The running sums of each column of some rows. */
export class Tally {
  #rows = 0;
  readonly #columns: { sum: number; count: number; least: number; most: number }[] = [];

  add(cells: Cells): void {
    this.#rows++;
    cells.forEach((text, at) => {
      const value = numberIn(text)?.value;
      if (value === undefined) return;
      const column = (this.#columns[at] ??= { sum: 0, count: 0, least: value, most: value });
      column.sum += value;
      column.count++;
      [column.least, column.most] = [Math.min(column.least, value), Math.max(column.most, value)];
    });
  }

  /** Whether a row's numbers are what its label says they are. With no label, they must all be sums. */
  isSummedUpBy(cells: Cells, label: string): boolean {
    const isSum = label === '' || SUM_WORD.test(label);
    const matches = cells.flatMap((text, at) => {
      const [found, column] = [numberIn(text), this.#columns[at]];
      if (!found || !column || (found.value === 0 && column.sum === 0)) return [];
      const expected = isSum ? [column.sum] : [column.sum / column.count, column.least, column.most];
      return expected.some((value) => Math.abs(value - found.value) <= found.slack);
    });
    const count = matches.filter(Boolean).length;
    if (label !== '' && isSum) return count > 0 && count * 2 >= matches.length;
    return this.#rows > 2 && count > 1 && count === matches.length;
  }
}
