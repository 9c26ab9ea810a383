import { cellKey } from '../../../core/sources/excel-formulas';
import type { GridPlan } from '../layout/plan-grid';
import type { Moves } from './moves';
import type { Area } from './parts/references';
import type { Sheet } from './parts/sheet';

/** A merged area before the edit. Only its first cell held the text. */
interface Merge extends Area {
  text: string;
  /** Whether that cell holds a formula or is read by one, in which case its text cannot move to another cell. */
  isInFormula: boolean;
}

/** The columns that stay merged. A value stays in its own column, but a title moves to the first merged column. */
function columnsOf(merge: Merge, plan: GridPlan, moves: Moves): Pick<Area, 'left' | 'right'> | null {
  const own = moves.columns.to(merge.left);
  const pieces = moves.columns.pieces(merge.left, merge.right);
  const piece = pieces.find(([left, right]) => own === null || (own >= left && own <= right));
  if (!piece) return null;
  const [left, right] = piece;
  if (own === null || own === left) return { left, right };
  const record = plan.records[moves.rows.to(merge.top) ?? -1];
  if (record?.kind !== 'note' || merge.isInFormula) return { left: own, right };
  if (!record.changes.has(own)) record.changes.set(left, merge.text).set(own, '');
  return { left: record.changes.has(left) ? left : own, right };
}

/** Decides whether one piece of an old merge stays merged, and updates `plan` with the texts that its rows then need. */
function staysMergedAfterEdit(merge: Merge, area: Area, plan: GridPlan): boolean {
  const rows = plan.records.slice(area.top, area.bottom + 1);
  const texts = rows.map(
    ({ origin, changes }) => changes.get(area.left) ?? (origin === null ? '' : merge.text),
  );
  const hidesEdit = rows.some(({ changes }) =>
    [...changes].some(([at, text]) => at > area.left && at <= area.right && text !== ''),
  );
  const hidesFormula = merge.isInFormula && rows.some(({ origin }, at) => at > 0 && origin === merge.top);
  const staysMerged = !hidesEdit && !hidesFormula && texts.every((text) => text === texts[0]);
  rows.forEach(({ origin, changes }, at) => {
    if (staysMerged && at > 0) {
      if (origin === merge.top) changes.set(area.left, '');
      else changes.delete(area.left);
    } else if (origin !== merge.top && (texts[at] !== '' || changes.has(area.left)))
      changes.set(area.left, texts[at]!);
  });
  return staysMerged && (area.top < area.bottom || area.left < area.right);
}

/**
 * Returns the merged areas after the edit. Rows stay merged if they are still adjacent and have the same text.
 * Otherwise they are split, and `plan` is updated so that each row has its own copy of the text.
 */
export function moveMerges(sheet: Sheet, plan: GridPlan, moves: Moves, inFormulas: Set<string>): Area[] {
  return sheet.merges.flatMap((before) => {
    const { top, bottom, left } = before;
    const text = moves.columns.to(left) === null ? '' : (sheet.records[top]?.[left] ?? '');
    const merge = { ...before, text, isInFormula: inFormulas.has(cellKey(sheet.name, top, left)) };
    const columns = columnsOf(merge, plan, moves);
    if (!columns) return [];
    return moves.rows
      .pieces(top, bottom)
      .map(([first, last]) => ({ ...columns, top: first, bottom: last }))
      .filter((area) => staysMergedAfterEdit(merge, area, plan));
  });
}
