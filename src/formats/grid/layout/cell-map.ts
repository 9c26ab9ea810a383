import type { Place } from './region';

/** Something for each of a few cells of a sheet. */
export class CellMap<T> {
  readonly rows = new Map<number, Map<number, T>>();

  get({ row, column }: Place): T | undefined {
    return this.rows.get(row)?.get(column);
  }

  has(place: Place): boolean {
    return this.get(place) !== undefined;
  }

  set({ row, column }: Place, value: T): this {
    if (!this.rows.has(row)) this.rows.set(row, new Map());
    this.rows.get(row)!.set(column, value);
    return this;
  }

  delete({ row, column }: Place): void {
    this.rows.get(row)?.delete(column);
    if (this.rows.get(row)?.size === 0) this.rows.delete(row);
  }

  *entries(): Generator<[Place, T]> {
    for (const [row, cells] of this.rows) for (const [column, value] of cells) yield [{ row, column }, value];
  }
}

export const byPlace = <T extends Place>(items: readonly T[]): CellMap<T> =>
  items.reduce((map, item) => map.set(item, item), new CellMap<T>());
