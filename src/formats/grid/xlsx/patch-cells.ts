// Rewrites a sheet's rows. Unchanged rows and cells are copied exactly.
import { withPlace, refuse } from '../../../core/base/problems';
import { cellKey } from '../../../core/sources/excel-formulas';
import type { Notation } from '../../../core/tables/table';
import type { GridPlan, PlannedRecord } from '../layout/plan-grid';
import { isNumber } from '../layout/row-kinds';
import { moveFormula, type Moves, type SheetMoves } from './moves';
import { writeCell, type PreviousCell } from './parts/cells';
import { dateSerial } from './parts/dates';
import { cellName, LAST_ROW } from './parts/references';
import { cellsOfRow, dateKindOf, withMark, type Sheet } from './parts/sheet';
import type { Workbook } from './parts/workbook';
import {
  escapeXml,
  newElement,
  prefixOf,
  replaceElements,
  withAttributes,
  writeElement,
  type Element,
} from './parts/xml';

export interface SheetEdit {
  plan: GridPlan;
  moves: Moves;
  /** How each column's values are written, by its position in the result. */
  notations: (Notation | undefined)[];
}

export interface PatchContext {
  workbook: Workbook;
  moves: SheetMoves;
  /** Formulas whose results an edit may have outdated. */
  stale: Set<string>;
}

const TEXT: Notation = { type: 'text' };

function describePrevious(workbook: Workbook, like: Element | undefined, text: string): PreviousCell {
  if (!like) return {};
  const isString = ['s', 'inlineStr'].includes(like.attributes.t ?? '');
  const kind = dateKindOf(workbook, like);
  return {
    numberAsText: isString && (isNumber(text) || /^(?:true|false)$/i.test(text)),
    hadValue: !isString && like.attributes.t !== 'str' && like.inner !== '',
    toSerial: kind && !isString ? (date) => dateSerial(date, kind, workbook.from1904) : undefined,
  };
}

export function patchCells(
  sheet: Sheet,
  edit: SheetEdit | undefined,
  { workbook, moves, stale }: PatchContext,
): string {
  const { data, rows: oldRows } = sheet;
  const prefix = prefixOf(data);
  const formulas = Map.groupBy(sheet.formulas, ({ row }) => row);
  const planned = edit?.plan.records ?? [];
  const columnOf = (origin: number) => (edit ? edit.moves.columns.to(origin) : origin);
  const formulaAt = (row: number | null, column: number | null) =>
    formulas.get(row ?? -1)?.find((formula) => formula.column === column);
  const originOf = (column: number) => edit?.plan.columns[column] ?? null;
  const overwritesFormula = planned.some(({ origin, changes }) =>
    [...changes.keys()].some((column) => formulaAt(origin, originOf(column))),
  );
  // A shared formula is stored only in its first cell, so each cell gets a copy before any is moved or overwritten.
  const unshare = overwritesFormula || moves.size > 0;

  function keepCell(cell: Element, row: number, column: number, name: string): string {
    const formula = formulaAt(row, column);
    let { inner } = cell;
    if (formula && unshare) {
      inner = replaceElements(inner, 'f', (found) => {
        const range = found.attributes.ref;
        const isShared = found.attributes.t === 'shared';
        const changes: Record<string, string | null> = isShared
          ? { t: null, si: null, ref: null }
          : { ref: range ? (edit?.moves.range(range, false) ?? range) : null };
        const moved = moveFormula(formula.text, sheet.name, moves, { cell: formula });
        return { ...withAttributes(found, changes), inner: escapeXml(moved) };
      });
    }
    // An outdated result is removed, so that a spreadsheet recalculates it and no other program reads the old value.
    const isStale = formula !== undefined && stale.has(cellKey(sheet.name, row, column));
    if (isStale) inner = replaceElements(inner, 'v', () => '');
    return writeElement(withAttributes({ ...cell, inner }, isStale ? { r: name, t: null } : { r: name }));
  }

  function writeRow(place: number, { kind, origin, template, changes, mark }: PlannedRecord): string {
    const old = oldRows.get(origin ?? template);
    const isTouched = formulas
      .get(origin ?? -1)
      ?.some(({ column }) => unshare || stale.has(cellKey(sheet.name, origin!, column)));
    if (origin === place && changes.size === 0 && !mark && !isTouched && !edit?.plan.reshaped) {
      if (!old) return '';
      return old.attributes.r
        ? sheet.xml.slice(old.start, old.end)
        : writeElement(withAttributes(old, { r: place + 1 }));
    }
    if (!old && changes.size === 0 && !mark) return '';
    if (place > LAST_ROW) refuse('tooManyRows', { limit: LAST_ROW + 1 });

    const oldCells = cellsOfRow(old);
    const cells = new Map<number, string>();
    const write = (column: number, text: string, like: Element | undefined, likeText = '') => {
      const attributes = { r: cellName(place, column), s: like?.attributes.s ?? null };
      const notation = (kind === 'data' && edit?.notations[column]) || TEXT;
      const written = () =>
        writeCell(prefix, attributes, text, notation, describePrevious(workbook, like, likeText));
      cells.set(column, withPlace(`${sheet.name}!${attributes.r}`, written));
    };
    /** A new column's cells are styled like those to their left, unless those are dates. */
    const templateForNewCell = (column: number) => {
      const left = edit!.plan.columns.findLast((other, at) => at < column && other !== null);
      const neighbour = oldCells.get(left ?? -1);
      return neighbour && !dateKindOf(workbook, neighbour) ? { ...neighbour, inner: '' } : undefined;
    };
    for (const [from, cell] of oldCells) {
      const column = columnOf(from);
      if (column === null) continue;
      if (origin === null) write(column, '', cell);
      else cells.set(column, keepCell(cell, origin, from, cellName(place, column)));
    }
    for (const [column, text] of changes) {
      const from = originOf(column);
      if (formulaAt(origin, from)?.array)
        refuse('partOfArray', {}, { place: `${sheet.name}!${cellName(origin!, from!)}` });
      if (from === null) write(column, text, templateForNewCell(column));
      else write(column, text, oldCells.get(from), sheet.records[origin ?? template]?.[from]);
    }
    const inner = [...cells]
      .sort(([a], [b]) => a - b)
      .map(([, cell]) => cell)
      .join('');
    const row = withMark(old ?? newElement(`${prefix}row`, {}), mark ?? sheet.marks.get(origin ?? -1));
    const attributes = { r: place + 1, spans: null, ...(origin === null && { hidden: null }) };
    return writeElement({ ...withAttributes(row, attributes), inner });
  }

  const keepRow = (row: number) =>
    writeRow(edit?.moves.rows.to(row) ?? row, {
      kind: 'note',
      origin: row,
      template: row,
      changes: new Map(),
    });
  const unplanned = [...oldRows.keys()].filter((row) => !edit || row >= sheet.records.length);
  const rows = [...planned.map((record, place) => writeRow(place, record)), ...unplanned.map(keepRow)];
  return writeElement({ ...data, inner: rows.join('') });
}
