// A timeline's binding as sentences while it is being corrected, with what there is to ask and to check at each.
import { SvelteSet } from 'svelte/reactivity';
import { pickEntries } from '../../../core/base/records';
import type { KnownModel } from '../../../core/binding/models';
import type { OpenQuestion } from '../../../core/binding/questions';
import { ROW_FILTER } from '../../../core/project/settings';
import { readingOf } from '../../../core/timelines/reading';
import { chosenPart, INPUTS, withProposed, type ReadingDraft } from '../../../core/timelines/reading/draft';
import { isOpen, type Sentence } from '../../../core/timelines/reading/sentence';
import { openHpDoubts, withoutHpDoubts, type HpSuspect } from '../../../core/timelines/view/hp-doubts';
import type { Input } from '../../../sdk';
import { api } from '../../backend/api';
import { app } from '../../state/app.svelte';
import { liveQuery } from '../../state/live-query.svelte';
import { tryOrNotify } from '../../state/notices.svelte';
import { words } from '../../state/words.svelte';
import type { BindingDraft } from './draft.svelte';

/** The parameters that the sentences and the stage's picker set. */
export const SAID_PARAMS = ['stage', 'lengthSec'];

export type ReadingState = ReturnType<typeof readingState>;

const pathOf = ({ input, field, problem }: OpenQuestion) =>
  problem.code === 'whichRows' ? `${input}.${ROW_FILTER}` : field ? `${input}.${field}` : input;

/** `isProposed` is for a reading that nobody has looked at yet, whose assumptions are then marked. */
export function readingState(modelOf: () => KnownModel, draft: BindingDraft, isProposed: boolean) {
  let typed = $state.raw<ReadingDraft['typed']>();
  /** The sentences that the user has changed or confirmed. */
  const seen = new SvelteSet<string>();

  const model = $derived(modelOf());
  const current = $derived({ binding: draft.binding, params: draft.params, typed });
  const sections = $derived(
    model.timeline
      ? readingOf({ tables: app.project!.tables, draft: current, words, units: draft.units })
      : [],
  );
  const sentences = $derived(sections.flatMap((section) => section.sentences));
  const hasOpenSlot = $derived(sentences.some(isOpen));
  const examples = liveQuery(() => {
    const question = { model: model.name, ...draft.declared };
    return Boolean(model.timeline) && !hasOpenSlot && (() => api.workEnemyExamples(question));
  });
  const sentenceAt = (path: string) =>
    sentences.find(({ id, about }) => id === path || about.includes(path)) ??
    (path === 'stage.durationSec' ? sentences.find(({ id }) => id === 'length') : undefined);
  const at = (sentence: Sentence, asked: readonly OpenQuestion[]) =>
    asked.filter((question) => sentenceAt(pathOf(question)) === sentence);
  const hpDoubtsAt = ({ id }: Sentence) => (id === 'enemies.hp' ? openHpDoubts(draft.binding) : []);
  const dismiss = (doubts: HpSuspect[]) => {
    if (doubts.length > 0) draft.binding = withoutHpDoubts(draft.binding, doubts);
  };
  const guessesAt = (sentence: Sentence) =>
    seen.has(sentence.id) || hpDoubtsAt(sentence).length > 0 ? [] : at(sentence, draft.guesses);
  const isAssumed = (sentence: Sentence) =>
    (isProposed && Boolean(sentence.isAssumed) && !sentence.isRare && !seen.has(sentence.id)) ||
    guessesAt(sentence).length > 0 ||
    hpDoubtsAt(sentence).length > 0;

  /** Fills in the columns of a table that has just been chosen, as far as they can be told. */
  async function proposeFor(input: string) {
    const before = draft.binding;
    const binding = chosenPart(before);
    const declined = Object.keys(INPUTS).filter((other) => !binding[other]);
    const proposed = await api.proposeTimeline({ model: model.name, ...draft.declared, binding, declined });
    // The user may have gone on meanwhile, and what they chose wins.
    if (draft.binding[input] === before[input] && proposed.binding[input])
      draft.binding = withProposed(current, input, proposed.binding[input]).binding;
  }

  return {
    get sections() {
      return sections;
    },
    get binding() {
      return draft.binding;
    },
    /** Whether a table, a column or a number has yet to be given. */
    get isOpen() {
      return hasOpenSlot;
    },
    get unread() {
      return draft.unread;
    },
    get examples() {
      return examples.answer ?? {};
    },
    /** The questions that belong to no sentence. */
    get otherQuestions() {
      return draft.questions.filter((question) => !sentenceAt(pathOf(question)));
    },
    /** What the model reads besides the timeline. An input that the timeline has too keeps only the added fields. */
    get ownInputs(): [string, Input][] {
      return draft.inputs.flatMap(([name, input]) => {
        if (!INPUTS[name]) return [[name, input]];
        const fields = pickEntries(input.fields, (field) => !(field in INPUTS[name]!.fields));
        return draft.binding[name]?.table && Object.keys(fields).length > 0
          ? [[name, { ...input, fields }]]
          : [];
      });
    },
    sentenceAt,
    answer: draft.answer,
    questionsAt: (sentence: Sentence) => at(sentence, draft.questions),
    guessesAt,
    isSeen: ({ id }: Sentence) => seen.has(id),
    isAssumed,
    get assumedCount() {
      return sentences.filter(isAssumed).length;
    },
    hpDoubtsAt,
    dismiss,
    confirm(sentence: Sentence) {
      seen.add(sentence.id);
      dismiss(hpDoubtsAt(sentence));
    },

    change({ id }: Sentence, changed: ReadingDraft) {
      const before = draft.binding;
      seen.add(id).add(id.replace(/\.\d+$/, ''));
      [draft.binding, draft.params, typed] = [changed.binding, changed.params, changed.typed];
      const [input] =
        Object.entries(changed.binding).find(([name, { table }]) => table && table !== before[name]?.table) ??
        [];
      if (input) void tryOrNotify(() => proposeFor(input));
    },
  };
}
