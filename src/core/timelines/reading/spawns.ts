// The sentences about groups of enemies: when each starts, how many it has and how fast they come.
import { COUNT_PREFIX } from '../../../sdk';
import { sourceAt, UNCHOSEN, withSource, type ReadingDraft } from './draft';
import { GAP, isUnder, tableOf, wordSentence } from './sentence';
import type { ReadingContext, Sentence, Wording } from './sentence';
import { sourceSlot } from './slots';
import { choiceOf, optional, sentenceOf } from './variants';
import { whoSentences } from './who';

const COUNTS = `triggers.${COUNT_PREFIX}`;
/** What a group's delay counts from depends on the order of its wave's groups. */
const DELAYS = {
  together: 'groupDelayed',
  sequential: 'groupQueued',
  alternating: 'groupsDelayed',
  random: 'groupsDelayed',
} as const;
const FIRST_SPAWNS = { atStart: 'firstAtOnce', afterInterval: 'firstAfterInterval' } as const;
/** The fields that say how many come and who they are, which a column for each enemy replaces. */
const REPLACED = [
  'density',
  'counts',
  'repeats',
  'blankCount',
  'enemyType',
  'weights',
  'firstShare',
  'listMeans',
];

const countPaths = ({ binding }: ReadingDraft) =>
  Object.keys(binding.triggers!.fields)
    .map((field) => `triggers.${field}`)
    .filter((path) => path.startsWith(COUNTS));

const action = ({ words }: ReadingContext, id: Wording, choose: () => ReadingDraft) => ({
  id,
  label: wordSentence(words, id, () => undefined),
  choose,
});

/** In a table with a column of counts for each enemy, the sentence for one of those columns. */
function countColumn(context: ReadingContext, path: string, at: number): Sentence {
  const { draft, words } = context;
  const [enemy, column] = [path.slice(COUNTS.length), sourceSlot(context, path)];
  const rename = (from: ReadingDraft, name: string) =>
    withSource(withSource(from, path), COUNTS + name, sourceAt(from, path));
  // A column is most often named after its enemy.
  const options = () =>
    column.list!.options().map((option) => ({
      ...option,
      choose: () => (enemy || option.id[0] !== ':' ? option.choose() : rename(option.choose(), option.label)),
    }));
  return {
    id: `countColumn${at}`,
    wording: 'countColumn',
    about: [path],
    slots: {
      column: { ...column, list: { ...column.list!, options } },
      enemy: {
        label: words.t('setup.enemyName'),
        text: enemy || GAP,
        isOpen: !enemy,
        typed: { kind: 'text', text: enemy, enter: (name) => rename(draft, name.trim()) },
      },
    },
    others: () => [
      action(context, 'countColumnAdd', () => withSource(draft, COUNTS, UNCHOSEN)),
      action(context, 'remove', () => withSource(draft, path)),
    ],
  };
}

/** The further pairs of an enemy and its count that a row has, and the choice that adds one. */
function morePairs(context: ReadingContext) {
  const { draft } = context;
  const numbers = Object.keys(draft.binding.triggers!.fields).flatMap((field) => {
    const number = /^enemyType(\d+)$/.exec(field)?.[1];
    return number ? Number(number) : [];
  });
  const pathsOf = (number: number) => [`triggers.enemyType${number}`, `triggers.density${number}`] as const;
  const withPair = (number: number, source?: string) =>
    pathsOf(number).reduce((changed, path) => withSource(changed, path, source), draft);
  const sentences = numbers.map((number): Sentence => {
    const [enemyType, density] = pathsOf(number).map((path, at) => {
      const slot = sourceSlot(context, path, at === 0 ? undefined : context.words.t('unbound.asMany'));
      return { ...slot, label: `${slot.label} ${number}` };
    });
    return {
      id: `pair${number}`,
      wording: 'countPair',
      slots: { enemyType: enemyType!, density: density! },
      about: [...pathsOf(number)],
      isStep: true,
      others: () => [action(context, 'remove', () => withPair(number))],
    };
  });
  return {
    sentences,
    add: action(context, 'countPairAdd', () => withPair(Math.max(1, ...numbers) + 1, UNCHOSEN)),
  };
}

