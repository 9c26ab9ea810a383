// Makes the tables that a model needs and a project lacks.
import { z } from 'zod';
import {
  COUNT_PREFIX,
  type Field,
  type Input,
  type ModelInfo,
  type Starter,
  type StarterRow,
} from '../../sdk';
import { problem, refuse } from '../base/problems';
import { pickEntries } from '../base/records';
import { findModel } from '../binding/field-values';
import type { ScenarioDraft } from '../binding/questions';
import { filterParams, distinctValues } from '../binding/row-filter';
import { bindsTimelineField, namedFields, withCountFields } from '../binding/timeline-fields';
import { translator, type Language } from '../i18n/translator';
import { applicableInputs } from '../matching/tables';
import { rowsIn } from '../project/areas';
import { columnOf, type Draft } from '../project/draft';
import type { SetTag } from '../project/operations';
import { bindingSchema, paramsSchema, type Binding, type BoundInput } from '../project/settings';
import { meansNone, splitAmount, splitItems } from '../spawns/lists';
import { nameFinder } from '../spawns/names';
import { findColumn } from '../tables/address';
import { freeName } from '../tables/names';
import { parseNumber } from '../tables/numbers';
import { keyOf, textOf, withTag, type ColumnType } from '../tables/table';
import { spellValue } from '../timelines/gestures/edits';
import { fittingLength } from '../timelines/proposal/length';
import { WAVES_MODEL } from '../timelines/view/timeline';
import { listsEnemies } from '../usages/enemy-names';
import { editCells } from './cells';
import { change } from './change';
import { insertRows, removeRows } from './rows';
import { addTable } from './tables';

export const languageSchema = z.enum(['en', 'ko']).default('en');

export function columnTypeOf(field: Field): ColumnType {
  if (field.kind === 'number') return field.whole ? 'integer' : 'decimal';
  return field.kind === 'boolean' ? 'boolean' : 'text';
}

const starterOf = (name: string, { starter, settings }: Input): Starter =>
  starter ?? {
    name: name[0]!.toUpperCase() + name.slice(1),
    key: settings ? 'name' : 'id',
    rows: [{ id: 1 }],
  };

/** A value that is needed and not known is left as TBD, so that a run leads to its cell. */
function cellOf(input: Input, row: StarterRow, name: string): string {
  const field = input.fields[name];
  if (!field || name in row) return spellValue(row[name] ?? '');
  if (field.kind === 'number' && field.defaultFrom) return cellOf(input, row, field.defaultFrom);
  return spellValue(field.default ?? 'TBD');
}

/** Marks the numbers in these rows, so that every result that rests on one can say so. */
function markIllustrative(draft: Draft, table: string, columns: readonly string[], rows?: readonly number[]) {
  const head = draft.snapshot.head(table);
  const marked = head.columns.filter(({ id, name }) => columns.includes(name) && !head.key.includes(id));
  const made = rows
    ? rowsIn(draft.snapshot, head, [...rows]).map(({ row }) => row)
    : draft.snapshot.table(table).rows;
  draft.apply(
    made.flatMap((row) =>
      marked
        .filter((column) => parseNumber(textOf(row, column), column.decimalComma))
        .map(({ id: column }): SetTag => {
          const before = row.tags?.[column] ?? null;
          const after = withTag(before, { mark: 'illustrative' });
          return { kind: 'setTag', table: head.id, row: row.id, column, before, after };
        }),
    ),
  );
}

