// Reviews a scenario's tables, and collects the questions that they raise about columns, rows and units.
import { LRUCache } from 'lru-cache';
import type { ModelInfo } from '../../sdk';
import { UserError, unlessRefused } from '../base/problems';
import { Book } from '../formulas/book';
import type { Snapshot } from '../project/snapshot';
import { askWhichColumns } from './ask-columns';
import { askWhichOrder, reviewUnit, type NumberColumn } from './ask-numbers';
import { askWhichPace } from './ask-pace';
import { askWhichGroup, askWhichRows } from './ask-rows';
import { applicable } from './models';
import type { ScenarioDraft } from './questions';
import { warnOfUnread } from './unread';
import { findColumnSource } from './value-sources';
import { isNarrowedByTimeline, namedFields } from './timeline-fields';

/** Lists the bound inputs and their number columns. It skips what is broken, which `readInputs` reports. */
function boundInputsOf(snapshot: Snapshot, model: ModelInfo, { binding, params }: ScenarioDraft) {
  const book = new Book(snapshot);
  return applicable(model, model.inputs, params).flatMap(([name, input]) => {
    const bound = binding[name];
    const sheet = book.named(bound?.table);
    if (!bound || !sheet) return [];
    const context = { sheet, input, bound, params };
    const sources = applicable(model, input.fields, params).flatMap(([fieldName, field]): NumberColumn[] => {
      const source = field.kind === 'number' && unlessRefused(() => findColumnSource(context, fieldName));
      return source ? [{ input: name, name: fieldName, field, source, context }] : [];
    });
    return { name, context, sources };
  });
}

export function reviewTables(snapshot: Snapshot, model: ModelInfo, draft: ScenarioDraft) {
  const inputs = boundInputsOf(snapshot, model, draft);
  const sources = inputs.flatMap((input) => input.sources);
  const units = sources.map(reviewUnit);
  const askEach = (ask: typeof askWhichRows) =>
    inputs.flatMap(({ name, context }) => unlessRefused(() => ask(model, name, context)) ?? []);
  const columns = inputs.flatMap(({ name, context: { input, bound } }) => {
    const wanted = Object.fromEntries(applicable(model, input.fields, draft.params));
    const fields = namedFields(model, draft.binding, name, { ...input, fields: wanted });
    return askWhichColumns(snapshot, name, { ...input, fields }, bound);
  });
  return {
    questions: [
      ...columns,
      ...askWhichPace(snapshot, model, draft.binding),
      ...askEach(askWhichRows).filter(
        ({ input }) => !isNarrowedByTimeline(snapshot, model, draft.binding, input),
      ),
      ...units.flatMap(({ question }) => question ?? []),
      ...askWhichOrder(sources),
    ],
    /** Only the form asks these. Without an answer a model plays its first group and says so, which scripts rely on. */
    groups: askEach(askWhichGroup),
    /** Guessed units to confirm. They are asked only for a newly bound column, and never stop a saved scenario. */
    confirmations: units.flatMap(({ confirmation }) => confirmation ?? []),
    units: units.flatMap(({ choice }) => choice ?? []),
    /** Warnings of what a timeline leaves unread. They never stop it. */
    unread: warnOfUnread(snapshot, model, draft.binding),
  };
}

/** For each model, the drafts that were found to raise no question. A drag or a study checks the same draft many times. */
const draftsWithoutQuestions = new WeakMap<ModelInfo['inputs'], LRUCache<string, true>>();

export function refuseOpenQuestions(snapshot: Snapshot, model: ModelInfo, draft: ScenarioDraft): void {
  if (!draftsWithoutQuestions.has(model.inputs))
    draftsWithoutQuestions.set(model.inputs, new LRUCache({ max: 64 }));
  const known = draftsWithoutQuestions.get(model.inputs)!;
  const key = JSON.stringify([snapshot.root.tables, draft]);
  if (known.get(key)) return;
  const { questions } = reviewTables(snapshot, model, draft);
  if (questions.length > 0) throw new UserError(questions.map((question) => question.problem));
  known.set(key, true);
}
