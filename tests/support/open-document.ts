// Small flat OpenDocument spreadsheets, written by hand.
const attributesOf = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${String(value).replaceAll('"', '&quot;')}"`)
    .join('');

/** A number, a text, or the attributes of any other cell with its `text`. */
function cellOf(cell) {
  if (typeof cell === 'number') return cellOf({ 'office:value-type': 'float', 'office:value': cell });
  const { text, ...attributes } =
    typeof cell === 'string' ? { 'office:value-type': 'string', text: cell } : cell;
  return `<table:table-cell${attributesOf(attributes)}>${text ? `<text:p>${text}</text:p>` : ''}</table:table-cell>`;
}

export const rowOf = (cells, repeats = 1) =>
  `<table:table-row table:number-rows-repeated="${repeats}">${cells.map(cellOf).join('')}</table:table-row>`;

/** `sheets` is `{name: rows}`, where a row is its cells or its XML. */
export function flatDocument(sheets, styles = '') {
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table:table table:name="${name}">${rows.map((row) => (Array.isArray(row) ? rowOf(row) : row)).join('')}</table:table>`,
  );
  return Buffer.from(
    `<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0">${styles}<office:body><office:spreadsheet>${tables.join('')}</office:spreadsheet></office:body></office:document>`,
  );
}
