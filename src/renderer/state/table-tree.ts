// Arranges a project's tables as the game does: by the folders of their files, by sheet, and each child under its parent.
import type { TableShape } from '../../core/tables/table';

type Listed = Pick<TableShape, 'id' | 'parent'> & { path?: string | null; sheet?: string };

/** This many characters at the end of a long name stay visible, as a game's tables often differ only there. */
export const KEPT_ENDING = 7;
/** About this many at its start have room too. */
const KEPT_START = 4;

export interface TableNode<Table> {
  table: Table;
  children: TableNode<Table>[];
}

export interface TableFolder<Table> {
  /** Its path below the folder that all tables share. It is empty for the tables that stand under no heading. */
  name: string;
  nodes: TableNode<Table>[];
}

/** A set of files such as `db/monster/*.json` is one table that stands for its folder, so it lies in `db`. */
function folderOf(path: string): string[] {
  const steps = path.split(/[\\/]/);
  const wildcard = steps.findIndex((step) => step.startsWith('*'));
  return steps.slice(0, wildcard < 0 ? -1 : Math.max(0, wildcard - 1));
}

export function tableTree<Table extends Listed>(tables: readonly Table[]): TableFolder<Table>[] {
  const byParent = Map.groupBy(tables, ({ parent }) => parent?.table);
  const nodesUnder = (parent?: number): TableNode<Table>[] =>
    (byParent.get(parent) ?? []).map((table) => ({ table, children: nodesUnder(table.id) }));
  const nodes = nodesUnder();

  const paths = nodes.flatMap(({ table }) => (table.path ? [folderOf(table.path)] : []));
  let shared = 0;
  while (paths[0]?.[shared] !== undefined && paths.every((path) => path[shared] === paths[0]![shared]))
    shared++;
  const bySheet = Map.groupBy(nodes, ({ table }) => `${table.path}\n${table.sheet}`);
  const byFolder = Map.groupBy(nodes, ({ table: { path, sheet } }) => {
    const steps = path ? folderOf(path).slice(shared) : [];
    const sharesSheet = sheet && bySheet.get(`${path}\n${sheet}`)!.length > 1;
    return (sharesSheet ? [...steps, sheet] : steps).join('/');
  });
  // A heading over each single table would only make the list twice as long.
  if (byFolder.size === nodes.length) return [{ name: '', nodes }];
  return [...byFolder]
    .map(([name, inFolder]) => ({ name, nodes: inFolder }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** A table's name without that of its sheet, if it stands under a heading that has it. */
export const nameUnder = (heading: string, { name, sheet }: { name: string; sheet?: string }): string =>
  (sheet &&
    heading.split('/').at(-1) === sheet &&
    name.startsWith(`${sheet}_`) &&
    name.slice(sheet.length + 1)) ||
  name;

/** The names that start and end as another does, and so would look the same with their middles left out. */
export function lookAlikes(names: readonly string[]): Set<string> {
  const byEnds = Map.groupBy(names, (name) => `${name.slice(0, KEPT_START)}\n${name.slice(-KEPT_ENDING)}`);
  return new Set([...byEnds.values()].filter((alike) => alike.length > 1).flat());
}

export const tablesIn = <Table>(nodes: readonly TableNode<Table>[]): Table[] =>
  nodes.flatMap(({ table, children }) => [table, ...tablesIn(children)]);

/** The tables that are listed beside this one, in its folder or under its parent, with itself among them. */
export function siblingsOf<Table extends Listed>(tables: readonly Table[], { id, parent }: Listed): Table[] {
  if (parent) return tables.filter((table) => table.parent?.table === parent.table);
  const folder = tableTree(tables).find(({ nodes }) => nodes.some(({ table }) => table.id === id));
  return folder?.nodes.map(({ table }) => table) ?? [];
}
