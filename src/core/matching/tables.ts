// Guesses which table to bind to each input, from its name or else its columns. Callers must show the user the guess.
import type { Input, ModelInfo, Question } from '../../sdk';
import { problem } from '../base/problems';
import { matchOpenFields } from '../binding/ask-columns';
import { isRequired, matchColumns, type SampledTable } from '../binding/match-columns';
import { applicable } from '../binding/models';
import type { OpenQuestion } from '../binding/questions';
import { bindsTimelineField, namedFields } from '../binding/timeline-fields';
import type { Binding, Params } from '../project/settings';
import { topScorers, containsPhrase, similarity, phraseOf, phrasesOf } from '../vocabulary/phrases';

/** The first of the model's questions whose parameter values all match `params`. */
export const questionOf = (model: ModelInfo, params: Params): Question | undefined =>
  model.questions?.find((question) =>
    Object.entries(question.params ?? {}).every(
      ([name, value]) => (params[name] ?? model.params[name]?.default) === value,
    ),
  );

/**
 * The inputs and fields that apply with these parameters. What the model's question needs is not optional, unless
 * `binding` reads a game's own way of keeping time: then no made-up table may stand beside it.
 */
export function applicableInputs(
  model: ModelInfo,
  params: Params,
  binding: Binding = {},
): [name: string, input: Input][] {
  const needs = bindsTimelineField(model, binding) ? [] : (questionOf(model, params)?.needs ?? []);
  return applicable(model, model.inputs, params).map(([name, input]) => [
    name,
    {
      ...input,
      optional: input.optional && !needs.includes(name),
      fields: Object.fromEntries(
        applicable(model, input.fields, params).map(([field, declared]) => [
          field,
          needs.includes(`${name}.${field}`) ? { ...declared, default: undefined } : declared,
        ]),
      ),
    },
  ]);
}

function scoreTable(name: string, input: Input, table: SampledTable) {
  const [named, phrases] = [phraseOf(table.name), phrasesOf(name, input)];
  const { fields, ties } = matchColumns(input, table);
  const filled = Object.keys({ ...fields, ...ties });
  const required = Object.keys(input.fields).filter((field) => isRequired(input.fields[field]!));
  const isComplete =
    input.settings || (filled.length > 0 && required.every((field) => filled.includes(field)));
  // The last word of a table's name is usually its subject, so a match there counts for more.
  const within = phrases.filter((phrase) => containsPhrase(named.meanings, phrase));
  const isSubject = within.some(({ meanings }) => meanings.includes(named.meanings.at(-1)!));
  const byName = similarity(named, phrases);
  return {
    table,
    // An optional input is not matched to a table that lacks required columns, since that would only cause an error.
    byName: byName && (isComplete ? 1 + byName : input.optional ? 0 : byName),
    byPartOfName: !isComplete || input.optional ? 0 : isSubject ? 2 : Math.min(1, within.length),
    byColumns: Number(isComplete && !input.optional && required.length > 0 && filled.length > 1),
  };
}

/** Whether `input` has all the fields of `other`. Such inputs may share a table, as heroes and monsters often do. */
const extendsInput = (input: Input, other: Input) =>
  Object.keys(other.fields).every((field) => field in input.fields);

/** Matches tables and columns to whatever `given` leaves unbound. `doubts` are the choices left to the user. */
export function matchBinding(
  model: ModelInfo,
  tables: readonly SampledTable[],
  given: Binding = {},
  params: Params = {},
): { binding: Binding; doubts: OpenQuestion[] } {
  const inputs = applicableInputs(model, params, given)
    .map(([name, input]): [string, Input] => [
      name,
      { ...input, fields: namedFields(model, given, name, input) },
    ])
    .filter(([, { fields }]) => !model.timeline || Object.keys(fields).length > 0);
  const chosen = new Map(
    inputs.flatMap(([name]) =>
      given[name] ? [[name, tables.filter((table) => table.name === given[name]!.table)]] : [],
    ),
  );
  const scores = new Map(
    inputs.map(([name, input]) => [
      name,
      given[name] ? [] : tables.map((table) => scoreTable(name, input, table)),
    ]),
  );
  const choose = (
    evidence: 'byName' | 'byPartOfName' | 'byColumns',
    isOpen: (table: SampledTable, name: string) => boolean,
  ) => {
    const found = inputs
      .filter(([name]) => !chosen.has(name))
      .map(([name]) => {
        const tied = topScorers(scores.get(name)!, (score) =>
          isOpen(score.table, name) ? score[evidence] : 0,
        );
        return [name, tied.map(({ table }) => table)] as const;
      });
    for (const [name, tied] of found) if (tied.length > 0) chosen.set(name, tied);
  };
  const isFree = (table: SampledTable) => ![...chosen.values()].flat().includes(table);
  const isOwn = (table: SampledTable) => !table.isStarter;
  // The user's own table wins over a starter table, even if the starter table's name fits better.
  choose('byName', isOwn);
  choose('byPartOfName', (table) => isOwn(table) && isFree(table));
  choose('byColumns', (table) => isOwn(table) && isFree(table));
  choose('byName', () => true);
  choose('byPartOfName', isFree);
  choose('byColumns', isFree);
  choose('byColumns', (table, name) => {
    const at = inputs.findIndex(([other]) => other === name);
    return inputs
      .slice(0, at)
      .some(([other, input]) => chosen.get(other)?.[0] === table && extendsInput(inputs[at]![1], input));
  });

  const [binding, doubts] = [{ ...given }, [] as OpenQuestion[]];
  for (const [name, input] of inputs) {
    const [table, ...rivals] = chosen.get(name) ?? [];
    if (!table) continue;
    if (rivals.length > 0) {
      const names = [table, ...rivals].map((rival) => rival.name).join(', ');
      const asked = problem('whichTable', { label: input.label, names }, { place: name });
      doubts.push({ input: name, problem: asked, answers: [] });
      continue;
    }
    const matched = matchOpenFields(name, input, table, given[name]);
    binding[name] = { ...given[name], table: table.name, fields: matched.fields };
    doubts.push(...matched.doubts);
  }
  return { binding, doubts };
}
