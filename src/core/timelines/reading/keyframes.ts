// The sentences about keyframes of the spawn rate, of the mix and of HP.
import { sourceAt } from './draft';
import { tableOf, type ReadingContext, type Sentence } from './sentence';
import { choiceOf, sentenceOf } from './variants';
import { whoSentences } from './who';

const BETWEEN = { linear: 'betweenLinear', step: 'betweenStep' } as const;
/** A rate's wordings also say what comes before its first keyframe. */
const betweenRates = ({ draft }: ReadingContext) => {
  const streams = sourceAt(draft, 'rates.streams') ?? { constant: 'one' };
  const isOne = typeof streams === 'object' && 'constant' in streams && streams.constant === 'one';
  return { linear: isOne ? 'rateLinear' : 'rateLinearLate', step: 'rateStep' } as const;
};
const STREAMS = { one: 'streamsOne', perEnemy: 'streamsPerEnemy' } as const;
const FACTORS = { times: 'factorTimes', bonus: 'factorBonus' } as const;

const VALUES = {
  rates: (context: ReadingContext) => [
    sentenceOf(context, 'ratePace', [
      { say: 'keyRate', needs: ['rates.rate'], may: { 'rates.batch': 'one' } },
      { say: 'keyInterval', needs: ['rates.interval'], may: { 'rates.batch': 'one' } },
    ]),
    ...whoSentences(context, 'rates'),
    choiceOf(context, 'rates.streams', STREAMS, 'streamsByColumn', { isRare: true }),
  ],
  mixKeys: (context: ReadingContext) => whoSentences(context, 'mixKeys'),
  hpKeys: (context: ReadingContext) => [
    sentenceOf(context, 'factors', [{ say: 'factors', needs: ['hpKeys.factors'] }]),
    choiceOf(context, 'hpKeys.factorMeans', FACTORS, 'factorByColumn', { isAssumed: true }),
  ],
};

export const keyframeSentences = (context: ReadingContext): Sentence[] =>
  (['rates', 'mixKeys', 'hpKeys'] as const).flatMap((input) => {
    const table = sentenceOf(context, input, [
      { say: `${input}None`, isRare: true },
      { say: `${input}At`, needs: [input, `${input}.startSec`] },
      { say: `${input}AtShare`, needs: [input, `${input}.atShare`] },
    ]);
    if (!tableOf(context, input)) return [table];
    const wordings = input === 'rates' ? betweenRates(context) : BETWEEN;
    const between = choiceOf(context, `${input}.between`, wordings, 'betweenByColumn', { isAssumed: true });
    return [table, ...[...VALUES[input](context), between].map((more) => ({ ...more, isStep: true }))];
  });
