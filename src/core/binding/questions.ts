// What a binding's tables leave open, and a person has to say before any figure is shown.
import { LRUCache } from 'lru-cache';
import type { ModelInfo, Text } from '../../sdk';
import { UserError, unlessRefused, type Problem } from '../base/problems';
import { Book } from '../formulas/book';
import type { Binding, BoundInput, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { applying } from './applies';
import { askWhichColumns, isAboutColumn } from './ask-columns';
import { askWhichOrder, reviewUnit, type NumberFeed } from './ask-numbers';
import { askWhichGroup, askWhichRows } from './ask-rows';
import { columnFeed } from './feeds';

/** What choosing it adds to the input's binding and to the parameters. */
export interface Answer extends Partial<Pick<BoundInput, 'fields' | 'units' | 'keepsDefault'>> {
  label: Text;
  params?: Params;
}

export interface OpenQuestion {
  input: string;
  field?: string;
  problem: Problem;
  answers: Answer[];
  /** The first answer is the only one that makes sense, so a proposal takes it unasked. */
  isEvident?: boolean;
  /** The first answer is what happens unasked, and is so likely that the command line does not stop for it. */
  isSlight?: boolean;
}

export interface ScenarioDraft {
  binding: Binding;
  params: Params;
}

export function answered(
  { binding, params }: ScenarioDraft,
  { input }: OpenQuestion,
  answer: Answer,
): ScenarioDraft {
  const bound = binding[input]!;
  const units = answer.units ? { units: { ...bound.units, ...answer.units } } : {};
  const kept = answer.keepsDefault ? { keepsDefault: { ...bound.keepsDefault, ...answer.keepsDefault } } : {};
  return {
    binding: {
      ...binding,
      [input]: { ...bound, fields: { ...bound.fields, ...answer.fields }, ...units, ...kept },
    },
    params: { ...params, ...answer.params },
  };
}

/** Reading the inputs names what is missing or wrong, so that is left out here. */
function suppliesOf(snapshot: Snapshot, model: ModelInfo, { binding, params }: ScenarioDraft) {
  const book = new Book(snapshot);
  return applying(model, model.inputs, params).flatMap(([name, input]) => {
    const bound = binding[name];
    const sheet = book.named(bound?.table);
    if (!bound || !sheet) return [];
    const supply = { sheet, input, bound, params };
    const feeds = applying(model, input.fields, params).flatMap(([fieldName, field]): NumberFeed[] => {
      const feed = field.kind === 'number' && unlessRefused(() => columnFeed(supply, fieldName));
      return feed ? [{ input: name, name: fieldName, field, feed, supply }] : [];
    });
    return { name, supply, feeds };
  });
}

export function reviewTables(snapshot: Snapshot, model: ModelInfo, draft: ScenarioDraft) {
  const inputs = suppliesOf(snapshot, model, draft);
  const feeds = inputs.flatMap((input) => input.feeds);
  const units = feeds.map(reviewUnit);
  const askEach = (ask: typeof askWhichRows) =>
    inputs.flatMap(({ name, supply }) => unlessRefused(() => ask(model, name, supply)) ?? []);
  const columns = inputs.flatMap(({ name, supply: { input, bound } }) => {
    const fields = Object.fromEntries(applying(model, input.fields, draft.params));
    return askWhichColumns(snapshot, name, { ...input, fields }, bound);
  });
  return {
    questions: [
      ...columns,
      ...askEach(askWhichRows),
      ...units.flatMap(({ question }) => question ?? []),
      ...askWhichOrder(feeds),
    ],
    /** Only a form asks these. Unasked, a model plays its first group and says so, which scripts rely on. */
    groups: askEach(askWhichGroup),
    /** Asked when a column is bound, and never of a saved scenario, which keeps the meaning that it had. */
    confirmations: units.flatMap(({ confirmation }) => confirmation ?? []),
    units: units.flatMap(({ choice }) => choice ?? []),
  };
}

export const isQuestion = (problem: Problem): boolean =>
  ['whichRows', 'whichUnit', 'whichOrder', 'notPlain'].includes(problem.code) || isAboutColumn(problem);

/** For each model, the drafts that were found to raise no question. A drag or a study checks the same draft many times. */
const settled = new WeakMap<ModelInfo['inputs'], LRUCache<string, true>>();

export function refuseWhileOpen(snapshot: Snapshot, model: ModelInfo, draft: ScenarioDraft): void {
  if (!settled.has(model.inputs)) settled.set(model.inputs, new LRUCache({ max: 64 }));
  const known = settled.get(model.inputs)!;
  const key = JSON.stringify([snapshot.root.tables, draft]);
  if (known.get(key)) return;
  const { questions } = reviewTables(snapshot, model, draft);
  if (questions.length > 0) throw new UserError(questions.map((question) => question.problem));
  known.set(key, true);
}
