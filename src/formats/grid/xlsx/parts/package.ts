// Puts the parts of a new workbook together.
import { Archive } from './archive';
import { encodeString, escapeXml } from './xml';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
/** The ids below this belong to Excel's built-in formats. */
const FIRST_OWN_FORMAT = 164;

/** The styles come in pairs, plain and bold: first with no number format, then with each of `numberFormats`. */
export const styleOf = (format = -1, isBold = false): number => 2 * (format + 1) + Number(isBold);
export const BOLD_STYLE = styleOf(undefined, true);

export interface NewWorkbook {
  /** `xml` is what the `worksheet` element holds. */
  sheets: { name: string; xml: string }[];
  numberFormats?: string[];
  /** The `definedName` elements. */
  names?: string[];
  from1904?: boolean;
}

/** Excel allows 31 characters, with no apostrophe at either end, and keeps the name History for itself. */
export const sheetName = (name: string): string =>
  name
    .slice(0, 31)
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff[\]:*?/\\]|^'|'$/gu, '_')
    .replace(/^(?:history)?$/i, '$&_');

/** Excel refuses a list that is empty. */
export const listOf = (tag: string, items: string[]): string =>
  items.length > 0 ? `<${tag}>${items.join('')}</${tag}>` : '';

function stylesOf(codes: string[]): string {
  const formats = codes.map(
    (code, at) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${escapeXml(code)}"/>`,
  );
  const styles = codes.flatMap((_, at) =>
    [0, 1].map(
      (font) =>
        `<xf numFmtId="${FIRST_OWN_FORMAT + at}" fontId="${font}" applyNumberFormat="1" applyFont="1"/>`,
    ),
  );
  return `<styleSheet ${MAIN}>${listOf('numFmts', formats)}<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="${styles.length + 2}"><xf fontId="0"/><xf fontId="1" applyFont="1"/>${styles.join('')}</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

function relationships(links: { kind: string; part: string }[]): string {
  const items = links.map(
    ({ kind, part }, at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${kind}" Target="${part}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

export function newArchive({ sheets, numberFormats = [], names = [], from1904 }: NewWorkbook): Archive {
  const linked = [
    ...sheets.map(({ xml }, at) => ({
      kind: 'worksheet',
      part: `worksheets/sheet${at + 1}.xml`,
      xml: `<worksheet ${MAIN}>${xml}</worksheet>`,
    })),
    { kind: 'styles', part: 'styles.xml', xml: stylesOf(numberFormats) },
  ];
  const overrides = [{ kind: 'sheet.main', part: 'workbook.xml' }, ...linked].map(
    ({ kind, part }) => `<Override PartName="/xl/${part}" ContentType="${SPREADSHEET}.${kind}+xml"/>`,
  );
  const defaults =
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>';
  const listed = sheets.map(
    ({ name }, at) => `<sheet name="${encodeString(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const settings = from1904 ? '<workbookPr date1904="1"/>' : '';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">${defaults}${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([{ kind: 'officeDocument', part: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}">${settings}<bookViews><workbookView/></bookViews>${listOf('sheets', listed)}${listOf('definedNames', names)}</workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(linked),
    ...Object.fromEntries(linked.map(({ part, xml }) => [`xl/${part}`, xml])),
  };
  return new Archive(Object.entries(parts).map(([part, xml]) => [part, Buffer.from(PROLOGUE + xml)]));
}
