// Decides which cells of an edited table hold formulas: those that keep theirs, new records, and the links of a chain.
import { withPlace } from '../../../core/base/problems';
import { cellName, type Reference } from '../../../core/excel/addresses';
import { textOf } from '../../../core/tables/table';
import { byPlace, CellMap } from '../layout/cell-map';
import type { GridEdit, SheetPlan } from '../layout/plan-sheet';
import { placeInSheet, type Place } from '../layout/region';
import { chainOrder, findChains, formulaAtPosition, type Member } from './chains';
import type { SheetMoves } from './moves';
import { RecordFormulas, type Destination, type PlacedFormula } from './record-formulas';

/** A formula as it will be written, and the old place of the cell that it is taken from. */
export interface PlannedFormula {
  text: string;
  model: Place;
}

/** A cell that stands for its formula keeps it whatever its text, and any other loses it. */
export function heedResults(plan: SheetPlan): void {
  const formulas = byPlace(plan.sheet.formulas ?? []);
  for (const { grid, edit, rows } of plan.edits.values()) {
    if (!edit.holdsResult || formulas.rows.size === 0) continue;
    edit.table.rows.forEach((row, index) =>
      edit.table.columns.forEach((column, position) => {
        const place = plan.placeOf(grid, rows[index]!, grid.placement.firstColumn + position);
        const origin = place && plan.moves.from(place);
        if (!origin || !formulas.has(origin)) return;
        if (edit.holdsResult!(index, position)) plan.changes.delete(place);
        else plan.changes.set(place, textOf(row, column));
      }),
    );
  }
}

/** One column of an edited table. */
interface Field {
  /** Each old record's formula. */
  formulas: (PlacedFormula | undefined)[];
  /** What an Excel table gives its new rows. */
  calculated?: PlacedFormula;
  placeOf(row: number): Place;
  /** Gives a row a formula, if its cell stands for one. Without a formula, it gets its text. */
  give(member: Member, formula: PlacedFormula | undefined, destination: Destination): void;
}

function planField(field: Field, table: RecordFormulas, members: Member[], { grid, edit }: GridEdit): void {
  const { formulas } = field;
  const lineOf = ({ row }: Member) => field.placeOf(row)[table.direction];
  const kept = new Map(members.flatMap((member) => (member.isNew ? [] : [[member.model, lineOf(member)]])));
  const distance = (member: Member, record: number) =>
    member.isNew
      ? lineOf(member) - (kept.get(record) ?? lineOf(members[0]!) + table.lines[record]! - table.lines[0]!)
      : table.lines[member.model]! - table.lines[record]!;
  // What the next record reads too is meant for all of them, although it has no `$`.
  const shiftFrom = (member: Member, record: number) => (reference: Reference, position: number) => {
    const shift = distance(member, record) || 0;
    const neighbour = formulas[record + 1] ?? formulas[record - 1];
    return shift === 0 || table.isEchoed(reference, neighbour, 0, position) ? 0 : shift;
  };

  const isPairs = grid.frame?.layout === 'pairs';
  const links = formulas.map((formula) => (isPairs ? undefined : formula && table.linkOf(formula)));
  const chains = findChains(links);
  const chainOf = new Map(
    chains.flatMap((chain) =>
      Array.from({ length: chain.last - chain.first + 1 }, (_, at) => [chain.first + at, chain]),
    ),
  );
  for (const [chain, own] of Map.groupBy(members, ({ model }) => chainOf.get(model))) {
    if (!chain) {
      for (const member of own.filter(({ isNew }) => isNew)) {
        const isCopy = edit.rowModels?.[member.row] !== undefined;
        if (isPairs && !isCopy) continue;
        const formula = (isCopy ? undefined : field.calculated) ?? formulas[member.model];
        const record = formula === field.calculated ? 0 : member.model;
        const lineAt = (offset: number) => (offset === 0 ? lineOf(member) : undefined);
        field.give(member, formula, { lineAt, shiftOf: shiftFrom(member, record) });
      }
      continue;
    }
    const order = chainOrder(chain, links, own);
    const lines = order.map(lineOf);
    const ends = new Map([
      [table.lines[chain.first]!, lines[0]!],
      [table.lines[chain.last]!, lines.at(-1)!],
    ]);
    order.forEach((member, position) => {
      const record = formulaAtPosition(chain, member.model, position, order.length);
      const linked = Math.min(chain.lastLinked, Math.max(chain.firstLinked, record));
      const lineAt = (offset: number) => {
        if (record !== linked && offset !== 0) return undefined;
        const nearest = Math.max(0, Math.min(lines.length - 1, position + offset));
        return lines[nearest]! + position + offset - nearest;
      };
      // A seed's reference is its record's own only if the chain has one like it.
      const fromSeed = (reference: Reference) =>
        table.isEchoed(reference, formulas[linked], table.lines[linked]! - table.lines[record]!)
          ? distance(member, record)
          : 0;
      const shiftOf = record === linked ? shiftFrom(member, record) : fromSeed;
      field.give(member, formulas[record], { lineAt, ends, shiftOf });
    });
  }
}

/** Returns the formulas that do more than follow their cells, by their new places, and updates the plan's texts. */
export function planFormulas(
  plan: SheetPlan,
  moves: SheetMoves,
  calculated: readonly PlacedFormula[],
): CellMap<PlannedFormula> {
  const planned = new CellMap<PlannedFormula>();
  const canBeCopied = (plan.sheet.formulas ?? []).filter(
    ({ text, array }) =>
      text !== '' && (!array || (array.top === array.bottom && array.left === array.right)),
  );
  const [formulas, ofTables] = [byPlace(canBeCopied), byPlace(calculated)];
  for (const own of plan.edits.values()) {
    const { grid, edit, rows } = own;
    const { records, firstColumn, data } = grid.placement;
    if (rows.length === records.length && edit.rowOrigins.every((origin, at) => origin === at)) continue;
    const table = new RecordFormulas(plan, own, moves);
    const indexes = new Map(records.map((record, at) => [record, at]));
    const members = rows
      .map((record, row): Member => {
        const { origin, template } = own.plan.records[record]!;
        return { row, model: indexes.get(template) ?? -1, isNew: origin === null };
      })
      .filter(({ isNew }) => !isNew || edit.holdsResult);
    edit.columnOrigins.forEach((origin, position) => {
      if (origin === null) return;
      const oldPlace = (record: number) => placeInSheet(grid.frame, record, firstColumn + origin);
      const field: Field = {
        formulas: records.map((record) => formulas.get(oldPlace(record))),
        calculated: table.direction === 'row' ? ofTables.get(oldPlace(records[0] ?? data)) : undefined,
        placeOf: (row) => plan.placeOf(grid, rows[row]!, firstColumn + position)!,
        give({ row, model, isNew }, formula, destination) {
          const place = field.placeOf(row);
          if (isNew ? !edit.holdsResult!(row, position) : !field.formulas[model] || plan.changes.has(place))
            return;
          if (formula) {
            const text = withPlace(`${plan.sheet.name}!${cellName(formula.row, formula.column)}`, () =>
              table.rewrite(formula, destination),
            );
            planned.set(place, { text, model: formula });
            plan.changes.delete(place);
          } else if (!isNew)
            plan.changes.set(place, textOf(edit.table.rows[row]!, edit.table.columns[position]!));
        },
      };
      if (field.calculated || field.formulas.some(Boolean)) planField(field, table, members, own);
    });
  }
  return planned;
}
