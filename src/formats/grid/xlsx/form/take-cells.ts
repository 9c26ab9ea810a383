// Copies cell styles, row heights and column widths from a donor workbook into another.
import { toIdRanges } from '../../../../core/project/source';
import type { Places } from '../../../common/format';
import { pruneStrings } from '../parts/prune-strings';
import { cellName } from '../../../../core/excel/addresses';
import { cellsOfRow, type Sheet } from '../parts/sheet';
import type { Workbook } from '../parts/workbook';
import {
  element,
  elements,
  itemsOf,
  newElement,
  prefixOf,
  replaceElements,
  withAttributes,
  writeElement,
  type Element,
} from '../parts/xml';
import { cellPlace, columnPlace, columnsOf, rowPlace, VALUE_ASPECTS } from './cells';

/** Lower numbers name Excel's built-in formats. */
const FIRST_OWN_FORMAT = 164;
const ROW_SIZE = ['ht', 'customHeight', 'hidden', 'outlineLevel'];
const COLUMN_SIZE = ['width', 'customWidth', 'bestFit', 'hidden', 'outlineLevel'];

/** Returns a function that copies a donor's style into the workbook, once, and returns its index there. */
function styleCopier(workbook: Workbook, donor: Workbook): (index: string) => number {
  const [part = ''] = workbook.archive.relatedNames(workbook.main, 'styles');
  const given = donor.archive.readRelated(donor.main, 'styles');
  const append = (list: string, item: string, added: Element): number => {
    const count = itemsOf(workbook.archive.read(part), list, item).length;
    workbook.archive.change(part, (xml) => {
      // Only the list of number formats may be missing, and it comes first.
      const listed = element(xml, list)
        ? xml
        : replaceElements(xml, 'fonts', (fonts) => `<${prefixOf(fonts)}${list}/>${writeElement(fonts)}`);
      return replaceElements(listed, list, (found) =>
        withAttributes({ ...found, inner: found.inner + writeElement(added) }, { count: count + 1 }),
      );
    });
    return count;
  };
  const copyFormat = (id: string) => {
    const format = itemsOf(given, 'numFmts', 'numFmt').find((found) => found.attributes.numFmtId === id);
    if (!format) return id;
    const taken = elements(workbook.archive.read(part), 'numFmt').map(
      (found) => Number(found.attributes.numFmtId) + 1,
    );
    const numFmtId = Math.max(FIRST_OWN_FORMAT, ...taken);
    append('numFmts', 'numFmt', withAttributes(format, { numFmtId }));
    return numFmtId;
  };
  const styles = itemsOf(given, 'cellXfs', 'xf');
  const copied = new Map<string, number>();
  return (index) => {
    const style = styles[Number(index)];
    if (style && !copied.has(index)) {
      const ids = ['font', 'fill', 'border'].map((item) => {
        const found = itemsOf(given, `${item}s`, item)[Number(style.attributes[`${item}Id`] ?? 0)];
        return [`${item}Id`, found ? append(`${item}s`, item, found) : 0];
      });
      const numFmtId = copyFormat(style.attributes.numFmtId ?? '0');
      const copy = withAttributes(style, { ...Object.fromEntries(ids), numFmtId, xfId: 0 });
      copied.set(index, append('cellXfs', 'xf', copy));
    }
    return copied.get(index) ?? 0;
  };
}

function takeWidths(xml: string, sheet: Sheet, donor: Sheet, places: Places): string {
  const [own, given] = [columnsOf(sheet), columnsOf(donor)];
  const taken = [...new Set([...own.keys(), ...given.keys()])].filter((at) =>
    places.has(columnPlace(sheet.name, at)),
  );
  if (taken.length === 0) return xml;
  for (const at of taken) {
    const kept = Object.entries(own.get(at) ?? {}).filter(([name]) => !COLUMN_SIZE.includes(name));
    const sizes = Object.entries(given.get(at) ?? {}).filter(([name]) => COLUMN_SIZE.includes(name));
    // Excel shows a column that is listed without a width as hidden.
    own.set(at, { width: '9', ...Object.fromEntries([...kept, ...sizes]) });
  }
  const { data } = sheet;
  const prefix = prefixOf(data);
  const groups = Map.groupBy(
    [...own].sort(([a], [b]) => a - b),
    ([, attributes]) => attributes,
  );
  const columns = [...groups].flatMap(([attributes, members]) =>
    toIdRanges(members.map(([at]) => at)).map(([first, count]) => ({
      ...attributes,
      min: first + 1,
      max: first + count,
    })),
  );
  const inner = columns
    .sort((a, b) => a.min - b.min)
    .map((attributes) => writeElement(newElement(`${prefix}col`, attributes)));
  const before = replaceElements(xml.slice(0, data.start), 'cols', () => '');
  return before + writeElement(newElement(`${prefix}cols`, {}, inner.join(''))) + xml.slice(data.start);
}

