// Finds the formulas in a workbook that somebody has written or edited. A formula does not count if Excel merely
// adjusted its references when rows or columns were inserted, deleted or moved.
import { areaOf, changeReferences, scanFormula, type Reference } from '../excel/addresses';
import type { SheetCell } from '../excel/cells';
import { cellKey, type SheetFormula } from '../sources/workbook-file';
import { Movement, movementsBetween, type TableMovement, type Workbook } from './workbook-moves';

export interface WrittenFormula extends SheetFormula {
  /** The formula that its cell had. */
  old?: SheetFormula;
  /** Whether the earlier state lacks its record, or its field. */
  isInNewRecord: boolean;
  isInNewField: boolean;
  /** Whether the earlier state has any formula in its field. */
  hasNeighbours: boolean;
  /** Whether it was only filled in from the records around it, after records were added, deleted or moved. */
  isCopy: boolean;
}

type Moves = Omit<TableMovement, 'sheet' | 'formerSheet'>;

const UNMOVED: Moves = {
  rows: new Movement(),
  columns: new Movement(),
  axis: 'row',
  isRearranged: false,
  renamedColumns: [],
};

/** A formula without its references, and without the differences in how programs spell it. */
const termsOf = (text: string): string =>
  changeReferences(text, () => null)
    .replace(/(?:'(?:[^']|'')+'|[\p{L}\p{N}_.]+)!(?=#REF!)/gu, '')
    .replace(/("[^"]*")|\s+|(?<=\b(?:TRUE|FALSE))\(\)/g, '$1');

/** LibreOffice saves TRUE and FALSE as functions, even in a cell that holds nothing else. */
const formulasOf = (workbook: Workbook | undefined) =>
  workbook?.file.formulas.filter(({ text }) => !/^(?:TRUE|FALSE)\(\)$/.test(text)) ?? [];

const fieldKey = (cell: SheetCell, axis: Moves['axis']) => cellKey({ ...cell, [axis]: -1 });

export class FormulaComparison {
  readonly #earlier: Map<string, SheetFormula>;
  readonly #later: SheetFormula[];
  readonly #fields: Set<string>;
  readonly #bySheet: Map<string, TableMovement[]>;
  readonly #renamedColumns: Map<string, string>;

  constructor(before: Workbook | undefined, after: Workbook | undefined) {
    const earlier = formulasOf(before);
    this.#earlier = new Map(earlier.map((old) => [cellKey(old), old]));
    this.#later = formulasOf(after);
    this.#fields = new Set(earlier.flatMap((old) => [fieldKey(old, 'row'), fieldKey(old, 'column')]));
    const movements = before && after ? movementsBetween(before, after) : [];
    this.#bySheet = Map.groupBy(movements, ({ sheet }) => sheet.toUpperCase());
    this.#renamedColumns = new Map(movements.flatMap(({ renamedColumns }) => renamedColumns));
  }

  /** The formulas that the earlier state lacks, or has with other terms or pointing at other cells. */
  written(): WrittenFormula[] {
    return this.#later.flatMap((formula) => {
      if (this.#earlierAt(formula).some((old) => this.#isSame(old, formula))) return [];
      const moves = this.#movesOf(formula);
      const [row, column] = [moves.rows.originOf(formula.row), moves.columns.originOf(formula.column)];
      const [record, field] = moves.axis === 'row' ? [row, column] : [column, row];
      const place = { sheet: this.#formerName(formula.sheet), row: row ?? -2, column: column ?? -2 };
      const old = this.#earlier.get(cellKey(place));
      // A series is linked anew by position, so the model may be whatever stood here or next to here.
      const models = [0, -1, 1].map((step) =>
        cellKey({ ...place, [moves.axis]: formula[moves.axis] + step }),
      );
      const hasNeighbours = this.#fields.has(fieldKey(place, moves.axis));
      const isFilledFrom = (model?: SheetFormula) =>
        model !== undefined && this.#isSame(model, formula, true);
      const nearest = record === undefined ? this.#nearestTo(formula, place, moves) : [];
      const isCopy =
        moves.isRearranged &&
        (isFilledFrom(old) ||
          [...(record === undefined ? models : old ? models.slice(0, 1) : []), ...nearest].some((key) =>
            isFilledFrom(this.#earlier.get(key)),
          ));
      const isNew = { isInNewRecord: record === undefined, isInNewField: field === undefined };
      return { ...formula, old, ...isNew, hasNeighbours, isCopy };
    });
  }

  /** The formula that a cell had, if it has none now. */
  removedAt(cell: SheetCell): SheetFormula | undefined {
    return this.#earlierAt(cell, [this.#movesOf(cell)])[0];
  }

  /** The earlier cells, in a new record's field, of the old records on either side of it. */
  #nearestTo(cell: SheetCell, place: SheetCell, { rows, columns, axis }: Moves): string[] {
    return (axis === 'row' ? rows : columns)
      .originsAround(cell[axis])
      .map((origin) => cellKey({ ...place, [axis]: origin }));
  }

  #formerName = (sheet: string) => this.#bySheet.get(sheet.toUpperCase())?.[0]!.formerSheet ?? sheet;

  /** Where a sheet has several tables, a cell may have moved with any of them, or with none. */
  #movementsOn(sheet: string): Moves[] {
    const tables = this.#bySheet.get(sheet.toUpperCase()) ?? [];
    return tables.length === 1 ? tables : [...tables, UNMOVED];
  }

  /** The likeliest of those: that of the cell's own table, or else of one that it is in line with. */
  #movesOf({ sheet, row, column }: SheetCell): Moves {
    const all = this.#movementsOn(sheet);
    return (
      all.find(({ rows, columns }) => rows.covers(row) && columns.covers(column)) ??
      all.findLast(
        ({ rows, columns }) => !rows.covers(row) && columns.covers(column) && rows.isBefore(row),
      ) ??
      all.at(-1)!
    );
  }

  #earlierAt({ sheet, row, column }: SheetCell, movements = this.#movementsOn(sheet)): SheetFormula[] {
    return movements.flatMap(({ rows, columns }) => {
      const origin = { row: rows.originOf(row) ?? -1, column: columns.originOf(column) ?? -1 };
      return this.#earlier.get(cellKey({ sheet: this.#formerName(sheet), ...origin })) ?? [];
    });
  }

  /** With `mayBeFilled`, a reference may also have kept its distance from the formula, as in a copy. */
  #isSame(old: SheetFormula, now: SheetFormula, mayBeFilled = false): boolean {
    const renamed = old.text.replace(
      /(?<=\[)[^[\]]+(?=\])/g,
      (name) => this.#renamedColumns.get(name) ?? name,
    );
    if (old.text !== now.text && ![old.text, renamed].map(termsOf).includes(termsOf(now.text))) return false;
    const [was, is] = [old, now].map(({ text }) => scanFormula(text).references);
    const shift = mayBeFilled ? { row: now.row - old.row, column: now.column - old.column } : undefined;
    const isSameRange = (earlier: Reference, { sheet = now.sheet, corners }: Reference) => {
      if (this.#formerName(sheet).toUpperCase() !== (earlier.sheet ?? old.sheet).toUpperCase()) return false;
      const [from, to] = [areaOf(earlier.corners), areaOf(corners)];
      const isSameAlong = (axis: Moves['axis'], first: [number, number], second: [number, number]) =>
        this.#movementsOn(sheet).some(({ rows, columns }) => {
          const movement = axis === 'row' ? rows : columns;
          const isFixed = corners.every((corner) => corner[`${axis}IsFixed`]);
          const isFilled = (end: number, at: number) =>
            [0, isFixed ? 0 : shift![axis]].includes(end - first[at]!) ||
            movement.originOf(end) === first[at];
          return movement.isSameSpan(first, second) || (shift !== undefined && second.every(isFilled));
        });
      return (
        isSameAlong('row', [from.top, from.bottom], [to.top, to.bottom]) &&
        isSameAlong('column', [from.left, from.right], [to.left, to.right])
      );
    };
    return was!.length === is!.length && is!.every((reference, at) => isSameRange(was![at]!, reference));
  }
}
