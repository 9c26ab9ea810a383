// The cells behind an item that are not its own: those that its formulas read, and those that give its enemies' HP.
import type { ModelInfo } from '../../../sdk';
import type { CellRef } from '../../base/cell-ref';
import { findModel, resolveParams } from '../../binding/field-values';
import type { ReadCell } from '../../binding/model-input';
import { modelAsBound } from '../../binding/row-filter';
import type { Params } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import { readStage } from '../../spawns/bind';
import { Enemies } from '../../spawns/enemies';
import type { AnyRows } from '../../spawns/input-rows';
import { columnOf } from '../../project/draft';
import { mixOf } from './item-names';
import { itemsOf, scheduleFor } from './items';
import { timelineScenario } from './read';

/** A formula that adds up a whole table reads too many cells to list. */
const MAX_CELLS = 24;

export interface LinkedCell {
  cell: CellRef;
  /** Its row, as in `Enemies[bat]`. */
  row: string;
  column: string;
  address: string;
  text: string;
}

export interface ItemCells {
  id: string;
  /** For each of the item's fields that comes from a formula: the cells that the formula reads. */
  fed: Record<string, LinkedCell[]>;
  enemies: { name: string; table: number; row: number; hp: LinkedCell[] }[];
}

export function readItemCells(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  { scenario, id, params: shown }: { scenario: string; id: string; params?: Params },
): ItemCells {
  const { binding, params, model: modelName } = timelineScenario(snapshot, models, scenario, shown);
  const model = modelAsBound(findModel(models, modelName), binding);
  const { plan, rows, stage, report } = readStage(snapshot, model, binding, resolveParams(model, [params]));
  const item = itemsOf({ plan }).find((any) => any.id === id);
  if (!item) return { id, fed: {}, enemies: [] };

  const link = (cells: ReadCell[]): LinkedCell[] => {
    const distinct = [...new Map(cells.map((read) => [JSON.stringify(read.cell), read])).values()];
    return (distinct.length > MAX_CELLS ? [] : distinct).map(({ cell, address, text }) => {
      const head = snapshot.head(cell.table);
      const row = address.slice(0, address.lastIndexOf(']') + 1);
      return { cell, address, text, row, column: columnOf(head, cell.column).name };
    });
  };
  const ofRow = report.cells.filter(
    ({ input, row, field }) =>
      input === item.part && row === item.values.key && typeof binding[input]!.fields[field] === 'object',
  );
  const fed = [...Map.groupBy(ofRow, ({ field }) => field)].map(([field, cells]) => [field, link(cells)]);

  const indexOf = (input: AnyRows | undefined, row: number | undefined) =>
    [...(input?.values.keys() ?? [])].find((index) => input!.row(index).id === row);
  const wave = item.kind === 'group' ? scheduleFor({ plan }).waves[item.group.wave] : undefined;
  const isGroupRow = item.part === 'triggers' || (wave && rows.triggers?.sheet === rows.waves!.sheet);
  new Enemies(rows.enemies).moveTo({
    stage,
    wave: indexOf(rows.waves, wave?.planned.row),
    group: isGroupRow ? indexOf(rows[item.part], item.row) : undefined,
    waveNumber: wave?.number,
    waveStart: wave?.start ?? item.time,
  });
  const indexes = new Map([...(rows.enemies?.values ?? [])].map(([index, { key }]) => [key, index]));
  const enemies = [...new Map(mixOf({ plan }, item).map((entry) => [entry.name, entry.enemy]))].flatMap(
    ([name, { key }]) => {
      const [index, first] = [indexes.get(key), report.cells.length];
      if (index === undefined) return [];
      rows.enemies!.readAgain(index);
      const hp = link(report.cells.slice(first).filter(({ field }) => field === 'hp'));
      return { name, table: rows.enemies!.sheet.head.id, row: rows.enemies!.row(index).id, hp };
    },
  );
  return { id, fed: Object.fromEntries(fed), enemies };
}
