// The lines of a proposal that change the formula from which a scenario's field gets its value.
import { refuse } from '../base/problems';
import { ROW_FILTER, type FieldSource } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { ProposalLine } from '../project/study';
import { spellName } from '../syntax/tokens';
import { parseNumber } from '../tables/numbers';
import type { TableShape } from '../tables/table';

/** A field's source as a formula, or undefined for a constant that no formula spells. */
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
