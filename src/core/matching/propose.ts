// Proposes a binding and parameters for a scenario from the project's tables.
import type { ModelInfo } from '../../sdk';
import { applicable } from '../binding/models';
import { withAnswer, type ScenarioDraft } from '../binding/questions';
import { reviewTables } from '../binding/review';
import { filterOf, filterParams, filterRows, distinctValues } from '../binding/row-filter';
import { sampleTable } from '../binding/sample-table';
import { Book } from '../formulas/book';
import type { Binding, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { nameRow } from '../tables/address';
import { matchBinding } from './tables';

/** Gives each unset filter parameter the first value of the column that it is compared with. */
function firstValues(book: Book, binding: Binding, params: Params): Params {
  const found = [...filterParams(binding)].flatMap(([name, { table, column: compared }]) => {
    const sheet = book.sheet(table);
    const column = sheet.head.columns.find((other) => other.name === compared);
    const [first] = column && !params[name] && params[name] !== 0 ? distinctValues(sheet, column) : [];
    return first === undefined ? [] : [[name, first]];
  });
  return { ...params, ...Object.fromEntries(found) };
}

/** Picks different rows for parameters that choose from the same table, so that a fighter does not face itself. */
function distinctRows(book: Book, model: ModelInfo, { binding, params }: ScenarioDraft): Params {
  const picking = applicable(model, model.params, params).flatMap(([name, param]) =>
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

/** Reuses the units that other scenarios of this model have saved for the same fields and columns. */
function withKnownUnits(snapshot: Snapshot, model: ModelInfo, binding: Binding): Binding {
  const others = snapshot.all('scenarios').filter((scenario) => scenario.model === model.name);
  return Object.fromEntries(
    Object.entries(binding).map(([input, bound]) => {
      const known = others.flatMap(({ binding: { [input]: other } }) =>
        Object.entries(other?.table === bound.table ? (other.units ?? {}) : {}).filter(
          ([field]) => JSON.stringify(other!.fields[field]) === JSON.stringify(bound.fields[field]),
        ),
      );
      const units = { ...Object.fromEntries(known), ...bound.units };
      return [input, known.length > 0 ? { ...bound, units } : bound];
    }),
  );
}

/** Completes the `given` draft. `doubts` are the tables and columns that the user has to choose. */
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
    (before, question) => withAnswer(before, question, question.answers[0]!),
    matched,
  );
  return { binding: draft.binding, params: distinctRows(book, model, draft), doubts };
}
