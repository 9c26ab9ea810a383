// Follows a workbook's formulas back to the cells of its tables.
import type { CellRef } from '../base/cell-ref';
import type { SheetCell, SheetRange } from '../excel/cells';
import type { Snapshot } from '../project/snapshot';
import { cellKey } from '../sources/workbook-file';
import { textOf } from '../tables/table';
import type { TableCell } from './followed-table';
import { refOf, type LiveWorkbook } from './live-workbook';
import { liveWorkbook } from './open';

/** For each sheet: what its tables hold, and the formulas outside them, by row and column. */
type SheetIndex = Map<string, (TableCell | SheetCell)[][]>;
const indexes = new WeakMap<LiveWorkbook, SheetIndex>();

function indexOf(workbook: LiveWorkbook): SheetIndex {
  if (indexes.has(workbook)) return indexes.get(workbook)!;
  const index: SheetIndex = new Map();
  const put = ({ sheet, row, column }: SheetCell, content: TableCell | SheetCell) =>
    (((index.get(sheet) ?? index.set(sheet, []).get(sheet)!)[row] ??= [])[column] = content);
  for (const formula of workbook.file.formulas) put(formula, formula);
  for (const table of workbook.tables)
    for (const row of table.rows.keys())
      for (const column of table.columns.keys()) {
        const cell = { table, row, column };
        const place = workbook.placeOf(cell);
        if (place) put(place, cell);
      }
  indexes.set(workbook, index);
  return index;
}

const within = (index: SheetIndex, { sheet, top, left, bottom, right }: SheetRange) =>
  (index.get(sheet) ?? []).slice(top, bottom + 1).flatMap((cells) => cells.slice(left, right + 1));

const isEmpty = ({ table, row, column }: TableCell) =>
  textOf(table.rows[row]!, table.columns[column]!) === '';

/** The cell's workbook formula, even if it is typed over. */
export function workbookFormula(snapshot: Snapshot, ref: CellRef) {
  const { source } = snapshot.head(ref.table);
  const workbook = source?.sheet && liveWorkbook(snapshot, source.source);
  const own = workbook?.cellAt(ref);
  const place = own && workbook!.withFormula(own)?.place;
  if (!workbook || !place) return undefined;
  const { calculation } = workbook;
  return {
    text: calculation.formulaAt(place)!.text,
    /** The cells that it reads. A formula outside the tables, such as a total, is passed through to what that reads. */
    reads(): CellRef[] {
      const [found, pending] = [new Set<TableCell>(), new Map([[cellKey(place), place]])];
      for (const formula of pending.values())
        for (const range of calculation.readsOf(formula)) {
          const isOneCell = range.top === range.bottom && range.left === range.right;
          for (const cell of within(indexOf(workbook), range))
            if (!('table' in cell)) pending.set(cellKey(cell), cell);
            else if (isOneCell || !isEmpty(cell)) found.add(cell);
        }
      return [...found].map(refOf);
    },
    /** The cells without a workbook formula that its result rests on now. */
    inputs: (): CellRef[] =>
      calculation.inputsBehind(place).flatMap(({ sheet, row, column }) => {
        const cell = indexOf(workbook).get(sheet)?.[row]?.[column];
        return cell && 'table' in cell ? refOf(cell) : [];
      }),
  };
}
