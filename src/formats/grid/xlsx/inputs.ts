// Finds the cells that a workbook's formulas read, so that none of them is left out of its tables.
import { areaName, areaOf, parseArea, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import type { Sheet } from './parts/sheet';
import { descendants } from './parts/tree';
import type { Workbook } from './parts/workbook';

/** These functions work out which cells they read. */
const READS_ANYTHING = ['INDIRECT', 'OFFSET'];

/** Returns a function that gives the ranges that are read on a sheet. */
export function findInputs({ definedNames }: Workbook, sheets: Sheet[]) {
  const ranges = new Map(sheets.map(({ name }) => [name.toUpperCase(), new Map<string, Area>()]));
  const note = (sheet: string, area: Area) => ranges.get(sheet.toUpperCase())?.set(areaName(area), area);
  const usedNames = new Set<string>();
  let isOpen = false;
  const scan = (text: string, own: string) => {
    const { references, names, functions } = scanFormula(text);
    for (const { sheet = own, corners } of references) note(sheet, areaOf(corners));
    for (const name of names) usedNames.add(name);
    isOpen ||= functions.some((name) => READS_ANYTHING.includes(name));
  };
  for (const { name, formulas } of sheets) for (const { text } of formulas) scan(text, name);
  // A set also visits the names that these meanings add to it.
  for (const used of usedNames)
    for (const { name, text } of definedNames) if (name.toUpperCase() === used) scan(text, '');
  // Where formulas may read anything, a cell with a list to choose from is taken to be read.
  for (const { name, frame } of isOpen ? sheets : [])
    for (const rule of descendants(frame, 'dataValidation')) {
      const places = rule.attributes.sqref ?? descendants(rule, 'sqref')[0]?.text ?? '';
      for (const area of places.split(' ').filter(Boolean).map(parseArea))
        note(name, area.top === area.bottom ? { ...area, right: area.left } : area);
    }
  return (sheet: string) => ({ ranges: [...ranges.get(sheet.toUpperCase())!.values()], isOpen });
}
