import { EDGE, type Formula, type SheetRange } from '../../../core/sources/excel-formulas';
import { areaOf, LAST_COLUMN, scanFormula } from './parts/references';
import type { Sheet, SheetFormula } from './parts/sheet';
import type { Workbook } from './parts/workbook';

const MAX_NAME_DEPTH = 4;
/** These functions compute their references at run time. */
const READS_ANYTHING = ['INDIRECT', 'OFFSET'];

/** The ranges that a formula reads. Null means that they are unknown, so any edit may outdate the formula. */
function readsOf(
  workbook: Workbook,
  own: string,
  cell: SheetFormula,
  text: string,
  depth: number,
): SheetRange[] | null {
  const { references, names, functions } = scanFormula(text);
  const sheetCalled = (name = own) =>
    workbook.sheets.find((sheet) => sheet.name.toUpperCase() === name.toUpperCase())?.name;
  const withoutOwnRow = text.replace(/"(?:[^"]|"")*"|\[\[#This Row\](?:[^[\]]|\[[^\]]*\])*\]/g, '');
  const readsTable = /[\p{L}\p{N}_]\[/u.test(withoutOwnRow);
  if (text === '' || readsTable || functions.some((name) => READS_ANYTHING.includes(name))) return null;

  const reads: SheetRange[] = [];
  for (const { sheet, corners } of references) {
    // References to another workbook are skipped, because no edit here can change those cells.
    if (sheet?.includes('[')) continue;
    const part = sheetCalled(sheet);
    // In a defined name, a row without `$` depends on where the name is used.
    const isRelativeName = depth > 0 && corners.some(({ row, rowIsFixed }) => row !== null && !rowIsFixed);
    if (part === undefined || isRelativeName) return null;
    reads.push({ part, ...areaOf(corners) });
  }
  if (text.includes('[#This Row]'))
    reads.push({ part: own, top: cell.row, bottom: cell.row, left: 0, right: LAST_COLUMN });
  for (const name of new Set(names)) {
    if (name === 'TRUE' || name === 'FALSE' || name.startsWith('_XLPM.')) continue;
    const meanings = depth < MAX_NAME_DEPTH ? workbook.definedNames.get(name) : undefined;
    const inner = meanings?.map((meaning) => readsOf(workbook, own, cell, meaning, depth + 1));
    if (!inner || inner.includes(null)) return null;
    reads.push(...inner.flatMap((found) => found!));
  }
  const asked = [{ part: own, bottom: cell.row, right: cell.column }, ...reads];
  const edge = { top: EDGE, bottom: EDGE, left: EDGE, right: EDGE };
  if (functions.includes('ROW')) reads.push(...asked.map(({ part, bottom }) => ({ ...edge, part, bottom })));
  if (functions.includes('COLUMN')) reads.push(...asked.map(({ part, right }) => ({ ...edge, part, right })));
  return reads;
}

export function formulasOf(workbook: Workbook, sheets: Sheet[]): Formula[] {
  return sheets.flatMap(({ name: part, formulas }) =>
    formulas.map((cell) => {
      const { row, column, text, hasValue } = cell;
      return { part, row, column, text, hasValue, reads: readsOf(workbook, part, cell, text, 0) };
    }),
  );
}
