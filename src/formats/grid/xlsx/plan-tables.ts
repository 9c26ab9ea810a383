// Works out what becomes of Excel tables, within what Excel accepts without calling the file damaged.
import { refuse } from '../../../core/base/problems';
import { areaName } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { freeName } from '../../../core/tables/names';
import { disturbs } from '../layout/moves';
import type { GridPlan, PlannedRecord } from '../layout/plan-grid';
import type { SheetPlan } from '../layout/plan-sheet';
import { overlaps } from '../layout/region';
import type { Archive } from './parts/archive';
import type { Sheet } from './parts/sheet';
import { tablePartsOf, type TablePart } from './parts/tables';
import { filteredArea } from './patch-filters';
import type { MovedTable } from './table-references';

const MAX_NAME_LENGTH = 255;

function fitRows(records: PlannedRecord[], { top, bottom, hasHeader, hasTotals }: TablePart): void {
  const [first, last] = [top + Number(hasHeader), bottom - Number(hasTotals)];
  const isFrom = (start: number) => (record: PlannedRecord) =>
    record.origin !== null && record.origin >= start && record.origin <= last;
  const totalsPlace = hasTotals ? records.findIndex(({ origin }) => origin === bottom) : -1;
  const lastKept = records.findLastIndex(isFrom(top));
  if (lastKept < 0 && totalsPlace < 0) return;
  const totals = totalsPlace < 0 ? [] : records.splice(totalsPlace, 1);
  const start = lastKept < 0 ? totalsPlace : records.findLastIndex(isFrom(top)) + 1;
  let end = start;
  while (records[end]?.origin === null) end++;
  for (const record of hasTotals ? records : [])
    if (record.origin === null && record.template === bottom) record.template = last;
  for (const record of totals) record.kind = 'note';
  const isEmpty = end === start && !records.some(isFrom(first));
  const blank: PlannedRecord = { kind: 'note', origin: null, template: -1, changes: new Map() };
  records.splice(end, 0, ...(isEmpty ? [blank] : []), ...totals);
}

/**
 * Changes the rows of a plan for the cells in `unit`, before its moves are worked out. A totals row stays at the end of
 * its table, even if the project holds it as a record, and a table that loses all its rows keeps a blank one.
 */
export const fitPlanToTables = (tables: TablePart[]) => (plan: GridPlan, unit: Area) => {
  for (const table of tables) {
    const hasMoved = plan.records.some(({ origin }, place) => origin !== place);
    // A plan does not list the blank rows at the end of a sheet, and those are never deleted.
    const endsInPlan = overlaps(table, unit) && table.bottom <= unit.bottom;
    if (endsInPlan && (hasMoved || plan.records.length <= unit.bottom - unit.top))
      fitRows(plan.records, { ...table, top: table.top - unit.top, bottom: table.bottom - unit.top });
  }
};

/** A table's column names must be its header's texts. If one is empty, `plan` gets a name for it. */
function namesAfter(plan: SheetPlan, { before, origins }: Omit<MovedTable, 'after'>, after: Area): string[] {
  const given = new Set<string>();
  const isTaken = (name: string) =>
    given.has(name.toUpperCase()) || before.names.some((old) => old.toUpperCase() === name.toUpperCase());
  return Array.from({ length: after.right - after.left + 1 }, (_, offset) => {
    const column = after.left + offset;
    const kept = before.names[origins.get(column) ?? -1];
    const header = before.hasHeader ? { row: after.top, column } : undefined;
    const text = header && plan.textAt(header);
    const name = (header && plan.changes.has(header) ? text : (kept ?? text)) || freeName('Column', isTaken);
    if (given.has(name.toUpperCase()) || name.length > MAX_NAME_LENGTH) {
      const place = `${plan.sheet.name}!${areaName(before)}`;
      refuse('excelColumnName', { name, table: before.name, limit: MAX_NAME_LENGTH }, { place });
    }
    given.add(name.toUpperCase());
    if (header && name !== kept) plan.changes.set(header, name);
    return name;
  });
}

/** Returns null if nothing is left of the table. */
function areaAfter({ moves }: SheetPlan, before: TablePart) {
  const area = filteredArea(before, moves, !before.isQueried);
  if (!area) return null;
  const totals = before.hasTotals ? (moves.area({ ...before, top: before.bottom })?.top ?? null) : null;
  const hasTotals = totals !== null;
  // The blank row of an emptied table is new, so no range has moved over it.
  const top = !before.hasHeader && totals === area.top ? area.top - 1 : area.top;
  return { ...area, top, bottom: totals ?? Math.max(area.bottom, top + Number(before.hasHeader)), hasTotals };
}

/** Returns the sheet's tables, with their areas and column names before and after an edit. */
export function planTables(archive: Archive, sheet: Sheet, edit: SheetPlan): MovedTable[] {
  const { moves } = edit;
  const areas: Area[] = [];
  return tablePartsOf(archive, sheet.part).map((before) => {
    const origins = new Map(
      before.names.map((_, at) => [moves.columnsIn(before, before.left + at)?.left ?? -1, at]),
    );
    const table = { part: before.part, name: before.name, moves, origins, before };
    const area = edit.moves.isUnchanged ? before : areaAfter(edit, before);
    if (!area) return { ...table, after: null };
    const isCut =
      (before.hasHeader && moves.area({ ...before, bottom: before.top })?.top !== area.top) ||
      (before.isQueried &&
        moves.some(before, (step, found) => step.direction === 'column' && disturbs(step, found))) ||
      moves.tears(before) ||
      areas.some((other) => overlaps(other, area));
    if (isCut)
      refuse('excelTableCut', { table: before.name }, { place: `${sheet.name}!${areaName(before)}` });
    areas.push(area);
    const totalsEdits = (area.hasTotals && edit.changes.rows.get(area.bottom)) || undefined;
    return {
      ...table,
      totalsEdits,
      after: { ...before, ...area, names: namesAfter(edit, table, area) },
    };
  });
}

/** Whether a table needs writing, in a sheet where no cell has moved. */
export const isRelabelled = ({ before, after, totalsEdits }: MovedTable): boolean =>
  !!totalsEdits?.size || !after || after.names.some((name, at) => name !== before.names[at]);
