// The sentences about stages: which rows belong to each, and when one ends.
import { pickEntries } from '../../base/records';
import { ALL_ROWS, filterByParams, filterOf, paramsInFilter } from '../../binding/row-filter';
import { ROW_FILTER } from '../../project/settings';
import { parseClock, USUAL_LENGTH } from '../view/timeline';
import { sourceAt, UNCHOSEN, withSource, withTyping, type ReadingDraft } from './draft';
import { GAP, isUnder, tableOf, wordSentence } from './sentence';
import type { ReadingContext, Sentence, Slot, Wording } from './sentence';
import { optional, sentenceOf } from './variants';

const FILTERED = ['waves', 'triggers', 'phases', 'bosses', 'rates', 'mixKeys', 'hpKeys', 'enemies', 'stage'];

function filterSentence(context: ReadingContext, input: string): Sentence[] {
  const { draft, words } = context;
  const [table, bound, path] = [tableOf(context, input), draft.binding[input], `${input}.${ROW_FILTER}`];
  if (!table || !bound) return [];
  const filter = filterOf(bound) ?? ALL_ROWS;
  const isTyping = draft.typed?.includes(path);
  const isNarrowed =
    ['enemies', 'stage'].includes(input) ||
    isUnder(context, input, 'stage') ||
    (input === 'triggers' &&
      (bound.table === draft.binding.waves?.table || isUnder(context, input, 'waves')));
  if (isNarrowed && filter === ALL_ROWS && !isTyping) return [];

  const [param] = paramsInFilter(bound);
  const column = param?.column && filter === filterByParams([[param.column, param.name]]) && param.column;
  const withFilter = (formula: string, typing = false) =>
    withTyping(withSource(draft, path, { formula }), path, typing);
  const label = words.t('rowFilter.labelFor', { label: table.name });
  const options = () =>
    table.columns.map(({ name }) => {
      const { binding, typed } = withFilter(filterByParams([[name, 'stage']]));
      // Without a table of stages, the stage is one of the column's values.
      const params = pickEntries(draft.params, (other) => other !== 'stage' || 'stage' in binding);
      return { id: name, label: name, choose: () => ({ binding, typed, params }) };
    });
  const slot: Slot =
    isTyping || (!column && filter !== UNCHOSEN)
      ? {
          label,
          text: filter || GAP,
          isOpen: filter.trim() === '',
          typed: { kind: 'formula', text: filter, input, enter: (text) => withFilter(text, true) },
        }
      : { label, text: column || GAP, isOpen: !column, list: { value: column || UNCHOSEN, options } };
  const isAll = filter === ALL_ROWS && !isTyping;
  const wording = isAll ? 'rowsAll' : slot.typed ? 'rowsByFormula' : 'rowsByColumn';
  const ways: [Wording, () => ReadingDraft][] = [
    ['rowsAll', () => withFilter(ALL_ROWS)],
    ['rowsByColumn', () => withFilter(UNCHOSEN)],
    ['rowsByFormula', () => withFilter(filter === ALL_ROWS ? '' : filter, true)],
  ];
  const others = () =>
    ways
      .filter(([id]) => id !== wording)
      .map(([id, choose]) => ({
        id,
        label: wordSentence(words, id, (name) => (name === 'table' ? table.name : undefined)),
        choose,
      }));
  const slots = { table: { label, text: table.name }, ...(!isAll && { rows: slot }) };
  const isRare = isAll && !(input === 'waves' && draft.binding.stage && !draft.binding.stage.fields.waveIds);
  return [{ id: path, wording, slots, about: [path], isRare, others }];
}

function lengthSentence(context: ReadingContext): Sentence {
  const { draft, words } = context;
  const params = pickEntries(draft.params, (name) => name !== 'lengthSec');
  const unstopped = { ...context, draft: { ...draft, params } };
  const own = sentenceOf(unstopped, 'length', [
    { say: Number(params.tailSec) ? 'lengthWithTail' : 'lengthOfSpawns', isAssumed: true },
    draft.binding.stage && { say: 'lengthOwn', needs: ['stage.durationSec'] },
  ]);
  const stopAt = (lengthSec: number) => ({ ...draft, params: { ...params, lengthSec } });
  const option = (id: Wording, choose: () => ReadingDraft) => ({
    id,
    label: wordSentence(words, id, (name) => own.slots[name]?.text),
    choose,
  });
  const about = [...own.about, '@lengthSec'];
  if (!Number(draft.params.lengthSec))
    return {
      ...own,
      about,
      others: () => [...own.others(), option('lengthTyped', () => stopAt(USUAL_LENGTH))],
    };
  const text = String(draft.params.lengthSec);
  const enter = (typed: string) => stopAt(parseClock(typed) || Number(text));
  const seconds: Slot = {
    label: words.t('setup.stopsAt'),
    text: words.t('setup.seconds', { text }),
    typed: { kind: 'seconds', text, enter },
  };
  const others = () => [option(own.wording, () => unstopped.draft), ...own.others()];
  return { id: own.id, wording: 'lengthTyped', slots: { seconds }, about, isAssumed: true, others };
}

export function stageSentences(context: ReadingContext): Sentence[] {
  const has = (path: string) => sourceAt(context.draft, path) !== undefined;
  const usesRoster = ['triggers', 'rates', 'mixKeys'].some(
    (input) => has(`${input}.weights`) && !has(`${input}.enemyType`),
  );
  const ofStage = () => [
    sentenceOf(context, 'stage.roster', [
      { say: 'roster', needs: ['stage.roster'] },
      !usesRoster && { say: 'rosterNone', isRare: true },
    ]),
    ...(has('waves') ? [optional(context, 'stage.waveIds', 'waveIdsNone', 'waveIds')] : []),
    optional(context, 'stage.finalBoss', 'finalBossNone', 'finalBoss'),
  ];
  return [
    sentenceOf(context, 'stage', [
      { say: 'stages', needs: ['stage'] },
      { say: 'stagesNone', isRare: !usesRoster },
    ]),
    ...FILTERED.flatMap((input) => filterSentence(context, input)),
    lengthSentence(context),
    ...(tableOf(context, 'stage') ? ofStage() : []),
  ];
}
