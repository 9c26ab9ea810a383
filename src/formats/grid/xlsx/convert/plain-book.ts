// What is kept of a workbook in another format, and how that is written as the parts of an xlsx.
import { refuse } from '../../../../core/base/problems';
import { areaName, cellName } from '../../../../core/excel/addresses';
import type { Area, ExcelValue, WorkbookCells } from '../../../../core/excel/cells';
import { LIMITS, MEGABYTE } from '../../../common/limits';
import type { Archive } from '../parts/archive';
import { listOf, newArchive, styleOf } from '../parts/package';
import { encodeString, escapeXml } from '../parts/xml';

export interface PlainCell {
  value: ExcelValue;
  /** The code of its number format, by which a date is known. */
  format?: string;
  isBold?: boolean;
  /** As an xlsx file spells it. */
  formula?: string;
  /** In the first cell of an array formula: the area that it fills. */
  array?: Area;
}

export interface PlainSheet {
  name: string;
  /** With holes for blank rows and cells. */
  rows: PlainCell[][];
  merges: Area[];
  hiddenRows: Set<number>;
  /** By column, in digits of the usual font. */
  widths: (number | undefined)[];
}

export interface PlainBook extends Pick<WorkbookCells, 'names' | 'from1904'> {
  sheets: PlainSheet[];
}

/** The widest that Excel lets a column be. */
const MAX_WIDTH = 255;

/** A name that is not a word, or that could be taken for a cell, needs quotes. */
const needsQuotes = (name: string) =>
  !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) || /^(?:[A-Z]{1,3}\d+|R\d*(?:C\d*)?|C\d*)$/i.test(name);

/** What a formula has before a reference to one sheet, or to a run of sheets. */
export function sheetPrefix(names: string[]): string {
  const joined = names.join(':');
  return joined && (names.some(needsQuotes) ? `'${joined.replaceAll("'", "''")}'!` : `${joined}!`);
}

function typedValue({ value, formula }: PlainCell): [type: string, xml: string] {
  if (value === null) return ['n', ''];
  if (typeof value === 'object') return ['e', `<v>${escapeXml(value.error)}</v>`];
  if (typeof value === 'boolean') return ['b', `<v>${Number(value)}</v>`];
  if (typeof value === 'number')
    return Number.isFinite(value) ? ['n', `<v>${value}</v>`] : ['e', '<v>#NUM!</v>'];
  if (formula) return ['str', `<v>${encodeString(value)}</v>`];
  return ['inlineStr', `<is><t xml:space="preserve">${encodeString(value)}</t></is>`];
}

/** Some programs save TRUE and FALSE as formulas, even in a cell that holds nothing else. */
function withoutConstantFormula(cell: PlainCell): PlainCell {
  const constant = /^(TRUE|FALSE)(?:\(\))?$/.exec(cell.formula?.toUpperCase() ?? '')?.[1];
  return constant ? { value: constant === 'TRUE', isBold: cell.isBold } : cell;
}

export function archiveOf({ sheets, names, from1904 }: PlainBook): Archive {
  const formats = new Map<string, number>();
  let size = 0;

  function cellXml(cell: PlainCell, name: string): string {
    const { format = 'General', isBold, formula, array } = cell;
    if (format !== 'General' && !formats.has(format)) formats.set(format, formats.size);
    const [type, value] = typedValue(cell);
    const filled = array ? ` t="array" ref="${areaName(array)}"` : '';
    const calculated = formula ? `<f${filled}>${encodeString(formula)}</f>` : '';
    const style = isBold || formats.has(format) ? ` s="${styleOf(formats.get(format), isBold)}"` : '';
    const xml = `<c r="${name}"${style}${type === 'n' ? '' : ` t="${type}"`}>${calculated}${value}</c>`;
    // A short file can repeat one long text in millions of cells.
    if ((size += xml.length) > LIMITS.unpackedBytes)
      refuse('workbookTooLarge', { limit: LIMITS.unpackedBytes / MEGABYTE });
    return xml;
  }

  function sheetXml({ rows, merges, hiddenRows, widths }: PlainSheet): string {
    const lines = rows.flatMap((cells, row) => {
      const inner = cells.flatMap((cell, column) =>
        cellXml(withoutConstantFormula(cell), cellName(row, column)),
      );
      return `<row r="${row + 1}"${hiddenRows.has(row) ? ' hidden="1"' : ''}>${inner.join('')}</row>`;
    });
    const merged = merges.map((area) => `<mergeCell ref="${areaName(area)}"/>`);
    // A width is often stated for every column to the end of the sheet.
    const used = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
    const columns = widths
      .slice(0, used)
      .flatMap((width, at) =>
        width && width > 0
          ? `<col min="${at + 1}" max="${at + 1}" width="${Math.min(width, MAX_WIDTH).toFixed(2)}" customWidth="1"/>`
          : [],
      );
    return `${listOf('cols', columns)}<sheetData>${lines.join('')}</sheetData>${listOf('mergeCells', merged)}`;
  }

  const written = sheets.map((sheet) => ({ name: sheet.name, xml: sheetXml(sheet) }));
  const defined = names.map(({ name, sheet, text }) => {
    const index = sheets.findIndex((other) => other.name === sheet);
    const scope = index < 0 ? '' : ` localSheetId="${index}"`;
    return `<definedName name="${encodeString(name)}"${scope}>${encodeString(text)}</definedName>`;
  });
  return newArchive({ sheets: written, numberFormats: [...formats.keys()], names: defined, from1904 });
}
