// A binding while it is being made: what is proposed for it, and what has yet to be answered.
import { uniqueBy } from '../../../core/base/lists';
import { pickEntries } from '../../../core/base/records';
import { groupField } from '../../../core/binding/value-sources';
import {
  isAboutColumn,
  withAnswer,
  type Answer,
  type ScenarioDraft,
  type OpenQuestion,
} from '../../../core/binding/questions';
import { withoutUndeclared } from '../../../core/binding/undeclared';
import type { KnownModel } from '../../../core/binding/models';
import { filterParams } from '../../../core/binding/row-filter';
import { applicableInputs } from '../../../core/matching/tables';
import type { Binding, BoundInput, Params } from '../../../core/project/settings';
import { chosenPart, fieldAt } from '../../../core/timelines/reading/draft';
import { api } from '../../backend/api';
import { liveQuery } from '../../state/live-query.svelte';
import { tryOrNotify } from '../../state/notices.svelte';

/** Changes when a table or a column is chosen, and not while a formula or a value is typed. */
const columnsIn = (binding: Binding) =>
  JSON.stringify(binding, (name, value) =>
    typeof value === 'string' && ['formula', 'constant'].includes(name) ? '' : value,
  );

/** Questions about the unit of one column are the same, whichever input reads it. */
const wordingOf = ({ input, field, problem: { code, place }, answers }: OpenQuestion) =>
  JSON.stringify([code, place, field, answers[0]?.units ? '' : input]);

type Proposal = ScenarioDraft & { doubts: OpenQuestion[] };

export type BindingDraft = ReturnType<typeof bindingDraft>;

