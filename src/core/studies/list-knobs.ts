// Lists every number that a run reads as a knob. A formula's result is replaced by the cells that it reads.
import type { CellRef } from '../base/cell-ref';
import { uniqueBy } from '../base/lists';
import { applicable } from '../binding/models';
import { inputsBehind, refKey } from '../formulas/trace';
import { columnOf } from '../project/draft';
import type { Snapshot } from '../project/snapshot';
import type { KnobSpec } from '../project/study';
import type { ResolvedRequest } from '../scenarios/request';
import type { LocatedCell } from '../tables/locate';
import { nestedPaths, readNested } from '../tables/nested';
import { readQuantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import { textOf } from '../tables/table';
import { mentionsIn } from '../usages/formula-holders';
import { workedOutTest } from './pick-cells';
import { addressOf } from '../tables/cell-label';

const STEPS = /^(?:\.[\p{L}\p{N}_]+|\[\d+\])*/u;

/** For each nested column, finds the paths into it that formulas name, such as `hp.` in `stats.hp`. */
function pathsNamed(snapshot: Snapshot, scenario?: string) {
  const named = mentionsIn(snapshot)
    .filter(
      ({ owner }) =>
        owner.collection === 'tables' || (owner.collection === 'scenarios' && owner.name === scenario),
    )
    .flatMap(({ text, mentions }) =>
      mentions.flatMap((mention) => {
        if (mention.kind !== 'column') return [];
        const steps = STEPS.exec(text.slice(mention.end))![0].match(/[^.[\]]+/g) ?? [];
        return {
          column: `${mention.table} ${mention.column}`,
          start: steps.map((step) => `${step}.`).join(''),
        };
      }),
    );
  return Map.groupBy(named, ({ column }) => column);
}

/** The typed numbers that these cells hold or rest on. `scenario` is the one that reads the cells, if any does. */
export function numbersBehind(
  snapshot: Snapshot,
  cells: readonly CellRef[],
  scenario?: string,
): LocatedCell[] {
  const positions = new Map<number, Map<number, number>>();
  const locate = (cell: CellRef): LocatedCell => {
    const table = snapshot.table(cell.table);
    if (!positions.has(table.id)) positions.set(table.id, new Map(table.rows.map(({ id }, at) => [id, at])));
    const index = positions.get(table.id)!.get(cell.row)!;
    return {
      table,
      row: table.rows[index]!,
      index,
      column: columnOf(snapshot.head(table.id), cell.column),
      path: [],
    };
  };
  let named: ReturnType<typeof pathsNamed> | undefined;
  const numbersIn = (cell: LocatedCell): LocatedCell[] => {
    const { table, row, column } = cell;
    const text = textOf(row, column);
    if (table.key.includes(column.id) || column.role || ['reference', 'boolean'].includes(column.type))
      return [];
    const isNumber = (read: ReturnType<typeof readQuantity>) => read !== null && read !== 'unclear';
    if (column.type !== 'nested' && column.type !== 'list')
      return isNumber(quantityOf(table, column, text)) ? [cell] : [];
    const starts = (named ??= pathsNamed(snapshot, scenario)).get(`${table.id} ${column.id}`);
    return nestedPaths(text)
      .filter((path) => starts?.some(({ start }) => `${path.join('.')}.`.startsWith(start)) ?? true)
      .filter((path) => isNumber(readQuantity(readNested(text, path), { bareM: column.bareM })))
      .map((path) => ({ ...cell, path }));
  };
  const isWorkedOut = workedOutTest(snapshot);
  const typed = uniqueBy(cells, refKey).flatMap((cell) =>
    isWorkedOut(locate(cell)) ? inputsBehind(snapshot, cell) : cell,
  );
  return uniqueBy(typed, refKey).map(locate).flatMap(numbersIn);
}

export function listKnobs(snapshot: Snapshot, { input, model, scenario }: ResolvedRequest): KnobSpec[] {
  const numeric = input.cells.filter(
    (read) => model.inputs[read.input]!.fields[read.field]!.kind === 'number',
  );
  // A length of 0 means that the stage is not cut short, so a little more is no small change.
  const isOff = (name: string) => model.timeline && name === 'lengthSec' && !input.params[name];
  const params = applicable(model, model.params, input.params).flatMap(([name, { kind }]) =>
    kind === 'number' && !isOff(name) ? `@${name}` : [],
  );
  const cells = numbersBehind(
    snapshot,
    numeric.map(({ cell }) => cell),
    scenario,
  );
  return [...cells.map(addressOf), ...params].map((address) => ({ address }));
}