const inOrder = (items: Map<number, Element>, placeOf: (index: number) => string | number) =>
  [...items]
    .sort(([a], [b]) => a - b)
    .map(([index, item]) => writeElement(withAttributes(item, { r: placeOf(index) })))
    .join('');

/** Each pair is one sheet in both workbooks, with its table in the same place. */
export function takeCells(
  workbook: Workbook,
  donor: Workbook,
  pairs: [own: Sheet, given: Sheet][],
  places: Places,
): Buffer {
  const copyStyle = styleCopier(workbook, donor);
  const strings = elements(donor.archive.readRelated(donor.main, 'sharedStrings'), 'si');

  /** Copies the style, and the value too if its rich text or its storage as text differs. A formula is never replaced. */
  const takeCell = (own: Element | undefined, given: Element, aspects: string[]): Element => {
    const isOfValue = (aspect: string) => VALUE_ASPECTS.includes(aspect);
    const s =
      own && aspects.every(isOfValue) ? (own.attributes.s ?? 0) : copyStyle(given.attributes.s ?? '0');
    if (!aspects.some(isOfValue) || [own, given].some((cell) => cell && element(cell.inner, 'f')))
      return withAttributes(own ?? newElement(given.tag, {}), { s });
    const shared = given.attributes.t === 's' ? strings[Number(element(given.inner, 'v')?.inner)] : undefined;
    const inner = shared ? writeElement(newElement(`${prefixOf(given)}is`, {}, shared.inner)) : given.inner;
    return newElement(given.tag, { s, t: shared ? 'inlineStr' : (given.attributes.t ?? null) }, inner);
  };

  for (const [sheet, other] of pairs) {
    const [{ data }, { data: givenData, rows: givenRows }] = [sheet, other];
    // Elements are copied as raw XML, which is valid only if both sheets use the same namespace prefix.
    if (data.tag !== givenData.tag) continue;
    const rows = new Map<number, Element>(sheet.rows);
    let isChanged = false;
    for (const row of new Set([...rows.keys(), ...givenRows.keys()])) {
      const [cells, givenCells] = [cellsOfRow(rows.get(row)), cellsOfRow(givenRows.get(row))];
      const aspectsAt = (column: number) => places.get(cellPlace(sheet.name, row, column));
      const taken = [...new Set([...cells.keys(), ...givenCells.keys()])].filter(aspectsAt);
      const takesSize = places.has(rowPlace(sheet.name, row));
      if (taken.length === 0 && !takesSize) continue;
      for (const column of taken) {
        const given = givenCells.get(column);
        if (given) cells.set(column, takeCell(cells.get(column), given, aspectsAt(column)!));
        else cells.delete(column);
      }
      const sizes = ROW_SIZE.map((name) => [name, givenRows.get(row)?.attributes[name] ?? null]);
      const line = {
        ...(rows.get(row) ?? newElement(`${prefixOf(data)}row`, {})),
        inner: inOrder(cells, (column) => cellName(row, column)),
      };
      rows.set(row, withAttributes(line, { spans: null, ...(takesSize && Object.fromEntries(sizes)) }));
      isChanged = true;
    }
    const written = isChanged
      ? writeElement({ ...data, inner: inOrder(rows, (row) => row + 1) })
      : sheet.xml.slice(data.start, data.end);
    const xml = sheet.xml.slice(0, data.start) + written + sheet.xml.slice(data.end);
    workbook.archive.write(sheet.part, takeWidths(xml, sheet, other, places));
  }
  pruneStrings(workbook);
  return workbook.archive.pack();
}
