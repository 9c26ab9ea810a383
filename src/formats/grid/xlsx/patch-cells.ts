// Rewrites a sheet's rows. Unchanged rows and cells are copied exactly.
import { withPlace, refuse } from '../../../core/base/problems';
import { cellName, LAST_COLUMN, LAST_ROW } from '../../../core/excel/addresses';
import type { Notation } from '../../../core/tables/table';
import { byPlace, CellMap } from '../layout/cell-map';
import { Moves } from '../layout/moves';
import type { SheetPlan } from '../layout/plan-sheet';
import { contains, type Place } from '../layout/region';
import { isNumber } from '../layout/row-kinds';
import { moveFormula, type SheetMoves } from './moves';
import { writeCell, type PreviousCell } from './parts/cells';
import { dateSerial } from './parts/dates';
import { cellsOfRow, dateKindOf, withMark, type Sheet } from './parts/sheet';
import type { Workbook } from './parts/workbook';
import {
  element,
  escapeXml,
  newElement,
  prefixOf,
  replaceElements,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';
import { moveInput } from './patch-anchors';
import { planFormulas, type PlannedFormula } from './plan-formulas';

export interface PatchContext {
  workbook: Workbook;
  moves: SheetMoves;
}

const TEXT: Notation = { type: 'text' };

export function describePrevious(workbook: Workbook, like: Element | undefined, text: string): PreviousCell {
  if (!like) return {};
  const isString = ['s', 'inlineStr'].includes(like.attributes.t ?? '');
  const kind = dateKindOf(workbook, like);
  return {
    numberAsText: isString && (isNumber(text) || /^(?:true|false)$/i.test(text)),
    hadValue: !isString && like.attributes.t !== 'str' && like.inner !== '',
    wasIsoDate: like.attributes.t === 'd',
    toSerial: kind && !isString ? (date) => dateSerial(date, kind, workbook.from1904) : undefined,
  };
}

export function patchCells(
  sheet: Sheet,
  plan: SheetPlan | undefined,
  { workbook, moves }: PatchContext,
): string {
  const prefix = prefixOf(sheet.data);
  const own = plan?.moves ?? new Moves([]);
  const tables = moves.sheets.get(sheet.name.toUpperCase())?.tables ?? [];
  const formulas = byPlace(sheet.formulas);
  const calculated = tables.flatMap(({ before }) => before.calculated);
  const planned = plan ? planFormulas(plan, moves, calculated) : new CellMap<PlannedFormula>();
  const changes = [...(plan?.changes.entries() ?? [])];
  const formulaAt = (origin: Place | null) => (origin ? formulas.get(origin) : undefined);
  // A shared formula is stored only in its first cell, so each cell gets a copy before any is moved or overwritten.
  const unshare = moves.sheets.size > 0 || changes.some(([place]) => formulaAt(own.from(place)));
  const parsed = new Map<number, Map<number, Element>>();
  const oldCells = (row: number) =>
    parsed.get(row) ?? parsed.set(row, cellsOfRow(sheet.rows.get(row))).get(row)!;
  const oldCell = (origin?: Place | null) => (origin ? oldCells(origin.row).get(origin.column) : undefined);
  const nameOf = ({ row, column }: Place) => {
    if (row > LAST_ROW) refuse('tooManyRows', { limit: LAST_ROW + 1 });
    if (column > LAST_COLUMN) refuse('tooManySheetColumns', { limit: LAST_COLUMN + 1 });
    return cellName(row, column);
  };

  function keepCell(cell: Element, origin: Place, place: Place): string {
    const formula = unshare && formulaAt(origin);
    let { inner } = cell;
    if (formula) {
      inner = replaceElements(inner, 'f', (found) => {
        const range = found.attributes.ref;
        const attributes: Record<string, string | null> =
          found.attributes.t === 'shared'
            ? { t: null, si: null, ref: null }
            : { ref: range ? own.range(range, false) : null };
        const moved = () => moveFormula(formula.text, sheet.name, moves, { cell: formula });
        const text = planned.get(place)?.text ?? withPlace(`${sheet.name}!${nameOf(origin)}`, moved);
        const kept = { ...withAttributes(found, attributes), inner: escapeXml(text) };
        // A data table names its one or two input cells in attributes.
        return moveInput(moveInput(kept, 'r1', 'del1', own), 'r2', 'del2', own);
      });
    }
    return writeElement(withAttributes({ ...cell, inner }, { r: nameOf(place) }));
  }

  /** The cell whose look a cell keeps or takes. A new column does not take after its neighbour's values or dates. */
  function likeOf(place: Place): { like?: Element; text?: string } {
    const origin = own.from(place) ?? plan!.likes.get(place);
    const like = oldCell(origin);
    if (!like || !plan!.likes.get(place)?.isOtherField)
      return { like, text: origin ? sheet.records[origin.row]?.[origin.column] : undefined };
    return dateKindOf(workbook, like) ? {} : { like: { ...like, inner: '' } };
  }

  function newCell(place: Place, text: string): string {
    const { like, text: likeText = '' } = likeOf(place);
    const attributes = { r: nameOf(place), s: like?.attributes.s ?? null };
    // Excel requires the header of one of its tables to be text, even if it is a number.
    const isName = tables.some(
      ({ after }) => after?.hasHeader && contains({ ...after, bottom: after.top }, place),
    );
    const notation = (!isName && text !== '' && plan!.describe(place).notation) || TEXT;
    const previous = isName ? {} : describePrevious(workbook, like, likeText);
    return withPlace(`${sheet.name}!${attributes.r}`, () =>
      writeCell(prefix, attributes, text, notation, previous),
    );
  }

  function copiedFormula(place: Place, { text, model }: PlannedFormula): string {
    const [r, original] = [nameOf(place), oldCell(model)];
    const isArray = element(original?.inner ?? '', 'f')?.attributes.t === 'array';
    const formula = newElement(`${prefix}f`, isArray ? { t: 'array', ref: r } : {}, escapeXml(text));
    const attributes = {
      r,
      s: likeOf(place).like?.attributes.s ?? null,
      cm: original?.attributes.cm ?? null,
    };
    return writeElement(newElement(`${prefix}c`, attributes, writeElement(formula)));
  }

  const marks = plan?.rowMarks(sheet.marks) ?? sheet.marks;
  const isStill = (row: number) =>
    own.keepsRow(row) &&
    !(unshare && formulas.rows.has(row)) &&
    !plan?.changes.rows.has(row) &&
    marks.get(row) === sheet.marks.get(row);
  const rows = new Map<number, string>();
  const cells = new CellMap<string>();
  const touched = new Set(marks.keys());
  for (const [row, old] of sheet.rows) {
    if (isStill(row)) {
      const numbered = () => writeElement(withAttributes(old, { r: row + 1 }));
      rows.set(row, old.attributes.r ? sheet.xml.slice(old.start, old.end) : numbered());
      continue;
    }
    touched.add(own.lineTo('row', row) ?? -1);
    for (const [column, cell] of cellsOfRow(old)) {
      const place = own.to({ row, column });
      if (place && !plan?.changes.has(place)) cells.set(place, keepCell(cell, { row, column }, place));
    }
  }
  const models = new Map<number, number>();
  for (const [place, like] of plan?.likes.entries() ?? []) {
    if (!like.isOtherField && own.lineFrom('row', place.row) === null) models.set(place.row, like.row);
    if (likeOf(place).like?.attributes.s) cells.set(place, newCell(place, ''));
  }
  for (const [place, text] of changes) cells.set(place, newCell(place, text));
  for (const [place, formula] of planned.entries())
    if (!own.from(place)) cells.set(place, copiedFormula(place, formula));
  for (const [place] of changes) {
    const origin = own.from(place);
    if (formulaAt(origin)?.array) refuse('partOfArray', {}, { place: `${sheet.name}!${nameOf(origin!)}` });
  }

  for (const row of new Set([...touched, ...cells.rows.keys(), ...models.keys()])) {
    if (row < 0 || rows.has(row)) continue;
    const origin = own.lineFrom('row', row);
    const old = sheet.rows.get(origin ?? models.get(row) ?? -1) ?? newElement(`${prefix}row`, {});
    const inner = [...(cells.rows.get(row) ?? [])].sort(([a], [b]) => a - b).map(([, cell]) => cell);
    const attributes = { r: row + 1, spans: null, ...(origin === null && { hidden: null }) };
    rows.set(
      row,
      writeElement({ ...withAttributes(withMark(old, marks.get(row)), attributes), inner: inner.join('') }),
    );
  }
  const inner = [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
  return writeElement({ ...sheet.data, inner: inner.join('') });
}
