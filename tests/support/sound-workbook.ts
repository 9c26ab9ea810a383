// The rules that make Excel offer to repair a workbook, from ECMA-376 and Microsoft's notes on it, [MS-OI29500].
import path from 'node:path';
import { unzipSync, strFromU8 } from 'fflate';
import { parseArea } from '../../src/core/excel/addresses';
import { childOf, descendants, linkIdOf, parseTree } from '../../src/formats/grid/xlsx/parts/tree';

const SHEET_ORDER =
  `sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges scenarios
  autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations
  hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches
  ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls webPublishItems
  tableParts extLst`.split(/\s+/);
const LISTS =
  `cols mergeCells dataValidations conditionalFormatting conditionalFormattings hyperlinks ignoredErrors
  protectedRanges tableParts tableColumns sparklines sparklineGroups ext colBreaks`.split(/\s+/);

const all = (tree) => tree.children.flatMap((child) => [child, ...all(child)]);
const rises = (numbers) => numbers.every((number, at) => at === 0 || number > numbers[at - 1]);
const meet = (a, b) => a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
const areApart = (areas) => areas.every((a, at) => areas.slice(0, at).every((b) => !meet(a, b)));
const decoded = (text) =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
const textOf = (tree) =>
  decoded(
    descendants(tree, 't', 'rPh')
      .map(({ name, text }) => (name === 't' ? text : ''))
      .join(''),
  );
const areaOf = (tree) => parseArea(tree.attributes.ref);
const isRange = (text) => /^\$?[A-Z]{1,3}\$?[1-9]\d*(?::\$?[A-Z]{1,3}\$?[1-9]\d*)?$/.test(text);

function checkElements(root, must) {
  for (const { name, attributes, children, text } of all(root)) {
    if (LISTS.includes(name)) {
      must(children.length > 0, `${name} is not empty`);
      must(Number(attributes.count ?? children.length) === children.length, `${name} has its count`);
    }
    const ranges = name === 'sqref' ? text : (attributes.sqref ?? attributes.ref);
    must(ranges === undefined || ranges.split(' ').every(isRange), `${name} has a range`);
    if (name !== 'autoFilter' || !attributes.ref) continue;
    const { left, right } = parseArea(attributes.ref);
    const ids = children.flatMap((child) =>
      child.name === 'filterColumn' ? Number(child.attributes.colId) : [],
    );
    must(rises([-1, ...ids, right - left + 1]), "a filter's columns are inside it, in order");
  }
}

function checkTable(table, stringAt, must) {
  const { top, bottom, left, right } = areaOf(table);
  const [header, totals] = [table.attributes.headerRowCount ?? 1, table.attributes.totalsRowCount ?? 0].map(
    Number,
  );
  const columns = descendants(table, 'tableColumn').map(({ attributes }) => attributes);
  const areDistinct = (values) => new Set(values).size === right - left + 1;
  must(bottom - top + 1 > header + totals, 'a table has a row of data');
  must(areDistinct(columns.map(({ id }) => id)), 'each column has an id of its own');
  must(areDistinct(columns.map(({ name }) => name.toUpperCase())), 'each column has a name of its own');
  columns.forEach(({ name, totalsRowLabel: label }, at) => {
    must(decoded(name).length <= 255, "a column's name is short enough");
    must(!header || stringAt(top, left + at) === decoded(name), "a column's name is its header's text");
    must(
      !totals || !label || stringAt(bottom, left + at) === decoded(label),
      "a total's label is its cell's text",
    );
  });
  const filter = childOf(table, 'autoFilter');
  const wanted = { top, left, bottom: bottom - totals, right };
  must(
    !filter || Object.entries(wanted).every(([edge, at]) => areaOf(filter)[edge] === at),
    'a filter covers its table',
  );
}

