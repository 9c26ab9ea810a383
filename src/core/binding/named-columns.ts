import { Book } from '../formulas/book';
import type { Scope } from '../formulas/compiler';
import { mentionsOf } from '../formulas/mentions';
import { ROW_FILTER, type BoundInput } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { linkedNames } from '../targets/measures';
import { paramsInFilter } from './row-filter';

/** The names that the formula of one of an input's fields has beside the tables'. */
export const namesFor = (bound: BoundInput, field: string): Scope['variables'] =>
  field === ROW_FILTER
    ? new Map(paramsInFilter(bound).map(({ name }) => [`@${name}`, () => 0]))
    : linkedNames(bound);

/** The ids of the columns of its own table that a bound input reads. */
export function columnsNamedBy(snapshot: Snapshot, bound: BoundInput): number[] {
  const [book, head] = [new Book(snapshot), snapshot.head(bound.table)];
  return Object.entries(bound.fields).flatMap(([field, source]) => {
    if (typeof source === 'string') return head.columns.find(({ name }) => name === source)?.id ?? [];
    if ('constant' in source) return [];
    return mentionsOf(source.formula, {
      book,
      sheet: book.named(head.name),
      variables: namesFor(bound, field),
    }).flatMap((mention) => (mention.kind === 'column' && mention.table === head.id ? mention.column : []));
  });
}