export function makeTable(
  draft: Draft,
  model: ModelInfo,
  inputName: string,
  { name: wanted, key, rows }: Starter,
  language: Language,
): BoundInput {
  // A timeline's many ways of keeping time are for tables that exist. A new one has only the model's own columns,
  // and those that its starter fills.
  const declared = model.inputs[inputName]!;
  const filled = pickEntries(declared.fields, (field) => field !== key && rows.some((row) => field in row));
  const input = { ...declared, fields: { ...namedFields(model, {}, inputName, declared), ...filled } };
  const name = freeName(wanted, (candidate) =>
    draft.snapshot.all('tables').some((head) => head.name === candidate),
  );
  const fields = Object.entries(input.fields).map(([field, declared]) => ({
    name: field,
    type: columnTypeOf(declared),
    description: translator(language).text(declared.label),
  }));
  const keyColumn = key === undefined || key in input.fields ? [] : [{ name: key }];
  const columns = [
    ...keyColumn,
    ...(input.settings ? [{ name: 'value', type: 'decimal' as const }] : fields),
  ];
  const texts = input.settings
    ? Object.entries(input.fields).map(([field, { aliases }]) => [
        aliases?.[0] ?? field,
        cellOf(input, rows[0] ?? {}, field),
      ])
    : rows.map((row) => columns.map((column) => cellOf(input, row, column.name)));
  // Only the first copy of a settings table defines constants, because a repeated constant's name is ambiguous.
  addTable(draft, {
    name,
    columns,
    keyed: key !== undefined,
    constants: input.settings && name === wanted,
    rows: texts,
  });
  markIllustrative(
    draft,
    name,
    columns.map((column) => column.name),
  );
  return {
    table: name,
    fields: Object.fromEntries(input.settings ? [] : fields.map((field) => [field.name, field.name])),
  };
}

/** Adds a row with this key, and puts each of `values` in the column that feeds its field. Returns the row's id. */
export function addKeyedRow(
  draft: Draft,
  input: Input,
  { table, fields }: BoundInput,
  key: string,
  values: StarterRow,
): number {
  const head = draft.snapshot.head(table);
  const keyColumn = head.key.length === 1 ? head.key[0]! : refuse('notReferable', { table });
  const row = insertRows(draft, head.id, [{ cells: [] }])[0]!.row.id;
  const edits = Object.entries(fields).flatMap(([field, source]) =>
    typeof source === 'string'
      ? { column: findColumn(head, source).id, text: cellOf(input, values, field) }
      : [],
  );
  // The values go in as if typed, so that they take the style of a table that came from the game's files.
  const cells = [...edits, { column: keyColumn, text: key }].map((edit) => ({
    ...edit,
    table: head.id,
    row,
  }));
  editCells(
    draft,
    cells.filter(({ column }) => !columnOf(head, column).helper),
    { models: [] },
  );
  return row;
}

export const keysOf = ({ snapshot }: Draft, { table }: BoundInput): string[] =>
  snapshot.table(table).rows.map((row) => keyOf(snapshot.head(table), row).join());

/** Adds to a starter table a row for each key that other bound tables name and it lacks, such as a trigger's enemy. */
export function addNamedRows(draft: Draft, model: ModelInfo, binding: Binding, made: string): void {
  const [input, bound] = [model.inputs[made]!, binding[made]!];
  const isEnemies = model.timeline !== undefined && made === 'enemies';
  const named = Object.entries(withCountFields(model, binding).inputs).flatMap(([name, { fields }]) =>
    Object.entries(fields).flatMap(([fieldName, field]) => {
      const source = binding[name]?.fields[fieldName];
      const isNaming =
        field.kind === 'text' && (field.rowOf === made || (isEnemies && listsEnemies(name, fieldName)));
      if (!isNaming || typeof source !== 'string') return [];
      const table = draft.snapshot.table(binding[name]!.table);
      return table.rows.map((row) => textOf(row, findColumn(table, source)).trim());
    }),
  );
  const known = new Set(['', 'TBD', ...keysOf(draft, bound)]);
  const listed = (text: string) =>
    isEnemies && !known.has(text)
      ? splitItems(text)
          .map((item) => splitAmount(item).name)
          .filter((item) => !meansNone(item) || item === '0')
      : text;
  const counted = Object.keys(isEnemies ? (binding.triggers?.fields ?? {}) : {}).flatMap((field) =>
    field.startsWith(COUNT_PREFIX) ? field.slice(COUNT_PREFIX.length) : [],
  );
  const find = nameFinder([...known], String);
  const isKnown = (key: string) => known.has(key) || (isEnemies && find(key).length > 0);
  const missing = new Set([...named.flatMap(listed), ...counted].filter((key) => !isKnown(key)));
  const rows = [...missing].map((key) =>
    addKeyedRow(draft, input, bound, key, input.starter?.added ?? input.starter?.rows[0] ?? {}),
  );
  const columns = Object.values(bound.fields).filter((source) => typeof source === 'string');
  markIllustrative(draft, bound.table, columns, rows);
  if (missing.size > 0)
    draft.warnings.push(problem('rowsAdded', { table: bound.table, names: [...missing].join(', ') }));
}

