// Reads and changes a timeline's binding by paths: `waves` is an input's table, and `waves.startSec` one of its fields.
import { COUNT_PREFIX, likeField, timelineInputs, type Field, type Input } from '../../../sdk';
import { pickEntries } from '../../base/records';
import { sourceText } from '../../binding/field-sources';
import { addedField } from '../../binding/timeline-fields';
import type { ScenarioDraft } from '../../binding/questions';
import type { Binding, BoundInput, FieldSource } from '../../project/settings';
import type { TableShape } from '../../tables/table';

export interface ReadingDraft extends ScenarioDraft {
  /** The paths whose formulas the user is typing. They stay formulas, even where a list could show them. */
  typed?: readonly string[];
}

/** Stands for a table or a column that has yet to be chosen. */
export const UNCHOSEN = '';

export const INPUTS: Record<string, Input> = timelineInputs;

export function splitPath(path: string): [input: string, field?: string] {
  const dot = path.indexOf('.');
  return dot < 0 ? [path] : [path.slice(0, dot), path.slice(dot + 1)];
}

export function fieldAt(path: string): Field | undefined {
  const [input, field = ''] = splitPath(path);
  if (!likeField(field)) return INPUTS[input]?.fields[field];
  return field.startsWith(COUNT_PREFIX) ? INPUTS[input]?.fields.density : addedField(field);
}

export function sourceAt({ binding }: ScenarioDraft, path: string): FieldSource | undefined {
  const [input, field] = splitPath(path);
  return field === undefined ? binding[input]?.table : binding[input]?.fields[field];
}

const without = <Value>(record: Record<string, Value>, name: string) =>
  pickEntries(record, (other) => other !== name);

/** Binds a field, or with no source unbinds it. Its unit is forgotten, as that was the earlier column's. */
export function withSource(draft: ReadingDraft, path: string, source?: FieldSource): ReadingDraft {
  const [input, field] = splitPath(path);
  if (!draft.binding[input]) return draft;
  const { units: earlier = {}, ...bound } = draft.binding[input];
  const units = without(earlier, field!);
  const fields = source === undefined ? without(bound.fields, field!) : { ...bound.fields, [field!]: source };
  const changed = { ...bound, fields, ...(Object.keys(units).length > 0 && { units }) };
  return { ...draft, binding: { ...draft.binding, [input]: changed } };
}

export function withTyping(draft: ReadingDraft, path: string, isTyping: boolean): ReadingDraft {
  const others = (draft.typed ?? []).filter((other) => other !== path);
  return { ...draft, typed: isTyping ? [...others, path] : others };
}

/** Binds an input to a table, or with none unbinds it. Fixed values stay, and so do columns that the table has too. */
export function withTable(
  draft: ReadingDraft,
  input: string,
  table?: Pick<TableShape, 'name' | 'columns'>,
): ReadingDraft {
  // The key of a stage means nothing in another table.
  const params = input === 'stage' ? without(draft.params, 'stage') : draft.params;
  if (!table) return { ...draft, params, binding: without(draft.binding, input) };
  const fields = Object.entries(draft.binding[input]?.fields ?? {}).flatMap(([field, source]) => {
    const isKept =
      typeof source === 'string' ? table.columns.some(({ name }) => name === source) : 'constant' in source;
    return isKept ? [[field, source]] : source === UNCHOSEN ? [[field, UNCHOSEN]] : [];
  });
  const bound = { table: table.name, fields: Object.fromEntries(fields) };
  return { ...draft, params, binding: { ...draft.binding, [input]: bound } };
}

/** The binding without the tables and columns that have yet to be chosen. */
export const chosenPart = (binding: Binding): Binding =>
  Object.fromEntries(
    Object.entries(binding)
      .filter(([, { table }]) => table !== UNCHOSEN)
      .map(([input, bound]) => [
        input,
        {
          ...bound,
          fields: pickEntries(bound.fields, (field) => sourceText(bound.fields[field]!) !== UNCHOSEN),
        },
      ]),
  );

const TIMES = ['startSec', 'triggerSec', 'atShare'];

/** Takes a proposal for one input. What it leaves open stays open, unless it found the rows' time in another form. */
export function withProposed(draft: ReadingDraft, input: string, proposed: BoundInput): ReadingDraft {
  const hasTime = TIMES.some((field) => field in proposed.fields);
  const own = pickEntries(draft.binding[input]!.fields, (field) => !(hasTime && TIMES.includes(field)));
  const bound = { ...proposed, fields: { ...own, ...proposed.fields } };
  return { ...draft, binding: { ...draft.binding, [input]: bound } };
}
