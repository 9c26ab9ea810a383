// Which table feeds which input, going by its name, or else by its columns. Whoever calls this shows the result: it is a guess.
import type { Input, ModelInfo, Question } from '../../sdk';
import { problem } from '../base/problems';
import { applying } from '../binding/applies';
import { matchOpenFields } from '../binding/ask-columns';
import { isRequired, matchColumns, type SampledTable } from '../binding/match-columns';
import type { OpenQuestion } from '../binding/questions';
import type { Binding, Params } from '../project/settings';
import { best, contains, likeness, phraseOf, phrasesOf } from '../vocabulary/phrases';

/** The first that these parameters answer. */
export const questionOf = (model: ModelInfo, params: Params): Question | undefined =>
  model.questions?.find((question) =>
    Object.entries(question.params ?? {}).every(
      ([name, value]) => (params[name] ?? model.params[name]?.default) === value,
    ),
  );

/** The inputs that count with these parameters, each with only the fields that do. */
export function askedInputs(model: ModelInfo, params: Params): [name: string, input: Input][] {
  const needs = questionOf(model, params)?.needs ?? [];
  return applying(model, model.inputs, params).map(([name, input]) => [
    name,
    {
      ...input,
      optional: input.optional && !needs.includes(name),
      fields: Object.fromEntries(applying(model, input.fields, params)),
    },
  ]);
}

function weigh(name: string, input: Input, table: SampledTable) {
  const [named, phrases] = [phraseOf(table.name), phrasesOf(name, input)];
  const { fields, ties } = matchColumns(input, table);
  const filled = Object.keys({ ...fields, ...ties });
  const required = Object.keys(input.fields).filter((field) => isRequired(input.fields[field]!));
  const isComplete =
    input.settings || (filled.length > 0 && required.every((field) => filled.includes(field)));
  // What a table is about comes last in its name, or else somewhere in it.
  const within = phrases.filter((phrase) => contains(named.meanings, phrase));
  const isSubject = within.some(({ meanings }) => meanings.includes(named.meanings.at(-1)!));
  const byName = likeness(named, phrases);
  return {
    table,
    // What need not be bound is not worth an error about its columns.
    byName: byName && (isComplete ? 1 + byName : input.optional ? 0 : byName),
    byPartOfName: !isComplete || input.optional ? 0 : isSubject ? 2 : Math.min(1, within.length),
    byColumns: Number(isComplete && !input.optional && required.length > 0 && filled.length > 1),
  };
}

/** Such as heroes and monsters, which one table of characters may hold together. */
const extendsInput = (input: Input, other: Input) =>
  Object.keys(other.fields).every((field) => field in input.fields);

/** Fills in whatever `given` leaves open. `doubts` are the choices that a person has to make. */
export function matchBinding(
  model: ModelInfo,
  tables: readonly SampledTable[],
  given: Binding = {},
  params: Params = {},
): { binding: Binding; doubts: OpenQuestion[] } {
  const inputs = askedInputs(model, params);
  const chosen = new Map(
    inputs.flatMap(([name]) =>
      given[name] ? [[name, tables.filter((table) => table.name === given[name]!.table)]] : [],
    ),
  );
  const weights = new Map(
    inputs.map(([name, input]) => [
      name,
      given[name] ? [] : tables.map((table) => weigh(name, input, table)),
    ]),
  );
  const choose = (
    evidence: 'byName' | 'byPartOfName' | 'byColumns',
    isOpen: (table: SampledTable, name: string) => boolean,
  ) => {
    const found = inputs
      .filter(([name]) => !chosen.has(name))
      .map(
        ([name]) =>
          [
            name,
            best(weights.get(name)!, (weight) => (isOpen(weight.table, name) ? weight[evidence] : 0)),
          ] as const,
      );
    for (const [name, tied] of found)
      if (tied.length > 0)
        chosen.set(
          name,
          tied.map(({ table }) => table),
        );
  };
  const isFree = (table: SampledTable) => ![...chosen.values()].flat().includes(table);
  const isOwn = (table: SampledTable) => !table.isInvented;
  // The user's own table wins over an invented one, even if that has the better name.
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
