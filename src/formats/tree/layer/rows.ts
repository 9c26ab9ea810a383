// Lays a tree's records out as rows and columns of nodes, which reading turns into text and writing patches.
import { problem, refuse } from '../../../core/base/problems';
import { VALUE_COLUMN } from '../../../core/tables/locate';
import type { ParentLink } from '../../../core/tables/table';
import type { Remark } from '../../common/format';
import { checkSize, LIMITS } from '../../common/limits';
import { lineAt } from '../../text/encoding';
import type { Shape } from './shape';
import { contentOf, nodeAt, stepTo, type Tree, type TreeNode } from './tree';

export interface TreeRow {
  tree: Tree;
  /** The row's value, and the property that holds it if the rows are a map. */
  item: TreeNode;
  property?: TreeNode;
  /** The list or map that the row is in, and its position there. A row that is a whole file has none. */
  container?: TreeNode;
  at: number;
  /** The position of the row in the parent table that it is nested in. */
  parent: number;
}

export interface TreeTable {
  part: string;
  kind: ParentLink['kind'];
  shape: Shape;
  rows: TreeRow[];
  /** The way from a row's value to each of its cells, and the name that this gives the column. */
  leaves: { path: string[]; name: string }[];
  /** By row and leaf. A node is missing where the row lacks that field. */
  nodes: (TreeNode | undefined)[][];
  children: { path: string[]; field: string; table: TreeTable }[];
}

export function rowsOf(
  tree: Tree,
  container: TreeNode,
  positions: readonly number[],
  parent = -1,
): TreeRow[] {
  return positions.map((at) => {
    const child = container.children![at]!;
    return {
      tree,
      item: contentOf(child),
      property: child.type === 'property' ? child : undefined,
      container,
      at,
      parent,
    };
  });
}

/** Each row of lists that stand side by side gets a stand-in list of its values. */
function rowsSideBySide(tree: Tree, container: TreeNode, parent: number): TreeRow[] {
  const lists = container.children!;
  return (lists[0]?.children ?? []).map((first, at) => {
    const item: TreeNode = { ...first, type: 'array', children: lists.map((list) => list.children![at]!) };
    return { tree, item, container, at, parent };
  });
}

/** Where a shape's cells go in a row of nodes: a leaf's position, or the same for each field of a group. */
type Places = number | Map<string, Places> | undefined;

export class TableLayout {
  readonly remarks: Remark[] = [];
  #tables = 0;

  /** `valueName` names the column of rows that are not records. */
  table(
    part: string,
    kind: ParentLink['kind'],
    shape: Shape,
    rows: TreeRow[],
    valueName = VALUE_COLUMN,
  ): TreeTable {
    if (++this.#tables > LIMITS.tables) refuse('tooManyTables', { limit: LIMITS.tables });
    const table: TreeTable = { part, kind, shape, rows, leaves: [], nodes: [], children: [] };
    const prefix = shape.as === 'columns' && shape.type === 'object' ? [] : [valueName];
    const place = (own: Shape, path: string[]): Places => {
      const name = [...prefix, ...path].join('.');
      if (own.as === 'cell') return table.leaves.push({ path, name }) - 1;
      if (own.as === 'columns')
        return new Map([...own.fields].map(([step, inner]) => [step, place(inner, [...path, step])]));
      table.children.push({ path, field: name, table: this.#child(table, own, path, name) });
      return undefined;
    };
    const places = place(shape, []);
    checkSize(rows.length, table.leaves.length);
    table.nodes = rows.map(({ tree, item }) => {
      const nodes = new Array<TreeNode | undefined>(table.leaves.length).fill(undefined);
      const fill = (own: Places, node: TreeNode) => {
        if (typeof own === 'number') nodes[own] = node;
        else if (own)
          node.children?.forEach((child, at) => {
            const inner = own.get(stepTo(child, at));
            if (
              typeof inner === 'number' &&
              nodes[inner] &&
              !this.remarks.some((remark) => remark.part === part)
            )
              this.remarks.push({
                ...problem('repeatedProperty', {
                  name: stepTo(child, at),
                  line: lineAt(tree.text, child.offset),
                }),
                part,
              });
            fill(inner, contentOf(child));
          });
      };
      fill(places, item);
      return nodes;
    });
    return table;
  }

  #child(
    parent: TreeTable,
    { kind, item }: Shape & { as: 'table' },
    path: string[],
    field: string,
  ): TreeTable {
    const rows = parent.rows.flatMap(({ tree, item: record }, at) => {
      const container = nodeAt(record, path);
      if (!container?.children) return [];
      return kind === 'sideBySide'
        ? rowsSideBySide(tree, container, at)
        : rowsOf(tree, container, [...container.children.keys()], at);
    });
    const part = [parent.part, '*', ...path].filter(Boolean).join('/');
    return this.table(part, kind, item, rows, kind === 'sideBySide' ? field.split('.').at(-1) : undefined);
  }
}
