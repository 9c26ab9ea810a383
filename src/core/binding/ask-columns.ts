// Asks which column feeds a field, where a table has one that is named for it and none is bound.
import type { Input } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { pickEntries } from '../base/records';
import { inEveryLanguage } from '../i18n/translator';
import type { BoundInput, FieldSource } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { isRequired, matchColumns, sourceOf, type SampledColumn, type SampledTable } from './match-columns';
import { columnsNamedBy } from './named-columns';
import type { OpenQuestion } from './questions';
import { sampleTable } from './sample-table';

const COLUMN_QUESTIONS = ['whichColumn', 'columnMisfits', 'columnUnused'] as const;

export const isAboutColumn = ({ code }: Problem): boolean => COLUMN_QUESTIONS.some((known) => known === code);

const spellSource = (source: FieldSource) =>
  typeof source === 'string' ? source : Object.values(source)[0]!;

/**
 * Matches the fields that `bound` leaves open. `doubts` are about those that no column fits for sure, and `unused`
 * about those that have a default and that one column does fit.
 */
export function matchOpenFields(name: string, input: Input, table: SampledTable, bound?: BoundInput) {
  const given = bound?.fields ?? {};
  const open = { ...input, fields: pickEntries(input.fields, (field) => !bound?.keepsDefault?.[field]) };
  const { fields, ties, misfits } = matchColumns(open, table, given);
  const ask = (
    field: string,
    code: (typeof COLUMN_QUESTIONS)[number],
    names: string[],
    sources: FieldSource[],
  ): OpenQuestion => {
    const declared = input.fields[field]!;
    const [first = ''] = sources;
    // As a command line writes it.
    const source = typeof first === 'string' ? `${table.name}.${first}` : `=${spellSource(first)}`;
    const details = {
      label: declared.label,
      owner: input.label,
      table: table.name,
      names: names.join(', '),
      input: name,
      field,
      source,
    };
    const uses = sources.map((source) => ({
      label:
        code === 'columnUnused'
          ? inEveryLanguage(({ t }) => t('reading.useColumn', { name: spellSource(source) }))
          : spellSource(source),
      fields: { [field]: source },
    }));
    const keeps = {
      label: inEveryLanguage(({ t }) => t('reading.useDefault')),
      keepsDefault: { [field]: true as const },
    };
    return {
      input: name,
      field,
      problem: problem(code, details, { place: `${name}.${field}` }),
      answers: isRequired(declared) ? uses : [...uses, keeps],
    };
  };
  const sourcesOf = (names: string[]) =>
    table.columns.filter((column) => names.includes(column.name)).map(sourceOf);
  return {
    fields,
    doubts: [
      ...Object.entries(ties).map(([field, names]) => ask(field, 'whichColumn', names, sourcesOf(names))),
      ...Object.entries(misfits).flatMap(([field, names]) =>
        ties[field] ? [] : ask(field, 'columnMisfits', names, []),
      ),
    ],
    unused: Object.entries(fields)
      .filter(([field]) => !Object.hasOwn(given, field) && !isRequired(input.fields[field]!))
      .map(([field, source]) => ask(field, 'columnUnused', [spellSource(source)], [source])),
  };
}

/** For a finished binding. A column that one of its formulas reads is in use, and raises no question. */
export function askWhichColumns(
  snapshot: Snapshot,
  name: string,
  input: Input,
  bound: BoundInput,
): OpenQuestion[] {
  const isOpen = (field: string) => !bound.fields[field] && !bound.keepsDefault?.[field];
  if (input.settings || !Object.keys(input.fields).some(isOpen)) return [];
  const table = sampleTable(snapshot, snapshot.head(bound.table));
  const used = columnsNamedBy(snapshot, bound);
  const sources = Object.values(bound.fields).map(spellSource);
  const isUsed = ({ id, inside }: SampledColumn) =>
    inside ? sources.some((source) => source.includes(inside.formula)) : used.includes(id);
  // The columns that are bound stay in the table, where they show which prefix its names share.
  const columns = table.columns.filter(
    (column) => !isUsed(column) || Object.values(bound.fields).includes(column.name),
  );
  const { doubts, unused } = matchOpenFields(name, input, { ...table, columns }, bound);
  // Where the minimum attack is a fixed value or another scenario's figure, the table's maximum does not go with it.
  const copiesOutsideValue = ({ field }: OpenQuestion) => {
    const declared = input.fields[field!]!;
    const source = declared.kind === 'number' && declared.defaultFrom && bound.fields[declared.defaultFrom];
    return source && columnsNamedBy(snapshot, { ...bound, fields: { source } }).length === 0;
  };
  return [...doubts, ...unused].filter((question) => !copiesOutsideValue(question));
}
