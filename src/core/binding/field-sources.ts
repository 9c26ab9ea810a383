// Works with the sources that a binding saves for its fields: as text in a proposal's lines, and for what they read.
import { refuse } from '../base/problems';
import { Book } from '../formulas/book';
import type { Scope } from '../formulas/compiler';
import { mentionsOf } from '../formulas/mentions';
import { ROW_FILTER, type FieldSource, type BoundInput } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { ProposalLine } from '../project/study';
import { spellName } from '../syntax/tokens';
import { parseNumber } from '../tables/numbers';
import type { TableShape } from '../tables/table';
import { linkedNames } from '../targets/measures';
import { paramsInFilter } from './row-filter';

/** The column's name, the formula or the constant, as it is saved. */
export const sourceText = (source: FieldSource) =>
  typeof source === 'string' ? source : Object.values(source)[0]!;

/** Writes a field's source as a formula. Returns undefined for a constant that is not a plain number. */
export function spellSource(source: FieldSource | undefined): string | undefined {
  if (typeof source !== 'object') return source === undefined ? '' : spellName(source);
  if ('formula' in source) return source.formula;
  return String(parseNumber(source.constant)) === source.constant ? source.constant : undefined;
}

/** The opposite of `spellSource`. A row filter is always a formula. */
export function sourceFor(text: string, field: string, { columns }: TableShape): FieldSource | undefined {
  if (text === '') return undefined;
  if (field === ROW_FILTER) return { formula: text };
  if (String(parseNumber(text)) === text) return { constant: text };
  return columns.find(({ name }) => spellName(name) === text)?.name ?? { formula: text };
}

export function findField(snapshot: Snapshot, { address, scenario: name = '' }: ProposalLine) {
  const [input = '', ...rest] = address.split('.');
  const scenario = snapshot.scenario(name);
  const bound = scenario.binding[input] ?? refuse('lineIsGone', {}, { place: address });
  return { scenario, input, bound, field: rest.join('.') };
}

/** The variables that a field's formula may use: parameters in a row filter, or else a linked scenario's metrics. */
export const fieldVariables = (bound: BoundInput, field: string): Scope['variables'] =>
  field === ROW_FILTER
    ? new Map(paramsInFilter(bound).map(({ name }) => [`@${name}`, () => 0]))
    : linkedNames(bound);

/** The ids of the columns of its own table that a bound input reads. */
export function columnsReadBy(snapshot: Snapshot, bound: BoundInput): number[] {
  const [book, head] = [new Book(snapshot), snapshot.head(bound.table)];
  return Object.entries(bound.fields).flatMap(([field, source]) => {
    if (typeof source === 'string') return head.columns.find(({ name }) => name === source)?.id ?? [];
    if ('constant' in source) return [];
    return mentionsOf(source.formula, {
      book,
      sheet: book.named(head.name),
      variables: fieldVariables(bound, field),
    }).flatMap((mention) => (mention.kind === 'column' && mention.table === head.id ? mention.column : []));
  });
}
