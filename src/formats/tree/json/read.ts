import type { Node } from 'jsonc-parser';
import { problem } from '../../../core/base/problems';
import { prefixType, usesPrefixes } from '../../../core/sources/declared-types';
import { isIdName } from '../../../core/sources/infer-key';
import { wordType } from '../../../core/sources/infer-type';
import { distinctNames, freeName } from '../../../core/tables/names';
import type { ColumnType } from '../../../core/tables/table';
import { isTbd } from '../../../core/tables/values';
import type { FoundTable, Remark } from '../../common/format';
import { checkSize } from '../../common/limits';
import { lineAt } from '../../text/encoding';
import { contentOf, endOf, nameOf, type JsonTable } from './document';
import { JSON_NUMBER } from './literal';

/** Where a column's text stands in a row: in its key, in one of its properties, or in the whole of it. */
export type Slot = { kind: 'key' } | { kind: 'whole' } | { kind: 'property'; name: string };

export interface JsonReading {
  table: FoundTable;
  slots: Slot[];
  /** By row and column. Missing where a row lacks the property. */
  nodes: (Node | undefined)[][];
  remarks: Remark[];
}

/** Writes a value on one line and without comments, but with every number and string as the file has it. */
export function compact(node: Node, text: string): string {
  const parts = () => node.children!.map((child) => compact(child, text));
  if (node.type === 'array') return `[${parts().join(',')}]`;
  if (node.type === 'object') return `{${parts().join(',')}}`;
  return node.type === 'property' ? parts().join(':') : text.slice(node.offset, endOf(node));
}

function cellText(node: Node | undefined, text: string): string {
  if (!node || node.type === 'null') return '';
  return node.type === 'string' ? (node.value as string) : compact(node, text);
}

/**
 * Returns the type that JSON's own kinds settle. It is left to inference for numbers, for files that quote every value,
 * and for quoted amounts, which games with very large numbers use.
 */
function statedType(
  name: string,
  nodes: (Node | undefined)[],
  texts: string[],
  quotesAll: boolean,
): ColumnType | undefined {
  const present = nodes.filter((node, row) => node && texts[row]!.trim() !== '' && !isTbd(texts[row]!));
  const kinds = new Set(present.map((node) => node!.type));
  const only = (...allowed: string[]) => kinds.size > 0 && [...kinds].every((kind) => allowed.includes(kind));
  const areAmounts = () =>
    !isIdName(name) && present.every((node) => JSON_NUMBER.test(node!.value as string));
  if (only('string')) return quotesAll || areAmounts() ? undefined : wordType(texts);
  if (only('array')) return 'list';
  if (kinds.has('object') || kinds.has('array')) return kinds.has('string') ? 'text' : 'nested';
  return undefined;
}

export function readTable({ part, container }: JsonTable, text: string): JsonReading {
  const children = container.children!;
  const keyed = container.type === 'object';
  const items = children.map(contentOf);
  const areRecords = items.every(({ type }) => type === 'object' || type === 'null');
  const properties = new Set<string>();
  const remarks: Remark[] = [];
  const byName = items.map((item) => {
    const found = new Map<string, Node>();
    for (const property of (areRecords && item.children) || []) {
      const name = nameOf(property);
      if (found.has(name) && remarks.length === 0) {
        remarks.push({ ...problem('repeatedProperty', { name, line: lineAt(text, property.offset) }), part });
      }
      found.set(name, contentOf(property));
      properties.add(name);
    }
    return found;
  });
  if (!keyed && items.some(({ type }) => type === 'array'))
    remarks.push({ ...problem('rowsAreLists'), part });
  checkSize(items.length, properties.size);

  const inner: Slot[] = areRecords
    ? [...properties].map((name) => ({ kind: 'property', name }))
    : [{ kind: 'whole' }];
  const slots: Slot[] = keyed ? [{ kind: 'key' }, ...inner] : inner;
  const nodes = children.map((child, row) =>
    slots.map((slot) =>
      slot.kind === 'property'
        ? byName[row]!.get(slot.name)
        : slot.kind === 'key'
          ? child.children![0]
          : items[row],
    ),
  );
  const rows = nodes.map((row) => row.map((node) => cellText(node, text)));
  const names = distinctNames(
    slots.map((slot) =>
      slot.kind === 'property'
        ? slot.name
        : slot.kind === 'key'
          ? freeName('key', (name) => properties.has(name))
          : 'value',
    ),
  );
  const prefixed = usesPrefixes([...properties]);
  const quotesAll = !nodes.some((row) => row.some((node) => node?.type === 'number'));
  const columns = names.map((name, at) => {
    const stated = statedType(
      name,
      nodes.map((row) => row[at]),
      rows.map((row) => row[at]!),
      quotesAll,
    );
    // Exporters often quote every value, and leave the type to the prefix.
    const type =
      stated === 'list' || stated === 'nested'
        ? stated
        : ((prefixed ? prefixType(name) : undefined) ?? stated);
    return { name, description: '', type: slots[at]!.kind === 'key' ? undefined : type };
  });
  const locate = (row: number, column: number) =>
    `${lineAt(text, (nodes[row]![column] ?? items[row]!).offset)}`;
  return {
    table: {
      part,
      columns,
      rows,
      key: keyed ? [0] : undefined,
      locate,
      layout: {},
      isPlainList: !keyed && !areRecords,
    },
    slots,
    nodes,
    remarks,
  };
}
