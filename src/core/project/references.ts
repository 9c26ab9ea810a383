import { subjectOf, simplify } from '../tables/names';
import { keyColumns, textOf, type Column } from '../tables/table';
import { isTbd } from '../tables/values';
import type { Snapshot, TableHead } from './snapshot';

/** Whether a reference cell says "no row", which games write as 0, -1, none, null or an empty cell. */
export const meansNoRow = (text: string): boolean => /^(?:0|-1|none|null)?$/i.test(text);

const FOUND_SHARE = 0.8;

function pointsInto(snapshot: Snapshot, from: TableHead, column: Column, to: TableHead): boolean {
  const [key, ...more] = keyColumns(to);
  const subject = subjectOf(to.name);
  if (!key || more.length > 0 || subject.length < 2) return false;
  const name = simplify(column.name);
  if (
    name !== subject &&
    !['id', 'key', 'ref', 'code', '아이디'].some((ending) => name.endsWith(subject + ending))
  )
    return false;
  const keys = new Set(snapshot.table(to.name).rows.map((row) => textOf(row, key).trim()));
  const texts = snapshot.table(from.name).rows.map((row) => textOf(row, column).trim());
  const named = texts.filter((text) => keys.has(text) || !(meansNoRow(text) || isTbd(text)));
  return named.length > 0 && named.filter((text) => keys.has(text)).length >= named.length * FOUND_SHARE;
}

/** A column is a reference where both its name and its values say so: `monsterId`, holding keys of `Monsters`. */
export function findReferences(snapshot: Snapshot, head: TableHead, candidates: readonly string[]): Column[] {
  const others = snapshot.all('tables').filter(({ id }) => id !== head.id);
  const columns = head.columns.map((column): Column => {
    const isOwnKey = head.key.length === 1 && head.key[0] === column.id;
    const inferred =
      candidates.includes(column.name) &&
      !isOwnKey &&
      !column.locked &&
      head.lock !== 'all' &&
      ['integer', 'long', 'text', 'enum'].includes(column.type);
    const target =
      (inferred || (column.type === 'reference' && !column.references)) &&
      others.find((other) => pointsInto(snapshot, head, column, other));
    return target
      ? { ...column, type: 'reference', item: column.item ?? column.type, references: target.name }
      : column;
  });
  return columns.some((column, at) => column !== head.columns[at]) ? columns : head.columns;
}
