import type { ModelInfo } from '../../sdk';
import { unlessRefused } from '../base/problems';
import { Book } from '../formulas/book';
import { mentionsOf } from '../formulas/mentions';
import type { BoundInput } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { parseFormula } from '../syntax/parse';
import { SEPARATORS } from '../tables/column-style';
import { textOf, type Column } from '../tables/table';
import { listsEnemies, namingColumn } from './enemy-names';

/** The columns whose texts feed a field as they are: its own, or those that a formula such as `units.name` gathers. */
function columnsFeeding(snapshot: Snapshot, { table, fields }: BoundInput, field: string) {
  const [from, source] = [snapshot.all('tables').find(({ name }) => name === table), fields[field]];
  if (!from || typeof source !== 'object') {
    const column = from?.columns.find(({ name }) => name === source);
    return column ? [{ from: from!, column }] : [];
  }
  if (!('formula' in source) || unlessRefused(() => parseFormula(source.formula))?.kind !== 'path') return [];
  const book = new Book(snapshot);
  const last = mentionsOf(source.formula, { book, sheet: book.sheet(from.id) }).at(-1);
  if (last?.kind !== 'column' || last.end < source.formula.trimEnd().length) return [];
  const head = snapshot.head(last.table);
  return [{ from: head, column: head.columns.find(({ id }) => id === last.column)! }];
}

/**
 * Finds columns that are not typed as references, but that a scenario's model reads as keys of this table, such as a
 * trigger's enemy. `isShared` marks one that another scenario reads as keys of a different table. With `by`, it finds
 * those that name the rows by that column, and not by their key.
 */
export function modelPointersInto(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  head: TableHead,
  by?: Column,
) {
  const links = snapshot.all('scenarios').flatMap(({ model: modelName, binding }) =>
    Object.entries(binding).flatMap(([input, bound]) => {
      const model = models.find(({ name }) => name === modelName);
      return Object.entries(model?.inputs[input]?.fields ?? {}).flatMap(([fieldName, field]) => {
        const isEnemyList = model!.timeline !== undefined && listsEnemies(input, fieldName);
        const rowOf = isEnemyList ? 'enemies' : 'rowOf' in field ? field.rowOf : undefined;
        const target = rowOf !== undefined && binding[rowOf]?.table;
        if (!target) return [];
        const naming = isEnemyList ? namingColumn(binding, head) : undefined;
        const isOwn = target === head.name && naming?.id === by?.id;
        return columnsFeeding(snapshot, bound, fieldName)
          .filter(({ column }) => column.references === undefined)
          .map(({ from, column }) => {
            const isListInText = field.kind === 'list' && column.type !== 'list';
            return { from, column, isOwn, isListInText, isEnemyList };
          });
      });
    }),
  );
  return [...Map.groupBy(links, ({ from, column }) => `${from.id} ${column.id}`).values()].flatMap((same) => {
    const own = same.find(({ isOwn }) => isOwn);
    if (!own) return [];
    const { from, column, isListInText, isEnemyList } = own;
    const cells = isListInText ? snapshot.table(from.id).rows.map((row) => textOf(row, column)) : [];
    const separator = SEPARATORS.find((mark) => cells.some((text) => text.includes(mark)));
    return {
      from,
      column: separator ? { ...column, type: 'list' as const, separator } : column,
      isEnemyList,
      isShared: same.some(({ isOwn }) => !isOwn),
    };
  });
}
