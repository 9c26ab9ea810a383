// A loose cell is named by its address at import, and keeps that name when rows are added above it. Otherwise an edit or
// a target would pass to whichever cell came to have that address.
import { freeName } from '../../../core/tables/names';
import { textOf, type Table } from '../../../core/tables/table';

/** `cells` has the address and the label of each. `addresses` are where the rows of `earlier` last were. */
export function namesOfCells(cells: string[][], earlier?: Table, addresses: string[] = []): string[] {
  const known = (earlier?.rows ?? []).map((row, at) => {
    const [name = '', label = ''] = earlier!.columns.map((column) => textOf(row, column));
    return { name, label, address: addresses[at] ?? name };
  });
  const free = new Map(known.map(({ name, address }) => [address, name]));
  const byLabel = Map.groupBy(known, ({ label }) => label);
  const names = new Map<string[], string>();
  for (const [label, alike] of Map.groupBy(cells, ([, label]) => label!)) {
    const before = byLabel.get(label);
    if (before?.length !== alike.length) continue;
    alike.forEach((cell, at) => names.set(cell, before[at]!.name));
    for (const { address } of before) free.delete(address);
  }
  const taken = new Set(known.map(({ name }) => name));
  return cells.map(
    (cell) => names.get(cell) ?? free.get(cell[0]!) ?? freeName(cell[0]!, (name) => taken.has(name)),
  );
}
