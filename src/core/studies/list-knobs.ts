// Lists every number that a run reads as a knob. A formula's result is replaced by the cells that it reads.
import type { CellRef } from '../base/cell-ref';
import { applicable } from '../binding/models';
import { traceCell } from '../formulas/trace';
import type { Snapshot } from '../project/snapshot';
import type { KnobSpec } from '../project/study';
import type { ResolvedRequest } from '../scenarios/request';
import { formatAddress, formatRowName, parseCellAddress } from '../tables/address';
import { nestedPaths, readNested } from '../tables/nested';
import { readQuantity } from '../tables/quantities';
import { quantityOf } from '../tables/quantity-columns';
import { mentionsIn } from '../usages/formula-holders';

const STEPS = /^(?:\.[\p{L}\p{N}_]+|\[\d+\])*/u;

/** For each nested column, finds the paths into it that formulas name, such as `hp.` in `stats.hp`. */
function pathsNamed(snapshot: Snapshot, scenario: string) {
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

export function listKnobs(snapshot: Snapshot, { input, model, scenario }: ResolvedRequest): KnobSpec[] {
  const seen = new Set<string>();
  let named: ReturnType<typeof pathsNamed> | undefined;
  const leavesOf = ({ cell, address, text }: { cell: CellRef; address: string; text: string }): string[] => {
    if (seen.size === seen.add(`${cell.table} ${cell.row} ${cell.column}`).size) return [];
    const table = snapshot.table(cell.table);
    const column = table.columns.find(({ id }) => id === cell.column)!;
    const trace = column.formula === undefined ? undefined : traceCell(snapshot, cell);
    if (trace && !trace.override) return trace.inputs.flatMap(leavesOf);
    if (table.key.includes(column.id) || ['reference', 'boolean'].includes(column.type)) return [];
    const isNumber = (read: ReturnType<typeof readQuantity>) => read !== null && read !== 'unclear';
    if (column.type !== 'nested' && column.type !== 'list')
      return isNumber(quantityOf(table, column, text)) ? [address] : [];
    const starts = (named ??= pathsNamed(snapshot, scenario)).get(`${table.id} ${column.id}`);
    const rowName = formatRowName(parseCellAddress(address).row);
    return nestedPaths(text)
      .filter((path) => starts?.some(({ start }) => `${path.join('.')}.`.startsWith(start)) ?? true)
      .filter((path) => isNumber(readQuantity(readNested(text, path), { bareM: column.bareM })))
      .map((path) => formatAddress(table.name, rowName, [column.name, ...path].join('.')));
  };
  const numeric = input.cells.filter(
    (read) => model.inputs[read.input]!.fields[read.field]!.kind === 'number',
  );
  const params = applicable(model, model.params, input.params).flatMap(([name, { kind }]) =>
    kind === 'number' ? `@${name}` : [],
  );
  return [...numeric.flatMap(leavesOf), ...params].map((address) => ({ address }));
}
