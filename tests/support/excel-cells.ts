// Small workbooks for the tests of Excel's formulas.
import { cellName, parseArea } from '../../src/core/excel/addresses';
import { Calculation } from '../../src/core/excel/calculation';
import type { ExcelValue, SheetCell, SheetCells, WorkbookCells } from '../../src/core/excel/cells';

/** A value; a formula such as `=A1*2`; or a formula with its saved results, one for each cell of its area. */
export type Entry = ExcelValue | [formula: string, ...saved: ExcelValue[]];

/** An address may name a sheet. It is on `Main` otherwise. */
export function at(address: string): SheetCell {
  const [range = '', sheet = 'Main'] = address.split('!').reverse();
  const { top, left } = parseArea(range);
  return { sheet, row: top, column: left };
}

export const addressOf = ({ sheet, row, column }: SheetCell): string =>
  (sheet === 'Main' ? '' : `${sheet}!`) + cellName(row, column);

/** An entry under a range, even `A1:A1`, is an array formula. */
export function cellsOf(entries: Record<string, Entry>, names: WorkbookCells['names'] = []): WorkbookCells {
  const sheets = new Map<string, SheetCells>();
  const sheetNamed = (name: string) =>
    sheets.get(name) ??
    sheets
      .set(name, { name, values: [], formulas: [], tables: [], hiddenRows: new Set(), isFiltered: false })
      .get(name)!;
  sheetNamed('Main');
  for (const [address, entry] of Object.entries(entries)) {
    const { values, formulas } = sheetNamed(at(address).sheet);
    const area = parseArea(address.split('!').at(-1)!);
    const isFormula = Array.isArray(entry) || (typeof entry === 'string' && entry.startsWith('='));
    const [text, ...saved] = Array.isArray(entry) ? entry : isFormula ? [entry as string] : ['', entry];
    const array = address.includes(':') ? area : undefined;
    for (let row = area.top; row <= area.bottom; row++)
      for (let column = area.left; column <= area.right; column++) {
        if (isFormula) formulas.push({ row, column, text: text.slice(1), hasValue: saved.length > 0, array });
        if (saved.length) (values[row] ??= [])[column] = saved.shift();
      }
  }
  return { sheets: [...sheets.values()], names, from1904: false };
}

/** Lays rows out from A1. */
export const gridOf = (rows: Entry[][]): Record<string, Entry> =>
  Object.fromEntries(
    rows.flatMap((cells, row) => cells.map((entry, column) => [cellName(row, column), entry])),
  );

export function calculationOf(source: WorkbookCells | Calculation) {
  const calculation = source instanceof Calculation ? source : new Calculation(source);
  return {
    calculation,
    values: (addresses: string) => addresses.split(' ').map((address) => calculation.valueAt(at(address))),
    /** Gives the addresses of the cells that changed. */
    type: (address: string, value: ExcelValue | undefined) =>
      calculation
        .set([{ cell: at(address), value }])
        .map(addressOf)
        .sort()
        .join(' '),
    distrusted: () =>
      calculation
        .distrusted()
        .map(({ cell, reason, name }) => `${addressOf(cell)} ${reason} ${name ?? ''}`.trim()),
  };
}