function countSentences(context: ReadingContext, hasPace: boolean): Sentence[] {
  const { draft } = context;
  const columns = countPaths(draft);
  const pairs = morePairs(context);
  if (columns.length > 0)
    return [...columns.map((path, at) => countColumn(context, path, at)), ...pairs.sentences];
  const has = (field: string) => sourceAt(draft, `triggers.${field}`) !== undefined;
  const untilEnd = draft.binding.waves ? 'countUntilWaveEnds' : 'countUntilStageEnds';
  const count = sentenceOf(context, 'count', [
    { say: 'countList', needs: ['triggers.counts'] },
    { say: 'countOwn', needs: ['triggers.density'] },
    { say: 'countRepeats', needs: ['triggers.repeats'] },
    hasPace
      ? { say: has('durationSec') || has('endSec') ? 'countUntilOwnEnd' : untilEnd }
      : { say: 'countOnce', may: { 'triggers.batch': 'one' } },
  ]);
  const byColumns = action(context, 'countColumns', () =>
    REPLACED.reduce(
      (rest, field) => withSource(rest, `triggers.${field}`),
      withSource(draft, COUNTS, UNCHOSEN),
    ),
  );
  return [
    { ...count, others: () => [...count.others(), byColumns, ...(has('density') ? [pairs.add] : [])] },
    ...pairs.sentences,
    ...(has('density') ? [optional(context, 'triggers.blankCount', 'blankCountNone', 'blankCount')] : []),
  ];
}

function groupSentences(context: ReadingContext): Sentence[] {
  const { draft } = context;
  const { waves, triggers } = draft.binding;
  const isLinked = waves && waves.table !== triggers!.table && !isUnder(context, 'triggers', 'waves');
  const link = sentenceOf(context, 'link', [
    { say: 'linkByWave', needs: ['triggers.wave'] },
    { say: 'linkByIds', needs: ['triggers.wave', 'waves.groupIds'] },
  ]);
  const order = waves?.fields.order ?? { constant: 'together' };
  const fixedOrder = typeof order === 'object' && 'constant' in order ? order.constant : '';
  const delayed = DELAYS[fixedOrder as keyof typeof DELAYS] ?? 'groupByOrder';
  const start = sentenceOf(context, 'groupStart', [
    { say: waves ? delayed : 'groupAt', needs: ['triggers.triggerSec'] },
    { say: waves ? `${delayed}ByShare` : 'groupAtShare', needs: ['triggers.atShare'] },
    waves && { say: 'groupWithWave', isRare: true },
  ]);
  const may = { 'triggers.batch': 'one' } as const;
  const hasSpan = ['durationSec', 'endSec'].some((field) => triggers!.fields[field] !== undefined);
  const pace = sentenceOf(context, 'pace', [
    { say: 'paceRate', needs: ['triggers.rate'], may },
    { say: delayed === 'groupsDelayed' ? 'paceInTurn' : 'paceInterval', needs: ['triggers.interval'], may },
    waves && { say: 'paceOfWave', needs: ['waves.interval'], may },
    { say: hasSpan ? 'paceSpread' : 'paceAtOnce' },
  ]);
  const hasPace = pace.about.length > 0;
  const span = sentenceOf(context, 'span', [
    { say: 'spanNone', isRare: true },
    { say: waves ? 'spanEndInWave' : 'spanEnd', needs: ['triggers.endSec'] },
    { say: 'spanDuration', needs: ['triggers.durationSec'] },
  ]);
  const first = choiceOf(context, 'triggers.firstSpawn', FIRST_SPAWNS, 'firstByColumn', { isAssumed: true });
  return [
    ...(isLinked ? [link] : []),
    start,
    ...(countPaths(draft).length > 0 ? [] : whoSentences(context, 'triggers')),
    ...countSentences(context, hasPace),
    pace,
    span,
    ...(hasPace || hasSpan ? [first] : []),
  ];
}

export function spawnSentences(context: ReadingContext): Sentence[] {
  const may = { 'bosses.density': 'one' } as const;
  return [
    sentenceOf(context, 'triggers', [
      { say: 'groups', needs: ['triggers'] },
      { say: 'groupsNone', isRare: context.draft.binding.rates !== undefined },
    ]),
    ...(tableOf(context, 'triggers') ? groupSentences(context) : []),
    sentenceOf(context, 'bosses', [
      { say: 'bossesNone', isRare: true },
      { say: 'bossesAt', needs: ['bosses', 'bosses.enemyType', 'bosses.triggerSec'], may },
      { say: 'bossesAtShare', needs: ['bosses', 'bosses.enemyType', 'bosses.atShare'], may },
    ]),
  ];
}
