// Stores new results with a workbook's formulas, as a game's importer reads those and calculates nothing.
import { STALE, type CellResult } from '../../../core/excel/calculation';
import type { ExcelValue } from '../../../core/excel/cells';
import { marksNeeded } from '../layout/plan-marks';
import { cellsOfRow, resultText, withMark, type Sheet } from './parts/sheet';
import {
  element,
  encodeString,
  prefixOf,
  replaceElements,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';
import type { EditedWorkbook } from './workbook-file';
import type { Choices } from '../../../core/sources/choices';

function typeAndContent(value: ExcelValue): [type: string | null, content: string] {
  if (typeof value === 'string') return ['str', encodeString(value)];
  if (typeof value === 'boolean') return ['b', String(Number(value))];
  return value !== null && typeof value === 'object' ? ['e', value.error] : [null, String(value ?? 0)];
}

/** A stale result is removed, so that a spreadsheet recalculates it and no other program takes it for true. */
function withResult(cell: Element, result: CellResult): Element {
  const inner = replaceElements(cell.inner, 'v|is', () => '');
  if (result === STALE) return withAttributes({ ...cell, inner }, { t: null, vm: null });
  const [type, content] = typeAndContent(result);
  const [prefix, at] = [prefixOf(cell), element(inner, 'f')?.end ?? 0];
  const space = content.trim() === content ? '' : ' xml:space="preserve"';
  const saved = `<${prefix}v${space}>${content}</${prefix}v>`;
  return withAttributes(
    { ...cell, inner: inner.slice(0, at) + saved + inner.slice(at) },
    { t: type, vm: null },
  );
}

const isSame = (result: CellResult, saved: ExcelValue | undefined) =>
  result === saved ||
  (typeof result === 'object' && typeof saved === 'object' && result?.error === saved?.error);

/** A record whose results have all become empty, or whose first looks like a comment, has to be marked as a record. */
function newMarks(edited: EditedWorkbook, sheet: Sheet, results: Map<number, Map<number, CellResult>>) {
  const rows: number[] = [];
  for (let place; (place = edited.placeOf(sheet.name, rows.length, 0));) rows.push(place.row);
  const first = edited.placeOf(sheet.name, 0, 0);
  const records = [...sheet.records];
  for (const [row, cells] of results) {
    records[row] = [...(records[row] ?? [])];
    for (const [column, result] of cells)
      records[row][column] = result === STALE ? '' : resultText(edited.workbook, undefined, result);
    records[row] = Array.from(records[row], (text = '') => text);
  }
  return marksNeeded(
    Array.from({ length: Math.max(records.length, (rows.at(-1) ?? 0) + 1) }, (_, row) => records[row] ?? []),
    { rows, descriptionRow: -1, firstColumn: first?.column ?? 0 },
  );
}

export function storeResults(edited: EditedWorkbook, { parts = [], regions = [] }: Choices): void {
  const calculation = edited.calculate();
  for (const sheet of edited.sheets) {
    const results = new Map<number, Map<number, CellResult>>();
    for (const { row, column, hasValue } of sheet.formulas) {
      const result = calculation.valueAt({ sheet: sheet.name, row, column });
      if (hasValue ? isSame(result, sheet.values[row]?.[column]) : result === STALE) continue;
      (results.get(row) ?? results.set(row, new Map()).get(row)!).set(column, result);
    }
    if (results.size === 0) continue;
    // A region's range says which rows it has, so only a table that takes up its sheet needs marks.
    const isOneTable =
      parts.some(({ part }) => part === sheet.name) && !regions.some((region) => region.sheet === sheet.name);
    const marks = isOneTable ? newMarks(edited, sheet, results) : undefined;
    let copied = 0;
    const pieces = [...sheet.rows].flatMap(([index, row]) => {
      const own = results.get(index);
      if (!own) return [];
      const cells = [...cellsOfRow(row)].map(([column, cell]) =>
        writeElement(own.has(column) ? withResult(cell, own.get(column)!) : cell),
      );
      const marked = marks?.has(index) ? withMark(row, marks.get(index)) : row;
      const before = sheet.xml.slice(copied, row.start);
      copied = row.end;
      return [before, writeElement({ ...marked, inner: cells.join('') })];
    });
    edited.workbook.archive.write(sheet.part, pieces.join('') + sheet.xml.slice(copied));
  }
}
