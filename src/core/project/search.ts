import { z } from 'zod';
import type { CellRef } from '../base/cell-ref';
import { formatAddress, nameRow } from '../tables/address';
import { textOf, type Row } from '../tables/table';
import type { Snapshot } from './snapshot';
import { fromIdRanges } from './source';

const MAX_HITS = 1000;

export const searchSchema = z.object({
  text: z.string().min(1).max(1000),
  matchCase: z.boolean().optional(),
  wholeCell: z.boolean().optional(),
});
export type Search = z.infer<typeof searchSchema>;

export const searchScopeSchema = z.object({
  tables: z.array(z.int()),
  /** For each filtered table, the ids of the rows that it shows, as `IdRanges`. Hidden rows are not searched. */
  shown: z.array(z.object({ table: z.int(), rows: z.array(z.tuple([z.int(), z.int().min(0)])) })).default([]),
});
export type SearchScope = z.infer<typeof searchScopeSchema>;

export function rowFilter({ shown }: SearchScope, table: number): (row: Row) => boolean {
  const runs = shown.find((filtered) => filtered.table === table)?.rows;
  const ids = runs && new Set(fromIdRanges(runs));
  return ({ id }) => ids?.has(id) ?? true;
}

export const literalPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The search text and its replacement are both literal, so `.` or `$1` has no special meaning. */
export function matcherOf({ text, matchCase, wholeCell }: Search) {
  // Hangul may be stored decomposed, and is typed composed.
  const either = [...new Set([text, text.normalize(), text.normalize('NFD')])].map(literalPattern).join('|');
  const pattern = new RegExp(wholeCell ? `^(?:${either})$` : either, matchCase ? 'g' : 'gi');
  return {
    matches: (cell: string) => cell.search(pattern) >= 0,
    replace: (cell: string, by: string) => cell.replace(pattern, () => by),
  };
}

export interface Hit {
  cell: CellRef;
  address: string;
  text: string;
  /** Whether it is the cell's note that matches. */
  inNote: boolean;
}

export function search(snapshot: Snapshot, wanted: Search & SearchScope): { hits: Hit[]; count: number } {
  const { matches } = matcherOf(wanted);
  const hits: Hit[] = [];
  let count = 0;
  for (const id of wanted.tables) {
    const isShown = rowFilter(wanted, id);
    const table = snapshot.table(id);
    table.rows.forEach((row, index) => {
      for (const column of isShown(row) ? table.columns : []) {
        const note = row.tags?.[column.id]?.note;
        const inCell = matches(textOf(row, column));
        if (!(inCell || (note && matches(note))) || ++count > MAX_HITS) continue;
        hits.push({
          cell: { table: id, row: row.id, column: column.id },
          address: formatAddress(table.name, nameRow(table, row, index), column.name),
          text: (inCell ? textOf(row, column) : note!).slice(0, 200),
          inNote: !inCell,
        });
      }
    });
  }
  return { hits, count };
}
