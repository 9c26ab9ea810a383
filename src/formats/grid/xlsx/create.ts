import { withPlace, refuse } from '../../../core/base/problems';
import { textOf, type Table } from '../../../core/tables/table';
import type { WriteOptions } from '../../common/format';
import { headRows } from '../layout/plan-head';
import { marksOfNewFile } from '../layout/plan-marks';
import { writeCell } from './parts/cells';
import { cellName, LAST_ROW } from '../../../core/excel/addresses';
import { BOLD_STYLE, newArchive, sheetName } from './parts/package';
import { withMark } from './parts/sheet';
import { newElement, writeElement } from './parts/xml';

function sheetOf(table: Table, options: WriteOptions): string {
  const head = headRows(table, options);
  const lines = head.concat(table.rows.map((row) => table.columns.map((column) => textOf(row, column))));
  if (lines.length > LAST_ROW + 1) refuse('tooManyRows', { limit: LAST_ROW + 1 }, { place: table.name });
  const marks = marksOfNewFile(head, lines.slice(head.length));
  const rows = lines.map((texts, row) => {
    const cells = texts.map((text, column) => {
      const attributes = { r: cellName(row, column), s: row === 0 ? `${BOLD_STYLE}` : null };
      const notation = row < head.length ? ({ type: 'text' } as const) : table.columns[column]!;
      return (
        text && withPlace(`${table.name}!${attributes.r}`, () => writeCell('', attributes, text, notation))
      );
    });
    return writeElement(withMark(newElement('row', { r: row + 1 }, cells.join('')), marks.get(row)));
  });
  const frozen = `<pane ySplit="${head.length}" topLeftCell="A${head.length + 1}" activePane="bottomLeft" state="frozen"/>`;
  const view = `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><sheetFormatPr defaultColWidth="15" defaultRowHeight="15"/>`;
  return `${view}<sheetData>${rows.join('')}</sheetData>`;
}

export const createWorkbook = (table: Table, _extension: string, options: WriteOptions = {}): Buffer =>
  newArchive({ sheets: [{ name: sheetName(table.name), xml: sheetOf(table, options) }] }).pack();
