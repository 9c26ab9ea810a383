// Carries cells with their styles, the heights of rows and the widths of columns from one workbook into another.
import { toIdRanges } from '../../../../core/project/source';
import type { Places } from '../../../common/format';
import { pruneStrings } from '../parts/prune-strings';
import { cellName } from '../parts/references';
import { byColumn, type Sheet } from '../parts/sheet';
import type { Workbook } from '../parts/workbook';
import {
  element,
  elements,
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

const partOf = ({ archive, main }: Workbook, kind: string) =>
  archive.related(main).find((link) => link.kind === kind)?.name ?? '';

const itemsOf = (xml: string, list: string, item: string) => elements(element(xml, list)?.inner ?? '', item);

/** Adds a donor's style to a workbook when it is first asked for, and gives its index there. */
function styleCopier(workbook: Workbook, donor: Workbook): (index: string) => number {
  const [part, given] = [partOf(workbook, 'styles'), donor.archive.read(partOf(donor, 'styles'))];
  const append = (list: string, item: string, added: Element): number => {
    const count = itemsOf(workbook.archive.read(part), list, item).length;
    workbook.archive.change(part, (xml) => {
      // Only the list of number formats may be missing, and it comes first.
      const listed = element(xml, list)
        ? xml
        : replaceElements(xml, 'fonts', (fonts) => `<${prefixOf(fonts)}${list}/>${writeElement(fonts)}`);
      return replaceElements(listed, list, (found) =>
        writeElement(
          withAttributes({ ...found, inner: found.inner + writeElement(added) }, { count: count + 1 }),
        ),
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
      copied.set(
        index,
        append('cellXfs', 'xf', withAttributes(style, { ...Object.fromEntries(ids), numFmtId, xfId: 0 })),
      );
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
  const stretches = Map.groupBy(
    [...own].sort(([a], [b]) => a - b),
    ([, attributes]) => attributes,
  );
  const columns = [...stretches].flatMap(([attributes, members]) =>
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
  const strings = elements(donor.archive.read(partOf(donor, 'sharedStrings')), 'si');

  /** The value comes along where it is a number in one file and text in the other. A formula stays as it is. */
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
    // Elements are copied as they are spelled, which holds only under the same prefix.
    if (data.tag !== givenData.tag) continue;
    const rows = new Map<number, Element>(sheet.rows);
    const cellsOf = (line?: Element) => new Map(byColumn(elements(line?.inner ?? '', 'c')));
    let isChanged = false;
    for (const row of new Set([...rows.keys(), ...givenRows.keys()])) {
      const [cells, givenCells] = [
        new Map<number, Element>(cellsOf(rows.get(row))),
        cellsOf(givenRows.get(row)),
      ];
      const taken = [...new Set([...cells.keys(), ...givenCells.keys()])].filter((column) =>
        places.has(cellPlace(sheet.name, row, column)),
      );
      const takesSize = places.has(rowPlace(sheet.name, row));
      if (taken.length === 0 && !takesSize) continue;
      for (const column of taken) {
        if (givenCells.has(column))
          cells.set(
            column,
            takeCell(
              cells.get(column),
              givenCells.get(column)!,
              places.get(cellPlace(sheet.name, row, column))!,
            ),
          );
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
