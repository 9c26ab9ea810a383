import type { Node } from 'jsonc-parser';
import { refuse } from '../../../core/base/problems';
import { textOf, type Row } from '../../../core/tables/table';
import { isTbd } from '../../../core/tables/values';
import type { TableEdit } from '../../common/format';
import type { Child } from './arrange';
import { contentOf, nameOf, type JsonTable } from './document';
import { literal } from './literal';
import { readTable, type Slot } from './read';
import { rewriteChildren, rewriteLines, rewriteProperty, rewriteValue, sourceOf } from './rewrite';

/** The text of a table's array or object, with the edits in it. */
export function patchTable(found: JsonTable, text: string, edit: TableEdit): string {
  const { table: read, slots: oldSlots, nodes } = readTable(found, text);
  const { columns } = edit.table;
  const old = found.container.children!;
  const slots = columns.map(({ name }, at): Slot => {
    const origin = edit.columnOrigins[at] ?? -1;
    const slot = oldSlots[origin];
    return slot && (slot.kind !== 'property' || read.columns[origin]!.name === name)
      ? slot
      : { kind: 'property', name };
  });
  const fixed = (list: Slot[]) => list.filter(({ kind }) => kind !== 'property').length;
  const isWhole = oldSlots.some(({ kind }) => kind === 'whole');
  if (fixed(slots) !== fixed(oldSlots) || (isWhole && slots.length !== oldSlots.length)) {
    refuse('shapeCannotHold', { table: edit.table.name });
  }
  const reshaped = slots.length !== oldSlots.length || slots.some((slot, at) => slot !== oldSlots[at]);
  // Each record keeps its own order of properties, until the columns are put into another.
  const isReordered = edit.columnOrigins
    .filter((origin, at) => origin !== null && slots[at]!.kind === 'property')
    .some((origin, at, origins) => at > 0 && origin! < origins[at - 1]!);

  const says = (row: number, column: number) => {
    const node = nodes[row]?.[column];
    return node && read.rows[row]![column] !== '' && !isTbd(read.rows[row]![column]!) ? node.type : undefined;
  };
  /** What each column mostly holds, for cells that have no kind of their own to keep. */
  const usualKinds = edit.columnOrigins.map((origin) => {
    const kinds = origin === null ? [] : nodes.slice(0, 200).flatMap((_, row) => says(row, origin) ?? []);
    return [...Map.groupBy(kinds, (kind) => kind).values()].sort((a, b) => b.length - a.length)[0]?.[0];
  });

  const writeRow = (row: Row, origin: number | null, model: number): string => {
    const oldText = (at: number) => read.rows[origin ?? -1]?.[edit.columnOrigins[at] ?? -1] ?? '';
    const changed = (at: number) => origin === null || textOf(row, columns[at]!) !== oldText(at);
    const child = old[model];
    if (origin !== null && !reshaped && !columns.some((_, at) => changed(at))) return sourceOf(child!, text);

    const valueAt = (at: number) => {
      const node = nodes[model]?.[edit.columnOrigins[at] ?? -1];
      if (node && !changed(at)) return sourceOf(node, text);
      const own = origin === null ? undefined : says(origin, edit.columnOrigins[at] ?? -1);
      // A number that was once typed as text among numbers becomes a number again.
      const kind =
        own === 'string' && usualKinds[at] === 'number' && !isWhole ? 'number' : (own ?? usualKinds[at]);
      const json = literal(textOf(row, columns[at]!), columns[at]!, kind);
      return node ? rewriteValue(node, text, json) : json;
    };
    const item = child && contentOf(child);
    const value = isWhole
      ? valueAt(slots.findIndex(({ kind }) => kind === 'whole'))
      : writeRecord(item, origin === null, valueAt, (at) => textOf(row, columns[at]!) !== '');
    const key = slots.findIndex(({ kind }) => kind === 'key');
    return key < 0 ? value : rewriteProperty(child, text, textOf(row, columns[key]!), value);
  };

  const writeRecord = (
    item: Node | undefined,
    isNew: boolean,
    valueAt: (at: number) => string,
    hasText: (at: number) => boolean,
  ) => {
    const properties = item?.type === 'object' ? item.children! : [];
    const nameAt = (at: number) => (slots[at] as Slot & { name: string }).name;
    const children = properties.flatMap((property, origin): (Child & { column: number })[] => {
      const oldColumn = oldSlots.findIndex(
        (slot) => slot.kind === 'property' && slot.name === nameOf(property),
      );
      const column = edit.columnOrigins.indexOf(oldColumn);
      // Of two properties with one name, the last is the one that counts.
      const shadowed = properties.slice(origin + 1).some((later) => nameOf(later) === nameOf(property));
      if (column < 0 || (shadowed && isNew)) return [];
      const value = shadowed ? sourceOf(contentOf(property), text) : valueAt(column);
      return [{ origin, column, text: rewriteProperty(property, text, nameAt(column), value) }];
    });
    if (isReordered) children.sort((a, b) => a.column - b.column);
    const placed = new Set(children.map(({ column }) => column));
    slots.forEach(({ kind }, at) => {
      if (kind !== 'property' || placed.has(at) || !(hasText(at) || edit.columnOrigins[at] === null)) return;
      children.splice(children.findLastIndex(({ column }) => column < at) + 1, 0, {
        origin: null,
        column: at,
        text: rewriteProperty(properties[0], text, nameAt(at), valueAt(at)),
      });
    });
    if (item?.type === 'object') return rewriteChildren(item, text, children);
    return item && !isNew && children.length === 0
      ? sourceOf(item, text)
      : `{${children.map((child) => child.text).join(', ')}}`;
  };

  let model = 0;
  const children = edit.table.rows.map((row, index): Child => {
    const origin = edit.rowOrigins[index] ?? null;
    model = origin ?? model;
    return { origin, text: writeRow(row, origin, model) };
  });
  return found.isLines
    ? rewriteLines(found.container, text, children)
    : rewriteChildren(found.container, text, children);
}
