import type { ModelInfo } from '../../sdk';
import type { Snapshot, TableHead } from '../project/snapshot';
import { SEPARATORS } from '../tables/column-style';
import { textOf } from '../tables/table';

/**
 * Finds columns that are not typed as references, but that a scenario's model reads as keys of this table, such as a
 * trigger's enemy. `isShared` marks one that another scenario reads as keys of a different table.
 */
export function modelPointersInto(snapshot: Snapshot, models: readonly ModelInfo[], { name }: TableHead) {
  const links = snapshot.all('scenarios').flatMap(({ model, binding }) =>
    Object.entries(binding).flatMap(([input, bound]) => {
      const from = snapshot.all('tables').find((head) => head.name === bound.table);
      const fields = models.find((known) => known.name === model)?.inputs[input]?.fields ?? {};
      return Object.entries(fields).flatMap(([fieldName, field]) => {
        const column = from?.columns.find((own) => own.name === bound.fields[fieldName]);
        const target = 'rowOf' in field && field.rowOf !== undefined && binding[field.rowOf]?.table;
        if (!from || !column || column.references !== undefined || !target) return [];
        const isListInText = field.kind === 'list' && column.type !== 'list';
        return { from, column, target, isListInText };
      });
    }),
  );
  return [...Map.groupBy(links, ({ from, column }) => `${from.id} ${column.id}`).values()].flatMap((same) => {
    const own = same.find(({ target }) => target === name);
    if (!own) return [];
    const { from, column, isListInText } = own;
    const cells = isListInText ? snapshot.table(from.id).rows.map((row) => textOf(row, column)) : [];
    const separator = SEPARATORS.find((mark) => cells.some((text) => text.includes(mark)));
    return {
      from,
      column: separator ? { ...column, type: 'list' as const, separator } : column,
      isShared: same.some(({ target }) => target !== name),
    };
  });
}
