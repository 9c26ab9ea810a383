// Changes to a child table read as part of its parent, as in `Waves › 12 › orc › count`.
import { isCounter, ownKey } from '../tables/family';
import type { TableShape } from '../tables/table';
import type { Nesting, RowChange, TableChanges } from './changes';

export const SEPARATOR = ' › ';

export function nestingOf(tables: readonly TableShape[], table: TableShape): Nesting | undefined {
  const parent = table.parent && tables.find(({ id }) => id === table.parent!.table);
  if (!parent) return undefined;
  const { root = parent.name, levels = [] } = nestingOf(tables, parent) ?? {};
  const hasSiblings = tables.some((other) => other.id !== table.id && other.parent?.table === parent.id);
  const key = ownKey(table);
  const isNumbered = key.length === 0 || key.some(isCounter);
  return { root, levels: [...levels, { field: table.parent!.field, isNamed: hasSiblings || isNumbered }] };
}

/** Names a child row from its topmost table down. `path` has its ancestors' names, and then its own. */
export function describePath({ root, levels }: Nesting, [top, ...below]: readonly string[]): string {
  const steps = below.flatMap((name, depth) => (levels[depth]?.isNamed ? [levels[depth].field, name] : name));
  return [root, top, ...steps].join(SEPARATOR);
}

export const describeRow = ({ nesting }: TableChanges, { key, path }: RowChange): string =>
  nesting && path ? describePath(nesting, path) : key;

/** A child table's name under the heading of its topmost table. */
export const describeLevel = ({ levels }: Nesting): string =>
  levels.map(({ field }) => field).join(SEPARATOR);

/** Groups each table with the tables below it. The topmost comes first, if it has changed itself. */
export const byFamily = (tables: readonly TableChanges[]): [root: string, members: TableChanges[]][] =>
  [...Map.groupBy(tables, ({ name, nesting }) => nesting?.root ?? name)].map(([root, members]) => [
    root,
    members.toSorted((a, b) => Number(Boolean(a.nesting)) - Number(Boolean(b.nesting))),
  ]);
