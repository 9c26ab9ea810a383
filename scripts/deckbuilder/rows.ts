export type Row = Record<string, string | number | boolean | (string | number)[]>;

const GIVEN = { e_Origin: 'Given' };
const ILLUSTRATIVE = { e_Origin: 'Illustrative' };

export const round = (value: number, decimals = 0): number => Number(value.toFixed(decimals));

/** From 1. */
export const numbers = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);

/** Park and Miller's generator: the same numbers on every machine. */
export function dice(seed: number) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return {
    /** Within so many times itself, either way. */
    near: (value: number, spread: number) => value * (1 + spread * (2 * next() - 1)),
    of: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)]!,
  };
}

/** Illustrative rows from their columns and cells. */
export function rowsOf(columns: string, rows: Row[string][][]): Row[] {
  const names = columns.split(' ');
  return rows.map((cells) => ({
    ...Object.fromEntries(cells.map((cell, at) => [names[at], cell])),
    ...ILLUSTRATIVE,
  }));
}

export const given = (rows: Row[]): Row[] => rows.map((row) => ({ ...row, ...GIVEN }));

/** For rows that hold both given and illustrative values. */
export const mixed = (rows: Row[]): Row[] => rows.map((row) => ({ ...row, e_Origin: 'Mixed' }));