export function makeStarters(
  draft: Draft,
  model: ModelInfo,
  inputs: [name: string, input: Input][],
  language: Language,
): Binding {
  const made = inputs.map(
    ([name, input]) => [name, makeTable(draft, model, name, starterOf(name, input), language)] as const,
  );
  if (made.length > 0)
    draft.warnings.push(problem('starterTables', { names: made.map(([, { table }]) => table).join(', ') }));
  return Object.fromEntries(made);
}

/** Adds a row for each stage that the filter can pick and the table of stages lacks, with a length that fits its spawns. */
export function addStageRows(
  draft: Draft,
  models: readonly ModelInfo[],
  { binding, params }: ScenarioDraft,
  keys: string[] = [],
): void {
  const [bound, input] = [binding.stage!, findModel(models, WAVES_MODEL).inputs.stage!];
  const { table, column } = filterParams(binding).get('stage') ?? {};
  const named = table && column ? draft.snapshot.table(table) : undefined;
  const known = keysOf(draft, bound);
  for (const key of named ? distinctValues(named, findColumn(named, column!)) : keys) {
    const stage = { binding, params: named ? { ...params, stage: key } : params };
    if (!known.includes(key))
      addKeyedRow(draft, input, bound, key, { durationSec: fittingLength(draft.snapshot, models, stage) });
  }
}

/** Replaces the row of a new table of stages with rows that fit the user's spawns. */
function fitStages(draft: Draft, models: readonly ModelInfo[], scenario: ScenarioDraft): void {
  const { stage, triggers } = scenario.binding;
  if (draft.snapshot.table(triggers!.table).rows.length === 0) return;
  const [keys, head] = [keysOf(draft, stage!), draft.snapshot.head(stage!.table)];
  removeRows(draft, head.id, rowsIn(draft.snapshot, head, { start: 0, end: 1 }));
  addStageRows(draft, models, scenario, keys);
}

/** A made-up director would cap a game's spawns and add fillers, so only tables that are written for one get it. */
export const isForDirector = ({ phases, triggers, enemies }: Binding): boolean =>
  !triggers ||
  Boolean(phases ?? triggers.fields.isSpike ?? triggers.fields.eventEffect ?? enemies?.fields.fillerWeight);

/** Makes a starter table for each required input that `binding` lacks, and returns the completed binding. */
export const addStarterTables = change(
  'add',
  z.object({
    model: z.string(),
    binding: bindingSchema,
    params: paramsSchema.default({}),
    language: languageSchema,
  }),
  (draft, { model: name, binding: given, params, language }, { models }) => {
    const model = findModel(models, name);
    const needsDirector = name === WAVES_MODEL && !bindsTimelineField(model, given) && isForDirector(given);
    const missing = applicableInputs(model, params, given).filter(
      ([input, { optional }]) => (!optional || (input === 'director' && needsDirector)) && !given[input],
    );
    const made = makeStarters(draft, model, missing, language);
    if (made.stage && name === WAVES_MODEL)
      fitStages(draft, models, { binding: { ...given, ...made }, params });
    const binding = { ...given, ...made };
    for (const input of Object.keys(made)) addNamedRows(draft, model, binding, input);
    return {
      name: Object.values(made)
        .map(({ table }) => table)
        .join(', '),
      binding,
    };
  },
);