function checkSheet(sheet, related, strings, must) {
  const order = sheet.children.map(({ name }) => SHEET_ORDER.indexOf(name)).filter((at) => at >= 0);
  must(
    order.every((at, index) => at >= (order[index - 1] ?? 0)),
    'the elements are in order',
  );
  const rows = descendants(sheet, 'row').filter(({ attributes }) => attributes.r);
  must(rises(rows.map(({ attributes }) => Number(attributes.r))), 'the rows are in order');
  const texts = new Map();
  for (const row of rows) {
    const cells = row.children.filter(({ attributes }) => attributes.r);
    const places = cells.map(({ attributes }) => parseArea(attributes.r));
    must(
      rises(places.map(({ left }) => left)) &&
        places.every(({ top }) => top + 1 === Number(row.attributes.r)),
      'the cells are in order',
    );
    cells.forEach((cell, at) => {
      const [{ t, cm }, value, formula] = [cell.attributes, childOf(cell, 'v')?.text, childOf(cell, 'f')];
      const text = { s: strings[value], inlineStr: textOf(cell), str: value }[t];
      must(t !== 's' || !value || text !== undefined, 'a shared string exists');
      must((t ?? 'n') !== 'n' || !value || Number.isFinite(Number(value)), 'a number is a number');
      must(!cm || formula, 'a dynamic array has a formula');
      const array = formula?.attributes.t === 'array' && areaOf(formula);
      must(
        !array || (array.top === places[at].top && array.left === places[at].left),
        'an array starts at its formula',
      );
      texts.set(`${places[at].top} ${places[at].left}`, text);
    });
  }
  const shared = descendants(sheet, 'f').filter(({ attributes }) => attributes.t === 'shared');
  const written = new Set(shared.flatMap(({ attributes, text }) => (text ? attributes.si : [])));
  must(
    shared.every(({ attributes }) => written.has(attributes.si)),
    'a shared formula is written out once',
  );
  const widths = descendants(childOf(sheet, 'cols') ?? { children: [] }, 'col');
  must(
    rises([0, ...widths.flatMap(({ attributes: { min, max } }) => [Number(min), Number(max) + 0.5]), 16_385]),
    'the widths do not overlap',
  );
  must(
    all(sheet).every((tree) => !linkIdOf(tree) || related.some(({ Id }) => Id === linkIdOf(tree))),
    'each link exists',
  );
  const rootsOf = (kind) => related.flatMap(({ Type, root }) => (Type.endsWith(`/${kind}`) ? root() : []));
  const tables = rootsOf('table');
  must(tables.length === descendants(sheet, 'tablePart').length, 'each table is listed');
  for (const table of tables) checkTable(table, (row, column) => texts.get(`${row} ${column}`), must);
  must(
    areApart([...tables, ...descendants(sheet, 'mergeCell')].map(areaOf)),
    'tables and merged cells do not overlap',
  );
  const notes = rootsOf('comments').flatMap((list) => descendants(list, 'comment'));
  must(areApart(notes.map(areaOf)), 'a cell has one note');
}

/** Returns the rules that a workbook breaks, each with its part. */
export function brokenRules(bytes) {
  const parts = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]),
  );
  const broken = new Set();
  const rulesOf = (part) => (holds, rule) => holds || broken.add(`${part}: ${rule}`);
  const rootOf = (part) => parseTree(parts[part] ?? '').children[0] ?? { children: [] };
  const relatedTo = (owner) =>
    rootOf(
      path.posix.join(path.posix.dirname(owner), '_rels', `${path.posix.basename(owner)}.rels`),
    ).children.map(({ attributes }) => {
      const part = path.posix.resolve('/', path.posix.dirname(owner), attributes.Target).slice(1);
      return { ...attributes, part, root: () => rootOf(part) };
    });
  for (const [part, xml] of Object.entries(parts)) {
    const must = rulesOf(part);
    for (const link of relatedTo(part)) must(link.TargetMode || link.part in parts, `${link.part} exists`);
    if (part.endsWith('.xml'))
      must(!/(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]/u.test(xml), 'XML can hold each character');
    if (/^xl\/(?:worksheets|tables)\/[^/]+\.xml$/.test(part)) checkElements(rootOf(part), must);
    if (/pivotCacheDefinition\d*\.xml$/.test(part) && xml.includes('type="worksheet"'))
      must(xml.includes('worksheetSource'), 'a pivot cache has a source');
  }
  for (const { attributes } of descendants(rootOf('[Content_Types].xml'), 'Override'))
    rulesOf('[Content_Types].xml')(attributes.PartName.slice(1) in parts, `${attributes.PartName} exists`);

  const [book, related, must] = [
    rootOf('xl/workbook.xml'),
    relatedTo('xl/workbook.xml'),
    rulesOf('xl/workbook.xml'),
  ];
  const strings = descendants(rootOf('xl/sharedStrings.xml'), 'si').map(textOf);
  const sheets = descendants(book, 'sheet');
  const names = sheets.map(({ attributes }) => decoded(attributes.name).toUpperCase());
  must(new Set(names).size === names.length, 'each sheet has a name of its own');
  must(
    names.every((name) => /^(?!'|HISTORY$)[^[\]:*?/\\]{1,31}(?<!')$/.test(name)),
    "a sheet's name is allowed",
  );
  sheets.forEach((sheet, index) => {
    const { part } = related.find(({ Id }) => Id === linkIdOf(sheet));
    checkSheet(rootOf(part), relatedTo(part), strings, rulesOf(part));
    const filter = childOf(rootOf(part), 'autoFilter')?.attributes.ref;
    const named = descendants(book, 'definedName').find(
      ({ attributes }) =>
        attributes.name === '_xlnm._FilterDatabase' && attributes.localSheetId === `${index}`,
    );
    const isSame = (a, b) => JSON.stringify(parseArea(a)) === JSON.stringify(parseArea(b));
    must(!filter || !named || isSame(named.text.split('!').at(-1), filter), "a filter's name covers it");
  });
  return [...broken];
}
