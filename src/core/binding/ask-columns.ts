// Asks which column to use, where a field is unbound but the table has a column with a matching name.
import type { Input } from '../../sdk';
import { problem, type ProblemCode } from '../base/problems';
import { pickEntries } from '../base/records';
import { inEveryLanguage } from '../i18n/translator';
import type { BoundInput, FieldSource } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { sourceText, columnsReadBy } from './field-sources';
import { isRequired, matchColumns, sourceOf, type SampledColumn, type SampledTable } from './match-columns';
import type { OpenQuestion } from './questions';
import { sampleTable } from './sample-table';

/** A question about one field of an input, whose answers are these sources and the field's default. */
export function askAboutColumn(
  name: string,
  input: Input,
  table: string,
  field: string,
  code: ProblemCode,
  names: string[],
  sources: FieldSource[],
): OpenQuestion {
  const declared = input.fields[field]!;
  const [first = ''] = sources;
  // The message shows the source in the command line's syntax.
  const source = typeof first === 'string' ? `${table}.${first}` : `=${sourceText(first)}`;
  const details = {
    label: declared.label,
    owner: input.label,
    table,
    names: names.join(', '),
    input: name,
    field,
    source,
  };
  const uses = sources.map((source) => ({
    label:
      code === 'columnUnused'
        ? inEveryLanguage(({ t }) => t('reading.useColumn', { name: sourceText(source) }))
        : sourceText(source),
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
}

/**
 * Matches columns to the unbound fields. `doubts` are questions about fields with no certain match. `unused` are
 * questions about fields that have a default although one column matches them.
 */
export function matchOpenFields(name: string, input: Input, table: SampledTable, bound?: BoundInput) {
  const given = bound?.fields ?? {};
  const open = { ...input, fields: pickEntries(input.fields, (field) => !bound?.keepsDefault?.[field]) };
  const { fields, ties, misfits } = matchColumns(open, table, given);
  const ask = (field: string, code: ProblemCode, names: string[], sources: FieldSource[]) =>
    askAboutColumn(name, input, table.name, field, code, names, sources);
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
      .map(([field, source]) => ask(field, 'columnUnused', [sourceText(source)], [source])),
  };
}

/** Asks about the columns that a finished binding leaves unused. A column that a formula reads counts as used. */
export function askWhichColumns(
  snapshot: Snapshot,
  name: string,
  input: Input,
  bound: BoundInput,
): OpenQuestion[] {
  const isOpen = (field: string) => !bound.fields[field] && !bound.keepsDefault?.[field];
  if (input.settings || !Object.keys(input.fields).some(isOpen)) return [];
  const table = sampleTable(snapshot, snapshot.head(bound.table));
  const used = columnsReadBy(snapshot, bound);
  const sources = Object.values(bound.fields).map(sourceText);
  const isUsed = ({ id, inside }: SampledColumn) =>
    inside ? sources.some((source) => source.includes(inside.formula)) : used.includes(id);
  // Bound columns are kept, because they help to detect a prefix that the column names share.
  const columns = table.columns.filter(
    (column) => !isUsed(column) || Object.values(bound.fields).includes(column.name),
  );
  const { doubts, unused } = matchOpenFields(name, input, { ...table, columns }, bound);
  // If the minimum attack is a constant or comes from another scenario, the table's maximum attack does not belong with
  // it, so it is not asked about.
  const copiesOutsideValue = ({ field }: OpenQuestion) => {
    const declared = input.fields[field!]!;
    const source = declared.kind === 'number' && declared.defaultFrom && bound.fields[declared.defaultFrom];
    return source && columnsReadBy(snapshot, { ...bound, fields: { source } }).length === 0;
  };
  return [...doubts, ...unused].filter((question) => !copiesOutsideValue(question));
}
