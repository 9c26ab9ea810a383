import type { GridPlan } from '../grid/plan-grid';
import type { Moves } from './moves';
import type { Area } from './references';
import type { Sheet } from './sheet';

/**
 * The merged areas that are left, in their new places. An area stays merged while all its rows agree. Otherwise it
 * is split, and `plan` gets each row's own text, which until now only the first cell held.
 */
export function settleMerges(sheet: Sheet, plan: GridPlan, moves: Moves): Area[] {
  return sheet.merges.flatMap((before) => {
    const area = moves.area(before);
    if (!area) return [];
    const rows = plan.records.slice(area.top, area.bottom + 1);
    const column = moves.columns.to(before.left);
    const old = column === null ? '' : (sheet.records[before.top]?.[before.left] ?? '');
    const texts = rows.map(({ origin, changes }) => changes.get(area.left) ?? (origin === null ? '' : old));
    const hidesEdit = rows.some(({ changes }) =>
      [...changes].some(([at, text]) => at > area.left && at <= area.right && text !== ''),
    );
    const staysMerged = !hidesEdit && texts.every((text) => text === texts[0]);
    rows.forEach(({ origin, changes }, at) => {
      if (staysMerged && at > 0) changes.delete(area.left);
      else if (origin !== before.top && (texts[at] !== '' || changes.has(area.left)))
        changes.set(area.left, texts[at]!);
    });
    return staysMerged && (area.top < area.bottom || area.left < area.right) ? [area] : [];
  });
}
