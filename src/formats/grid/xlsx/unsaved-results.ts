// A program that writes workbooks often saves formulas without their results.
import { problem } from '../../../core/base/problems';
import { cellName } from '../../../core/excel/addresses';
import { Calculation, STALE } from '../../../core/excel/calculation';
import { describeDistrust } from '../../../core/workbooks/distrust';
import type { Remark } from '../../common/format';
import { cellsOfRow, resultText, type Sheet } from './parts/sheet';
import type { Workbook } from './parts/workbook';
import { workbookCells } from './workbook-cells';

/** Puts the calculated results into the sheets' text, so that tables and types are found as if the file had them. */
export function fillUnsavedResults(workbook: Workbook, sheets: Sheet[]): void {
  if (sheets.every(({ formulas }) => formulas.every(({ hasValue }) => hasValue))) return;
  const calculation = new Calculation(workbookCells({ workbook, sheets }));
  const hasDates = workbook.dateKinds.some(Boolean);
  for (const { name, formulas, records, rows, decimalColumns } of sheets)
    for (const [row, unsaved] of Map.groupBy(
      formulas.filter(({ hasValue }) => !hasValue),
      (formula) => formula.row,
    )) {
      const elements = hasDates ? cellsOfRow(rows.get(row)) : undefined;
      for (const { column } of unsaved) {
        const value = calculation.valueAt({ sheet: name, row, column });
        if (value === STALE || value === '') continue;
        while (records.length <= row) records.push([]);
        while (records[row]!.length < column) records[row]!.push('');
        records[row]![column] = resultText(workbook, elements?.get(column), value);
        if (typeof value === 'number' && !Number.isInteger(value)) decimalColumns.add(column);
      }
    }
}

/** Says for each sheet which formulas are not calculated, and why. `partOn` gives a table of the sheet. */
export function remarksOnFormulas(
  workbook: Workbook,
  sheets: Sheet[],
  partOn: (sheet: string) => string | undefined,
): Remark[] {
  if (sheets.every(({ formulas }) => formulas.length === 0)) return [];
  const distrusted = new Calculation(workbookCells({ workbook, sheets })).distrusted();
  return [
    ...Map.groupBy(distrusted, ({ cell, reason, name }) => `${reason} ${name} ${cell.sheet}`).values(),
  ].map((alike) => {
    const { sheet, row, column } = alike[0]!.cell;
    const isSaved = sheets.find(({ name }) => name === sheet)!.values[row]?.[column] !== undefined;
    const details = { ...describeDistrust(alike[0]!), cells: alike.length };
    return {
      ...problem(isSaved ? 'notCalculated' : 'noSavedResult', details, { place: cellName(row, column) }),
      part: partOn(sheet),
    };
  });
}
