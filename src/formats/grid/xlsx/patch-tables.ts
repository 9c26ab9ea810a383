// Updates Excel tables (Insert > Table). Excel reports damage if a table's column names differ from its header cells.
import { freeName } from '../../../core/tables/names';
import { plannedText } from '../layout/plan-grid';
import { moveRule, type Moves, type SheetMoves } from './moves';
import type { Archive } from './parts/archive';
import { areaName, parseArea } from './parts/references';
import type { Sheet } from './parts/sheet';
import {
  decodeString,
  element,
  elements,
  encodeString,
  newElement,
  replaceElements,
  unescapeXml,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';
import { changeFormulasIn, moveFilters } from './patch-anchors';
import type { SheetEdit } from './patch-cells';
import type { MovedTable } from './table-references';

const hasHeader = (table: Element) => table.attributes.headerRowCount !== '0';
const nameOf = (column: Element) => decodeString(column.attributes.name ?? '');

/** XML turns line breaks and tabs in an attribute into spaces, so Excel escapes them. */
const nameAttribute = (name: string) =>
  unescapeXml(encodeString(name)).replaceAll('\n', '_x000a_').replaceAll('\t', '_x0009_');

/** Returns the tables that an edit changes. If a table gains a column with an empty header, `plan` gets a name for it. */
export function planTables(archive: Archive, sheet: Sheet, { plan, moves }: SheetEdit): MovedTable[] {
  return archive.relatedNames(sheet.part, 'table').flatMap((part) => {
    const table = element(archive.read(part), 'table');
    const range = table && table.attributes.ref;
    const moved = range && moves.range(range, true);
    if (!moved) return [];
    const before = { ...parseArea(range), names: elements(table.inner, 'tableColumn').map(nameOf) };
    const after = { ...parseArea(moved), names: [] as string[] };
    const header = hasHeader(table) ? plan.records[after.top] : undefined;
    for (let place = after.left; place <= after.right; place++) {
      const kept = before.names[(moves.columns.from(place) ?? -1) - before.left];
      const text = header && plannedText(sheet.records, plan, header, place);
      const isTaken = (name: string) => before.names.includes(name) || after.names.includes(name);
      const name = (header?.changes.has(place) ? text : (kept ?? text)) || freeName('Column', isTaken);
      if (name !== kept) header?.changes.set(place, name);
      after.names.push(name);
    }
    if (moves.isUnchanged && after.names.every((name, at) => name === before.names[at])) return [];
    const name = table.attributes.displayName ?? table.attributes.name ?? '';
    return [{ part, name, columns: moves.columns, before, after }];
  });
}

function moveTable(table: Element, { before, after }: MovedTable, moves: Moves): Element {
  const filtered = moves.isUnchanged ? table.inner : moveFilters(table.inner, moves);
  const inner = replaceElements(filtered, 'tableColumns', (list) => {
    const old = elements(list.inner, 'tableColumn');
    let lastId = Math.max(...old.map((column) => Number(column.attributes.id)));
    const columns = after.names.map((name, offset) => {
      const kept = old[(moves.columns.from(after.left + offset) ?? -1) - before.left];
      const column = kept ?? newElement(old[0]!.tag, { id: ++lastId });
      return writeElement(
        kept && nameOf(kept) === name ? kept : withAttributes(column, { name: nameAttribute(name) }),
      );
    });
    return withAttributes({ ...list, inner: columns.join('') }, { count: columns.length });
  });
  return withAttributes({ ...table, inner }, { ref: areaName(after) });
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

export function patchTables(archive: Archive, sheet: Sheet, moves: SheetMoves): void {
  const own = moves.get(sheet.name.toUpperCase());
  for (const part of archive.relatedNames(sheet.part, 'table')) {
    const moved = own?.tables.find((table) => table.part === part);
    archive.change(part, (xml) =>
      replaceElements(xml, 'table', (found) => {
        const table = { ...found, inner: moveColumnFormulas(found, sheet.name, moves) };
        return moved ? moveTable(table, moved, own!.cells) : table;
      }),
    );
  }
}
