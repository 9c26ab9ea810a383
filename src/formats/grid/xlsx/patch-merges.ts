import { refuse } from '../../../core/base/problems';
import { areaName } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import type { SheetPlan } from '../layout/plan-sheet';
import { overlaps, type Place } from '../layout/region';
import type { Sheet } from './parts/sheet';

/** A merged area before the edit. Only its first cell held the text. */
interface Merge extends Area {
  text: string;
  /** Whether that cell holds a formula or is read by one, in which case its text cannot move to another cell. */
  isInFormula: boolean;
}

/** The part of a piece that stays merged. A value stays in its own column, but a title moves to the first merged column. */
function fitted(merge: Merge, piece: Area, own: number | undefined, plan: SheetPlan): Area {
  if (own === undefined || own === piece.left) return piece;
  const { changes } = plan;
  const [first, start] = [
    plan.moves.to({ row: merge.top, column: merge.left }),
    { row: piece.top, column: piece.left },
  ];
  const isTitle = first?.row === piece.top && (plan.describe(first).kind ?? 'note') === 'note';
  if (!isTitle || merge.isInFormula) return { ...piece, left: own };
  if (!changes.has(first)) changes.set(start, merge.text).set(first, '');
  return changes.has(start) ? piece : { ...piece, left: own };
}

/** Decides whether one piece of an old merge stays merged, and updates `plan` with the texts that its rows then need. */
function staysMergedAfterEdit(merge: Merge, area: Area, plan: SheetPlan, tables: Area[]): boolean {
  const { changes, moves, sheet } = plan;
  const rows = [];
  for (let row = area.top; row <= area.bottom; row++) {
    const place = { row, column: area.left };
    const origin = moves.from(place)?.row;
    if (origin !== undefined && origin >= sheet.records.length) break;
    rows.push({ place, origin, text: changes.get(place) ?? (origin === undefined ? '' : merge.text) });
  }
  const hidesEdit = rows.some(({ place }) =>
    [...(changes.rows.get(place.row) ?? [])].some(
      ([at, text]) => at > area.left && at <= area.right && text !== '',
    ),
  );
  const hidesFormula = merge.isInFormula && rows.some(({ origin }, at) => at > 0 && origin === merge.top);
  // Excel allows no merged cell in a table.
  const isInTable = tables.some((table) => overlaps(table, area));
  const [first] = rows;
  const staysMerged =
    !isInTable && !hidesEdit && !hidesFormula && rows.every(({ text }) => text === first!.text);
  rows.forEach(({ place, origin, text }, at) => {
    if (staysMerged && at > 0) {
      if (origin === merge.top) changes.set(place, '');
      else changes.delete(place);
    } else if (origin !== merge.top && (text !== '' || changes.has(place))) changes.set(place, text);
  });
  return staysMerged && (area.top < area.bottom || area.left < area.right);
}

/**
 * Returns the merged areas after the edit. Rows stay merged if they are still adjacent and have the same text.
 * Otherwise they are split, and `plan` is updated so that each row has its own copy of the text.
 */
export function moveMerges(
  sheet: Sheet,
  plan: SheetPlan,
  isInFormula: (place: Place) => boolean,
  tables: Area[],
): Area[] {
  return sheet.merges.flatMap((before) => {
    if (plan.moves.tears(before))
      refuse('mergeWouldTear', {}, { place: `${sheet.name}!${areaName(before)}` });
    const first = { row: before.top, column: before.left };
    const own = plan.moves.area({ ...before, right: before.left })?.left;
    const text = own === undefined ? '' : (sheet.records[first.row]?.[first.column] ?? '');
    const merge = { ...before, text, isInFormula: isInFormula(first) };
    const pieces = plan.moves.pieces(before);
    const kept = pieces.find(({ left, right }) => own === undefined || (own >= left && own <= right));
    return pieces
      .filter(({ left }) => left === kept?.left)
      .map((piece) => fitted(merge, piece, own, plan))
      .filter((area) => staysMergedAfterEdit(merge, area, plan, tables));
  });
}
