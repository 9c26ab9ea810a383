// Keys for rows that Steelyard makes: copies, and the items of a timeline.
import { rowsIn } from '../project/areas';
import type { Draft } from '../project/draft';
import type { SetCell } from '../project/operations';
import type { TableHead } from '../project/snapshot';
import { isPlaceColumn } from '../tables/family';
import { freeName } from '../tables/names';
import { continueSeries } from '../tables/series';
import { keyColumns, keyOf, putText, textOf, type Column, type Row } from '../tables/table';
import { isTbd } from '../tables/values';
import { identityOfRow } from '../usages/usages';

/** Returns a function that gives a copied row the next free key, so that duplicating a row repeats no key. */
export function keyAssigner(draft: Draft, head: TableHead): (copy: Row) => void {
  const column = keyColumns(head).at(-1);
  if (!column || column.formula !== undefined || isPlaceColumn(column)) return () => {};
  const taken = new Set(draft.snapshot.table(head.name).rows.map((row) => identityOfRow(head, row)));
  const reached = new Map<string, bigint>();
  return (copy) => {
    const key = textOf(copy, column).trim();
    const isTaken = (text: string) => (putText(copy, column.id, text), taken.has(identityOfRow(head, copy)));
    if (/^\d+$/.test(key)) {
      const group = JSON.stringify(keyOf(head, copy).slice(0, -1));
      // Each copy counts on from the one before, or copying many rows would count through the whole table for each.
      let next = [BigInt(key), reached.get(group) ?? 0n].reduce((a, b) => (a > b ? a : b));
      while (isTaken(String(next).padStart(key.length, '0'))) next++;
      reached.set(group, next);
    } else if (key !== '') putText(copy, column.id, freeName(key, isTaken));
    taken.add(identityOfRow(head, copy));
  };
}

const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** What comes after the greatest of `keys`: `8` after `7`, `T10` after `T09`, and `boss_2` after `boss`. */
export function nextKey(keys: string[]): string {
  const greatest = keys.toSorted(inNaturalOrder).at(-1);
  if (greatest === undefined) return '1';
  // From one seed, `series` counts on a numbered text such as `T09`, and only `toggle` counts on a plain number.
  const next = (['series', 'toggle'] as const)
    .map((mode) => continueSeries([greatest], { mode, step: 1 })(1))
    .find((key) => key !== greatest);
  return freeName(next ?? greatest, (key) => keys.includes(key));
}

/**
 * Fills the blank parts of a new row's key, except in the `given` columns, which the caller fills. The last blank part
 * gets the next free key, and any before it are copied from the row above.
 */
export function completeKey(draft: Draft, table: number, id: number, given: readonly Column[]): void {
  const head = draft.head(table);
  const { row, index } = rowsIn(draft.snapshot, head, [id])[0]!;
  const key = keyColumns(head);
  const blank = key.filter(
    (column) =>
      textOf(row, column).trim() === '' &&
      column.formula === undefined &&
      !isPlaceColumn(column) &&
      !given.some((other) => other.id === column.id),
  );
  const counted = blank.pop();
  if (!counted) return;
  const { rows } = draft.snapshot.table(table);
  const filled = { ...row, cells: [...row.cells] };
  for (const column of blank) putText(filled, column.id, index > 0 ? textOf(rows[index - 1]!, column) : '1');
  const isInGroup = (other: Row) =>
    key.every(
      (column) => column === counted || textOf(other, column).trim() === textOf(filled, column).trim(),
    );
  const keys = rows.filter(isInGroup).map((other) => textOf(other, counted).trim());
  // In a key such as stage and time, the stage groups the rows, and a new time is enough to tell this one apart.
  const above = counted !== key.at(-1) && index > 0 ? textOf(rows[index - 1]!, counted).trim() : '';
  const next = () => nextKey(keys.filter((text) => text !== '' && !isTbd(text)));
  putText(filled, counted.id, above !== '' && !keys.includes(above) ? above : next());
  draft.apply(
    [...blank, counted].map((column): SetCell => ({
      kind: 'setCell',
      table,
      row: id,
      column: column.id,
      before: textOf(row, column),
      after: textOf(filled, column),
    })),
  );
}
