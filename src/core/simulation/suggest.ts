// Proposes a binding from names alone. Whoever calls this shows the result: it is a guess.
import type { Input, ModelInfo } from '../model';
import type { Binding, Params } from '../project/settings';
import { simplify, subjectOf } from '../tables/names';
import type { TableShape } from '../tables/table';
import { applying } from './applies';

/** The only item that has the first of `names` that any item has. Two equal matches are no answer. */
function match<T>(items: readonly T[], names: readonly string[], nameOf: (item: T) => string): T | undefined {
  for (const name of names.map(simplify)) {
    const found = items.filter((item) => nameOf(item) === name);
    if (found.length > 0) return found.length === 1 ? found[0] : undefined;
  }
  return undefined;
}

export function suggestFields(input: Input, table: TableShape): Binding[string]['fields'] {
  return Object.fromEntries(
    Object.entries(input.settings ? {} : input.fields).flatMap(([name, { aliases = [] }]) => {
      const column = match(table.columns, [name, ...aliases], (candidate) => simplify(candidate.name));
      return column ? [[name, column.name]] : [];
    }),
  );
}

const isComplete = ({ fields }: Input, sources: Binding[string]['fields']) =>
  Object.keys(sources).length > 0 &&
  Object.entries(fields).every(
    ([name, field]) => name in sources || field.default !== undefined || 'defaultFrom' in field,
  );

/** Fills in whatever `given` leaves open and a name gives away. */
export function suggestBinding(
  model: ModelInfo,
  tables: readonly TableShape[],
  given: Binding = {},
  params: Params = {},
): Binding {
  const suggested = applying(model, model.inputs, params).flatMap(([name, input]) => {
    const table = given[name]
      ? tables.find((candidate) => candidate.name === given[name]?.table)
      : match(tables, [name, ...(input.aliases ?? [])], (candidate) => subjectOf(candidate.name));
    if (!table) return [];
    const fields = { ...suggestFields(input, table), ...given[name]?.fields };
    // What need not be bound is not worth an error about its columns.
    if (input.optional && !given[name] && !input.settings && !isComplete(input, fields)) return [];
    return [[name, { ...given[name], table: table.name, fields }]];
  });
  return { ...given, ...Object.fromEntries(suggested) };
}
