// Finds the changes to everything but the text of cells: columns, keys, notes and settings. These are called facts.
import type { ModelInfo } from '../../sdk';
import { SETTING_KINDS, type Snapshot } from '../project/snapshot';
import { placeOf, type ProposalLine } from '../project/study';
import { keyNamesOf, type Column, type TableShape } from '../tables/table';
import type { Fact } from './changes';
import { matchSettings } from './match';
import { labelField, labelValue, findModelOf } from './model-labels';
import type { Pairing } from '../row-matching/pairing';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Writes any part of a setting as one line of text. */
export function spellPart(value: unknown): string {
  if (Array.isArray(value)) return value.map(spellPart).join(isRecord(value[0]) ? '; ' : ', ');
  if (!isRecord(value)) return String(value ?? '');
  const entries = Object.entries(value).filter(([, part]) => part !== undefined && part !== null);
  if (entries.length === 1 && ['formula', 'constant', 'en'].includes(entries[0]![0]))
    return String(entries[0]![1]);
  return entries.map(([name, part]) => `${name}: ${spellPart(part)}`).join(', ');
}

/** Whether these values hold records, which must be kept as data to be shown in another language. */
export const isStructured = (...values: unknown[]): boolean => values.flat().some(isRecord);

export function fieldFacts(
  subject: Fact['subject'],
  name: string,
  before: unknown,
  after: unknown,
  field: string[] = [],
): Fact[] {
  if (isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((part) =>
      fieldFacts(subject, name, before[part], after[part], [...field, part]),
    );
  const [old, now] = [spellPart(before), spellPart(after)];
  return old === now
    ? []
    : [
        {
          subject,
          name,
          what: 'changed',
          field,
          before: old,
          after: now,
          ...(isStructured(before, after) && { values: [before, after] }),
        },
      ];
}

const columnName = ({ columns }: TableShape, id?: number) => columns.find((column) => column.id === id)?.name;

const aboutTable = (table: TableShape) => ({
  name: table.name,
  key: keyNamesOf(table),
  lock: table.lock,
  constants: columnName(table, table.constants),
});

const aboutColumn = ({ name, type, description, formula, references, helper, locked }: Column) => ({
  name,
  type,
  description,
  formula,
  references,
  helper: helper || undefined,
  locked: locked || undefined,
});

function listFacts<T extends { name: string }>(
  subject: Fact['subject'],
  pairing: Pairing<T>,
  about: (item: T) => object,
): Fact[] {
  return [
    ...pairing
      .unpaired('after')
      .map((at): Fact => ({ subject, name: pairing.after[at]!.name, what: 'added' })),
    ...pairing
      .unpaired('before')
      .map((at): Fact => ({ subject, name: pairing.before[at]!.name, what: 'removed' })),
    ...pairing.pairs.flatMap(([old, now]) => fieldFacts(subject, now.name, about(old), about(now))),
  ];
}

export function shapeFacts(
  before: TableShape,
  after: TableShape,
  columns: Pairing<Column>,
  moved: Set<number>,
): Fact[] {
  const renamed = new Map(columns.pairs.map(([old, now]) => [old.id, now.name]));
  // A key whose column has a new name is still the same key.
  const respelled = {
    ...before,
    columns: before.columns.map((old) => ({ ...old, name: renamed.get(old.id) ?? old.name })),
  };
  const formulaOf = (name: string) => after.columns.find((column) => column.name === name)!.formula;
  return [
    ...fieldFacts('table', after.name, aboutTable(respelled), aboutTable(after)),
    ...listFacts('column', columns, aboutColumn).map((fact) =>
      fact.what === 'added' ? { ...fact, after: formulaOf(fact.name) } : fact,
    ),
    ...[...moved].map((at): Fact => ({ subject: 'column', name: after.columns[at]!.name, what: 'moved' })),
  ];
}

function waiverFacts(before: Snapshot, after: Snapshot): Fact[] {
  const onlyIn = (one: Snapshot, other: Snapshot, what: Fact['what']) =>
    one
      .all('waivers')
      .filter(({ reason }) => !other.all('waivers').some((waiver) => waiver.reason === reason))
      .map(({ reason }): Fact => ({ subject: 'waivers', name: reason, what }));
  return [...onlyIn(after, before, 'added'), ...onlyIn(before, after, 'removed')];
}

const linesByPlace = (lines: ProposalLine[]) =>
  Object.fromEntries(lines.map(({ address, ...line }) => [placeOf({ address, ...line }), line]));

/** Shortens a change to a model's code file to the lines from its first difference to its last. */
function codeFacts({ subject, name, field, before = '', after = '', ...fact }: Fact): Fact {
  const [old, now] = [before.split('\n'), after.split('\n')];
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === now[start]) start++;
  while (start + end < Math.min(old.length, now.length) && old.at(-1 - end) === now.at(-1 - end)) end++;
  const middle = (lines: string[]) =>
    lines
      .slice(start, lines.length - end)
      .map((line) => line.trim())
      .join('\n');
  return {
    ...fact,
    subject,
    name,
    field: [`${field![1]}:${start + 1}`],
    before: middle(old),
    after: middle(now),
  };
}

/** Lines of a proposal whose status changed in the same way are shown as one change. */
function groupDecisions(facts: Fact[]): Fact[] {
  const alike = Map.groupBy(facts, (fact) =>
    fact.subject === 'proposals' && fact.field?.[2] === 'status'
      ? JSON.stringify([fact.name, fact.before, fact.after])
      : fact,
  );
  return [...alike.values()].map(([first, ...others]) =>
    others.length > 0
      ? { ...first!, field: first!.field!.with(1, `${first!.field![1]} (+${others.length})`) }
      : first!,
  );
}

function withLabels(fact: Fact, snapshot: Snapshot, models: readonly ModelInfo[]): Fact {
  const { field, before, after, values = [before, after] } = fact;
  const model = findModelOf(fact, (kind) => snapshot.all(kind), models);
  if (!field || !model) return fact;
  return {
    ...fact,
    labels: labelField(field, model),
    values: values.map((value) => labelValue(field, value, model)),
  };
}

export function settingFacts(before: Snapshot, after: Snapshot, models: readonly ModelInfo[] = []): Fact[] {
  const named = SETTING_KINDS.flatMap((kind) =>
    listFacts(kind, matchSettings(before.all(kind), after.all(kind)), ({ id, ...item }) =>
      'lines' in item ? { ...item, lines: linesByPlace(item.lines) } : item,
    ),
  );
  const isCode = ({ subject, field }: Fact) => subject === 'models' && field?.[0] === 'files';
  return [
    ...groupDecisions(named).map((fact) =>
      isCode(fact) ? codeFacts(fact) : withLabels(fact, after, models),
    ),
    ...waiverFacts(before, after),
  ];
}
