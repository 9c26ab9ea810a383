// Respells a formula of an OpenDocument spreadsheet as an xlsx file has it.
import { changeReferences, LAST_COLUMN, LAST_ROW, parseArea } from '../../../../core/excel/addresses';
import { sheetPrefix } from './plain-book';

/** A string or a reference in brackets, a function's name, an error, the mark of a name, or a separator. */
const TOKEN =
  /"(?:[^"]|"")*"|\[((?:'[^']*'|[^\]'])*)\]|([A-Z][A-Z\d._]*)(?=\()|#[A-Z]+!|#DIV\/0!|\$\$|[;|~!]/g;
const END = String.raw`\$?('(?:[^']|'')+'|[^.':#]*)\.(\$?[A-Z]*\$?\d*)`;
const RANGE = new RegExp(`^${END}(?::${END})?$`);
const RESPELLED: Record<string, string> = { ';': ',', '|': ';', '~': ',', '!': ' ', $$: '' };

const RENAMED: Record<string, string> = {
  // OpenDocument's own two round as Excel's newer ones do.
  CEILING: '_xlfn.CEILING.MATH',
  FLOOR: '_xlfn.FLOOR.MATH',
  FORMULA: '_xlfn.FORMULATEXT',
};
/** Functions that Excel gained after 2007, and so saves with a prefix. Most others come with Microsoft's own. */
const NEWER =
  /^(?:ACOTH?|ARABIC|BASE|BIT(?:AND|X?OR|[LR]SHIFT)|COMBINA|COTH?|CSCH?|DAYS|DECIMAL|GAMMA|GAUSS|IFNA|ISFORMULA|ISOWEEKNUM|MUNIT|NUMBERVALUE|PDURATION|PERMUTATIONA|PHI|RRI|SECH?|SHEETS?|UNICHAR|UNICODE|XOR)$/;
const WITHOUT_PREFIX = /^(?:CEILING|FLOOR|NETWORKDAYS\.INTL|WORKDAY\.INTL)$/;

function functionName(name: string): string {
  const [, family, own = name] = /^(COM\.MICROSOFT|LEGACY)\.(.+)/.exec(name) ?? [];
  if (family) return family === 'LEGACY' || WITHOUT_PREFIX.test(own) ? own : `_xlfn.${own}`;
  return RENAMED[name] ?? (NEWER.test(name) ? `_xlfn.${name}` : name);
}

/**
 * Turns `$Units.A1:.B2` into `Units!A1:B2`. `sheets` has each sheet's new name by its old one. A reference to deleted
 * cells or to another file becomes an error.
 */
export function excelRange(range: string, sheets: ReadonlyMap<string, string>): string {
  const [, firstSheet, first, lastSheet, last] = RANGE.exec(range) ?? [];
  if (!first) return '#REF!';
  const names = [...new Set([firstSheet, lastSheet])].flatMap((written) => {
    const name = written?.replace(/^'(.*)'$/s, (_, quoted: string) => quoted.replaceAll("''", "'"));
    return name ? (sheets.get(name) ?? name) : [];
  });
  return sheetPrefix(names) + first + (last ? `:${last}` : '');
}

export function excelFormula(formula: string, sheets: ReadonlyMap<string, string>): string {
  const text = formula.replace(/^(?:\w+:(?==))?=*/, '');
  // Excel can save its own spelling in such a file.
  if (formula.startsWith('msoxl:')) return text;
  return text.replace(TOKEN, (token, range: string | undefined, name: string | undefined) => {
    if (range !== undefined) return excelRange(range, sheets);
    return name ? functionName(name) : (RESPELLED[token] ?? token);
  });
}

/** A name's relative references count from its `base` cell. In an xlsx they count from A1, and wrap around the sheet. */
export function countedFromFirstCell(formula: string, base: string): string {
  const { top, left } = parseArea(/\$?[A-Z]+\$?\d+$/.exec(base)?.[0] ?? 'A1');
  const back = (index: number | null, isFixed: boolean, steps: number, last: number) =>
    index === null || isFixed ? index : (index - steps + last + 1) % (last + 1);
  return changeReferences(formula, ({ corners }) =>
    corners.map((corner) => ({
      ...corner,
      row: back(corner.row, corner.rowIsFixed, top, LAST_ROW),
      column: back(corner.column, corner.columnIsFixed, left, LAST_COLUMN),
    })),
  );
}
