// Describes the formatting of a sheet's columns, rows and cells. Each lists only what differs from what it inherits.
import { columnLetters } from '../../../../core/tables/names';
import type { Form } from '../../../common/format';
import { isValue } from '../../layout/row-kinds';
import { cellName, LAST_COLUMN } from '../../../../core/excel/addresses';
import { byColumn, type Sheet } from '../parts/sheet';
import { isAlike, withTolerance } from './describe-xml';
import type { Aspects, Styles } from './styles';
import { childOf, descendants, isOn, parseTree, type Tree } from '../parts/tree';

/** Tolerances, in characters and in points. Sizes vary a little with the screen of whoever saved the file. */
const WIDTH_TOLERANCE = 0.25;
const HEIGHT_TOLERANCE = 0.6;
/** A column range this long means "the rest of the sheet", which each program ends at a different column. */
const REST_OF_SHEET = 200;

/** The aspects of a cell that are stored with its value, and not in its style. */
export const VALUE_ASPECTS = ['text runs', 'stored as'];

export const cellPlace = (sheet: string, row: number, column: number): string =>
  `${sheet}!${cellName(row, column)}`;
export const columnPlace = (sheet: string, column: number): string =>
  `${sheet}, column ${columnLetters(column)}`;
export const rowPlace = (sheet: string, row: number): string => `${sheet}, row ${row + 1}`;

/** The attributes of each column that the sheet lists in `cols`, by column index. */
export function columnsOf({ frame }: Sheet): Map<number, Tree['attributes']> {
  const columns = new Map<number, Tree['attributes']>();
  for (const { attributes } of childOf(frame, 'cols')?.children ?? []) {
    const last = Math.min(Number(attributes.max) - 1, LAST_COLUMN);
    for (let column = Math.max(0, Number(attributes.min) - 1); column <= last; column++)
      columns.set(column, attributes);
  }
  return columns;
}

const outline = ({ hidden, outlineLevel = '0' }: Tree['attributes']): Aspects => ({
  ...(isOn(hidden) && { hidden: 'yes' }),
  ...(outlineLevel !== '0' && { 'outline level': outlineLevel }),
});

/** Excel's own default is 8.43 characters and a margin, which programs and fonts put anywhere in this range. */
const isStandard = (width: number) => width >= 8.3 && width <= 9.2;

/** `richStrings` has the formatting within each shared string. */
export function cellForms(sheet: Sheet, styles: Styles, richStrings: string[]): Form {
  const form: Form = new Map();
  const note = (place: string, look: Aspects) => void (Object.keys(look).length > 0 && form.set(place, look));
  const differences = new Map<string, Aspects>();
  const styleDifference = (style: string, around: string): Aspects => {
    const key = `${style} ${around}`;
    if (!differences.has(key)) {
      const [own = {}, other = {}] = [styles.looks[Number(style)], styles.looks[Number(around)]];
      const aspects = Object.entries(own).filter(([aspect, value]) => !isAlike(value, other[aspect] ?? ''));
      differences.set(key, Object.fromEntries(aspects.map(([aspect, value]) => [aspect, value || 'none'])));
    }
    return differences.get(key)!;
  };

  const columns = columnsOf(sheet);
  const defaults = childOf(sheet.frame, 'sheetFormatPr')?.attributes ?? {};
  const usualWidth = Number(defaults.defaultColWidth ?? 9);
  const used = sheet.records.reduce((most, cells) => Math.max(most, cells.length), 0);
  const bounded = [...columns].filter(([, { min, max }]) => Number(max) - Number(min) < REST_OF_SHEET);
  const widthOf = (column: number) => Number(columns.get(column)?.width ?? usualWidth);
  const lookOf = (column: number): Aspects => ({
    ...(!isStandard(widthOf(column)) && { width: withTolerance(widthOf(column), WIDTH_TOLERANCE) }),
    ...outline(columns.get(column) ?? {}),
    ...styleDifference(columns.get(column)?.style ?? '0', '0'),
  });
  const end = Math.max(used, ...bounded.map(([column]) => column + 1));
  const rest = lookOf(end);
  const isLikeRest = (look: Aspects) => isAlike(JSON.stringify(look), JSON.stringify(rest));
  for (let column = 0; column < end; column++)
    if (column < used || !isLikeRest(lookOf(column))) note(columnPlace(sheet.name, column), lookOf(column));
  note(`${sheet.name}, the other columns`, rest);

  const usualHeight = isOn(defaults.customHeight) ? Number(defaults.defaultRowHeight) : NaN;
  if (usualHeight)
    note(`${sheet.name}, the other rows`, { height: withTolerance(usualHeight, HEIGHT_TOLERANCE) });
  for (const [row, { attributes: own, inner }] of sheet.rows) {
    const rowStyle = isOn(own.customFormat) ? own.s : undefined;
    const hasHeight = isOn(own.customHeight) && own.ht && Number(own.ht) !== usualHeight;
    note(rowPlace(sheet.name, row), {
      ...(hasHeight && { height: withTolerance(own.ht!, HEIGHT_TOLERANCE) }),
      ...outline(own),
      ...styleDifference(rowStyle ?? '0', '0'),
    });
    for (const [column, cell] of byColumn(descendants(parseTree(inner), 'c'))) {
      const look = styleDifference(cell.attributes.s ?? '0', rowStyle ?? columns.get(column)?.style ?? '0');
      const type = cell.attributes.t;
      const isString = type === 's' || type === 'inlineStr';
      const runs =
        type === 's' ? richStrings[Number(childOf(cell, 'v')?.text)] : isString && styles.runs(cell);
      const isValueAsText = isString && isValue(sheet.records[row]?.[column] ?? '');
      const more = { ...(runs && { 'text runs': runs }), ...(isValueAsText && { 'stored as': 'text' }) };
      note(cellPlace(sheet.name, row, column), runs || isValueAsText ? { ...look, ...more } : look);
    }
  }
  return form;
}