export function bindingDraft(
  modelOf: () => KnownModel,
  start: Partial<Proposal>,
  proposer: (draft: ScenarioDraft & { model: string }) => Promise<Proposal> = api.proposeBinding,
) {
  let binding = $state.raw<Binding>(start.binding ?? {});
  let params = $state.raw<Params>(start.params ?? {});
  /** The tables and columns that proposals could not choose. */
  let doubts = $state.raw<OpenQuestion[]>(start.doubts ?? []);
  let proposals = $state(0);

  const model = $derived(modelOf());
  const inputs = $derived(applicableInputs(model, params, binding));
  const declared = $derived(withoutUndeclared(model, { binding, params }));
  const review = liveQuery(() => {
    const question = { model: model.name, ...declared };
    return (
      !model.withheld &&
      (async () => ({ ...(await api.reviewBinding(question)), columns: columnsIn(question.binding) }))
    );
  });
  const isInDoubt = ({ input, field }: OpenQuestion) =>
    inputs.some(([name]) => name === input) &&
    (field === undefined
      ? !binding[input]
      : binding[input] && !binding[input].fields[field] && !binding[input].keepsDefault?.[field]);
  // While a proposal is on its way, a new table has no columns bound yet.
  const isStillOpen = (question: OpenQuestion) =>
    !isAboutColumn(question.problem) ||
    (proposals === 0 &&
      isInDoubt(question) &&
      !doubts.some(({ input, field }) => input === question.input && field === question.field));
  const isNewlyBound = ({ input, field }: OpenQuestion) => {
    const sourceIn = (bound?: BoundInput) => JSON.stringify([bound?.table, bound?.fields[field!]]);
    return sourceIn(binding[input]) !== sourceIn(start.binding?.[input]);
  };
  const isGuess = ({ input, field, answers }: OpenQuestion) =>
    model.timeline !== undefined && answers.length === 0 && fieldAt(`${input}.${field}`) !== undefined;
  const allQuestions = $derived([
    ...doubts.filter((doubt) => isInDoubt(doubt) && !isGuess(doubt)),
    ...(review.answer?.questions.filter(isStillOpen) ?? []),
    ...(review.answer?.confirmations.filter(isNewlyBound) ?? []),
    ...(review.answer?.groups ?? []),
  ]);
  const questions = $derived(uniqueBy(allQuestions, wordingOf));

  /** Takes the proposal for these inputs only, so that what was chosen or cleared by hand stays so. */
  async function propose(wanted: string[]) {
    proposals++;
    const proposed = await tryOrNotify(() =>
      proposer({
        model: model.name,
        params: declared.params,
        binding: model.timeline ? chosenPart(declared.binding) : declared.binding,
      }),
    );
    proposals--;
    if (!proposed) return;
    const isWanted = ({ input }: OpenQuestion) => wanted.includes(input);
    binding = { ...binding, ...pickEntries(proposed.binding, (input) => wanted.includes(input)) };
    params = {
      ...proposed.params,
      ...pickEntries(params, (name) => params[name] !== '' || !proposed.params[name]),
    };
    doubts = [...doubts.filter((doubt) => !isWanted(doubt)), ...proposed.doubts.filter(isWanted)];
  }

  function bind(input: string, bound?: BoundInput) {
    const group = groupField(model.inputs[input]!);
    const picksFromInput = (param: string) =>
      param === group || (model.params[param]?.kind === 'rows' && model.params[param].input === input);
    // The keys and groups of one table mean nothing in another.
    const isNewTable = bound?.table !== binding[input]?.table;
    if (isNewTable) params = pickEntries(params, (param) => !picksFromInput(param));
    binding = bound ? { ...binding, [input]: bound } : pickEntries(binding, (name) => name !== input);
    if (bound && isNewTable) void propose([input]);
  }

  function setParam(param: string, value: Params[string]) {
    const earlier = Object.fromEntries(inputs);
    params = { ...params, [param]: value };
    const added = inputs.flatMap(([input]) => (earlier[input] || binding[input] ? [] : input));
    if (added.length > 0) void propose(added);
  }

  return {
    get binding() {
      return binding;
    },
    set binding(changed: Binding) {
      binding = changed;
    },
    get params() {
      return params;
    },
    set params(changed: Params) {
      params = changed;
    },
    /** What a proposal guessed about a timeline. They are to be checked, and do not stop it from being saved. */
    get guesses() {
      return doubts.filter(isGuess);
    },
    get unread() {
      return review.answer?.unread ?? [];
    },
    get units() {
      return review.answer?.units;
    },
    /** What there is to save. */
    get declared() {
      return declared;
    },
    get inputs() {
      return inputs;
    },
    get questions() {
      return questions;
    },
    get isProposing() {
      return proposals > 0;
    },
    /** Whether something has yet to be said. A table that need not be bound may stay in doubt. */
    get isOpen() {
      const isNeeded = ({ input, problem }: OpenQuestion) =>
        problem.code !== 'whichTable' || !Object.fromEntries(inputs)[input]!.optional;
      const lacksValue = [...filterParams(binding).keys()].some((name) => (params[name] ?? '') === '');
      // A run would not ask for a confirmation, so saving waits until new columns have been reviewed.
      const isUnreviewed = !review.isCurrent && review.answer?.columns !== columnsIn(declared.binding);
      return proposals > 0 || isUnreviewed || lacksValue || questions.some(isNeeded);
    },
    propose,
    bind,
    setParam,

    /** For `InputBinding`. */
    about: (input: string) => ({
      model,
      params,
      bound: binding[input],
      units: review.answer?.units.filter((choice) => choice.input === input),
      unused: review.answer?.unused[input],
      onchange: (bound: BoundInput) => bind(input, bound),
      onparam: setParam,
    }),

    answer(question: OpenQuestion, answer: Answer) {
      // Two inputs that read one column, as heroes and monsters may, are asked the same question, and get one answer.
      const twins = allQuestions.filter((other) => wordingOf(other) === wordingOf(question));
      for (const asked of [question, ...twins])
        ({ binding, params } = withAnswer({ binding, params }, asked, answer));
      doubts = doubts.filter((doubt) => doubt !== question);
    },
  };
}
