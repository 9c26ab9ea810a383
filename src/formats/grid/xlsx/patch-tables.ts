// Writes what `plan-tables.ts` has worked out into the parts of Excel tables.
import { areaName, parseArea } from '../../../core/excel/addresses';
import { isNumber } from '../layout/row-kinds';
import { moveRule, type SheetMoves } from './moves';
import type { Archive } from './parts/archive';
import type { Sheet } from './parts/sheet';
import { columnName, type TablePart } from './parts/tables';
import { linkIdOf } from './parts/tree';
import {
  elements,
  encodeString,
  newElement,
  replaceElements,
  unescapeXml,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';
import { changeFormulasIn, recount } from './patch-anchors';
import type { FilterMover } from './patch-filters';
import type { MovedTable } from './table-references';

const hasHeader = (table: Element) => table.attributes.headerRowCount !== '0';

/** XML turns line breaks and tabs in an attribute into spaces, so Excel escapes them. */
const nameAttribute = (name: string) =>
  unescapeXml(encodeString(name)).replaceAll('\n', '_x000a_').replaceAll('\t', '_x0009_');

/** A column describes its cell in the totals row, so what is typed there replaces its function or its label. */
function withTotal(column: Element, text: string | undefined): Element {
  if (text === undefined) return column;
  const totalsRowLabel = text === '' || isNumber(text) ? null : nameAttribute(text);
  const inner = replaceElements(column.inner, 'totalsRowFormula', () => '');
  return withAttributes({ ...column, inner }, { totalsRowFunction: null, totalsRowLabel });
}

function moveTable(table: Element, moved: MovedTable, after: TablePart, filters: FilterMover): Element {
  const { before, origins, totalsEdits } = moved;
  const filtered = filters.move(table.inner, { ...after, bottom: after.bottom - Number(after.hasTotals) });
  const inner = replaceElements(filtered, 'tableColumns', (list) => {
    const old = elements(list.inner, 'tableColumn');
    let lastId = Math.max(...old.map((column) => Number(column.attributes.id)));
    const columns = after.names.map((name, offset) => {
      const kept = old[origins.get(after.left + offset) ?? -1];
      const column = withTotal(
        kept ?? newElement(old[0]!.tag, { id: ++lastId }),
        totalsEdits?.get(after.left + offset),
      );
      return writeElement(
        kept && columnName(kept) === name ? column : withAttributes(column, { name: nameAttribute(name) }),
      );
    });
    return withAttributes({ ...list, inner: columns.join('') }, { count: columns.length });
  });
  const losesTotals = before.hasTotals && !after.hasTotals;
  return withAttributes(
    { ...table, inner },
    { ref: areaName(after), ...(losesTotals && { totalsRowCount: null }) },
  );
}

/** Updates each column's formula for new rows, and the formula in its totals row. */
function moveColumnFormulas(table: Element, sheet: string, moves: SheetMoves): string {
  const { top, bottom, left } = parseArea(table.attributes.ref ?? 'A1');
  let column = left - 1;
  return replaceElements(table.inner, 'tableColumn', (found) => {
    const place = { left: ++column, right: column };
    const move = (xml: string, name: string, first: number) =>
      changeFormulasIn(xml, name, (formula) =>
        moveRule(formula, areaName({ ...place, top: first, bottom }), sheet, moves),
      );
    const calculated = move(found.inner, 'calculatedColumnFormula', top + Number(hasHeader(table)));
    const inner = move(calculated, 'totalsRowFormula', bottom);
    return inner === found.inner ? null : { ...found, inner };
  });
}

/** Returns `xml`, which is what follows the sheet's rows, without the tables that are gone. */
export function patchTables(
  archive: Archive,
  sheet: Sheet,
  xml: string,
  moves: SheetMoves,
  filters: FilterMover | undefined,
): string {
  const own = moves.sheets.get(sheet.name.toUpperCase());
  for (const { kind, id, name: part } of archive.related(sheet.part)) {
    if (kind !== 'table') continue;
    const moved = own?.tables.find((table) => table.part === part);
    if (moved && !moved.after) {
      filters?.move(archive.read(part), null);
      archive.removeRelated(sheet.part, part);
      const listed = replaceElements(xml, 'tablePart', (link) => (linkIdOf(link) === id ? '' : null));
      xml = recount(listed, 'tablePart');
      continue;
    }
    archive.change(part, (text) =>
      replaceElements(text, 'table', (found) => {
        const table = { ...found, inner: moveColumnFormulas(found, sheet.name, moves) };
        return moved?.after && filters ? moveTable(table, moved, moved.after, filters) : table;
      }),
    );
  }
  return xml;
}
