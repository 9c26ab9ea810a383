// Proposes a binding on a project's own tables, and says what it could not tell.
import type { ModelInfo } from '../../sdk';
import { applying } from '../binding/applies';
import { answered, reviewTables, type ScenarioDraft } from '../binding/questions';
import { filterOf, filterParams, filterRows, valuesIn } from '../binding/row-filter';
import { sampleTable } from '../binding/sample-table';
import { Book } from '../formulas/book';
import type { Binding, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { nameRow } from '../tables/address';
import { matchBinding } from './tables';

/** A parameter that a filter names starts at its column's first value. */
function firstValues(book: Book, binding: Binding, params: Params): Params {
  const found = [...filterParams(binding)].flatMap(([name, { table, column: compared }]) => {
    const sheet = book.sheet(table);
    const column = sheet.head.columns.find((other) => other.name === compared);
    return column && !params[name] && params[name] !== 0
      ? valuesIn(sheet, column)
          .slice(0, 1)
          .map((value) => [name, value])
      : [];
  });
  return { ...params, ...Object.fromEntries(found) };
}

/** Where two sides come from one table, its first row would otherwise meet itself. */
function distinctRows(book: Book, model: ModelInfo, { binding, params }: ScenarioDraft): Params {
  const picking = applying(model, model.params, params).flatMap(([name, param]) =>
    param.kind === 'rows' && !param.keepsAll && binding[param.input]
      ? { name, bound: binding[param.input]! }
      : [],
  );
  const alike = Map.groupBy(picking, ({ bound }) => JSON.stringify([bound.table, filterOf(bound)]));
  const later = [...alike.values()].flatMap(([first, ...others]) => {
    if (others.length === 0) return [];
    const sheet = book.sheet(first!.bound.table);
    return filterRows(sheet, first!.bound, params)
      .slice(1, others.length + 1)
      .map((index, at) => [others[at]!.name, nameRow(sheet.head, sheet.rows[index]!, index)]);
  });
  return { ...Object.fromEntries(later), ...params };
}

/** The unit that another scenario was told for the same column holds here too. */
function withKnownUnits(snapshot: Snapshot, model: ModelInfo, binding: Binding): Binding {
  const others = snapshot.all('scenarios').filter((scenario) => scenario.model === model.name);
  return Object.fromEntries(
    Object.entries(binding).map(([input, bound]) => {
      const known = others.flatMap(({ binding: { [input]: other } }) =>
        Object.entries(other?.table === bound.table ? (other.units ?? {}) : {}).filter(
          ([field]) => JSON.stringify(other!.fields[field]) === JSON.stringify(bound.fields[field]),
        ),
      );
      return [
        input,
        known.length > 0 ? { ...bound, units: { ...Object.fromEntries(known), ...bound.units } } : bound,
      ];
    }),
  );
}

/** Fills in what `given` leaves open. `doubts` are the tables and columns that a person has to choose. */
export function proposeBinding(snapshot: Snapshot, model: ModelInfo, given: ScenarioDraft) {
  const book = new Book(snapshot);
  const tables = snapshot.all('tables').map((head) => sampleTable(snapshot, head));
  const { binding, doubts } = matchBinding(model, tables, given.binding, given.params);
  const matched = {
    binding: withKnownUnits(snapshot, model, binding),
    params: firstValues(book, binding, given.params),
  };
  const evident = reviewTables(snapshot, model, matched).questions.filter(({ isEvident }) => isEvident);
  const draft = evident.reduce(
    (before, question) => answered(before, question, question.answers[0]!),
    matched,
  );
  return { binding: draft.binding, params: distinctRows(book, model, draft), doubts };
}
