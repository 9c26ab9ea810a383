import { withPlace, refuse } from '../../../core/base/problems';
import { textOf, type Table } from '../../../core/tables/table';
import type { WriteOptions } from '../../common/format';
import { headRows } from '../layout/plan-head';
import { marksOfNewFile } from '../layout/plan-marks';
import { Archive } from './parts/archive';
import { writeCell } from './parts/cells';
import { cellName, LAST_ROW } from './parts/references';
import { withMark } from './parts/sheet';
import { escapeXml, newElement, writeElement } from './parts/xml';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Style 1 is bold. */
const STYLES = `<styleSheet ${MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf fontId="0"/><xf fontId="1" applyFont="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function relationships(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([kind, target]) => `<Relationship Id="${kind}" Type="${RELATIONSHIPS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

function sheetOf(table: Table, options: WriteOptions): string {
  const head = headRows(table, options);
  const lines = head.concat(table.rows.map((row) => table.columns.map((column) => textOf(row, column))));
  if (lines.length > LAST_ROW + 1) refuse('tooManyRows', { limit: LAST_ROW + 1 }, { place: table.name });
  const marks = marksOfNewFile(head, lines.slice(head.length));
  const rows = lines.map((texts, row) => {
    const cells = texts.map((text, column) => {
      const attributes = { r: cellName(row, column), s: row === 0 ? '1' : null };
      const notation = row < head.length ? ({ type: 'text' } as const) : table.columns[column]!;
      return (
        text && withPlace(`${table.name}!${attributes.r}`, () => writeCell('', attributes, text, notation))
      );
    });
    return writeElement(withMark(newElement('row', { r: row + 1 }, cells.join('')), marks.get(row)));
  });
  const frozen = `<pane ySplit="${head.length}" topLeftCell="A${head.length + 1}" activePane="bottomLeft" state="frozen"/>`;
  const view = `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><sheetFormatPr defaultColWidth="15" defaultRowHeight="15"/>`;
  return `<worksheet ${MAIN}>${view}<sheetData>${rows.join('')}</sheetData></worksheet>`;
}

export function createWorkbook(table: Table, _extension: string, options: WriteOptions = {}): Buffer {
  const name = table.name
    .replace(/[\p{Cc}[\]:*?/\\]|^'|'$/gu, '_')
    .slice(0, 31)
    .toWellFormed();
  const kinds = {
    'workbook.xml': 'sheet.main',
    'worksheets/sheet1.xml': 'worksheet',
    'styles.xml': 'styles',
  };
  const overrides = Object.entries(kinds).map(
    ([part, kind]) => `<Override PartName="/xl/${part}" ContentType="${SPREADSHEET}.${kind}+xml"/>`,
  );
  const defaults =
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">${defaults}${overrides.join('')}</Types>`,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets><sheet name="${escapeXml(name)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/styles.xml': STYLES,
    'xl/worksheets/sheet1.xml': sheetOf(table, options),
  };
  return new Archive(Object.entries(parts).map(([part, xml]) => [part, Buffer.from(PROLOGUE + xml)])).pack();
}
