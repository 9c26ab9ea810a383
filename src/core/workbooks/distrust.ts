import { areaName, cellName } from '../excel/addresses';
import type { Distrust } from '../excel/calculation';
import type { SheetCell, SheetRange } from '../excel/cells';
import { inEveryLanguage } from '../i18n/translator';

export const placeName = ({ sheet, row, column }: SheetCell): string => `${sheet}!${cellName(row, column)}`;

/** Names cells by their runs down a column, as in `Units!C2:C9, Units!F4`. Those past `limit` runs are only counted. */
export function placeNames(cells: readonly SheetCell[], limit = 30): string {
  const runs: SheetRange[] = [];
  for (const [sheet, own] of Map.groupBy(cells, (cell) => cell.sheet))
    for (const { row, column } of own.toSorted((a, b) => a.column - b.column || a.row - b.row)) {
      const last = runs.at(-1);
      if (last?.sheet === sheet && last.left === column && last.bottom === row - 1) last.bottom = row;
      else runs.push({ sheet, top: row, bottom: row, left: column, right: column });
    }
  const others = runs.slice(limit).reduce((sum, { top, bottom }) => sum + bottom - top + 1, 0);
  const names = runs.slice(0, limit).map((run) => `${run.sheet}!${areaName(run)}`);
  return names.join(', ') + (others > 0 ? ` (+${others})` : '');
}

/** The details of a message that says why a formula is not calculated. */
export const describeDistrust = ({ cell, reason, name }: Distrust) => ({
  formula: placeName(cell),
  reason: inEveryLanguage(({ t }) => t(`distrust.${reason}`, { name })),
});
