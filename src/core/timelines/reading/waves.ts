// The sentences about waves and phases: which rows they are, and when each starts.
import { sourceAt } from './draft';
import { tableOf, type ReadingContext, type Sentence } from './sentence';
import { choiceOf, optional, sentenceOf } from './variants';

const ORDERS = {
  together: 'orderTogether',
  sequential: 'orderSequential',
  alternating: 'orderAlternating',
  random: 'orderRandom',
} as const;

function timing(context: ReadingContext): Sentence[] {
  const has = (path: string) => sourceAt(context.draft, path) !== undefined;
  const start = sentenceOf(context, 'waveStart', [
    { say: 'startShare', needs: ['waves.atShare'] },
    { say: 'startOwn', needs: ['waves.startSec'] },
    { say: 'startAfterDuration', needs: ['waves.durationSec'] },
    { say: 'startAfterClear', needs: ['waves.fightSec'], startsTyped: true },
    { say: 'startAfterLast', isAssumed: true },
  ]);
  if (has('waves.startSec') || has('waves.atShare'))
    return [start, optional(context, 'waves.durationSec', 'lastsUntilNext', 'lastsFor')];
  const [own, first] = [{ 'waves.pauseOf': 'own' }, { 'waves.pauseOf': 'first' }];
  const isTimed = has('waves.durationSec');
  const pause = sentenceOf(context, 'pause', [
    { say: 'pauseNone', isRare: isTimed, isAssumed: !isTimed },
    { say: 'pauseAfter', needs: ['waves.pauseAfter'], fixes: own, isAssumed: true },
    { say: 'pauseAfterFirst', needs: ['waves.pauseAfter'], fixes: first, isAssumed: true },
    { say: 'pauseBefore', needs: ['waves.pauseBefore'], fixes: own, isAssumed: true },
    { say: 'pauseBeforeFirst', needs: ['waves.pauseBefore'], fixes: first, isAssumed: true },
    { say: 'pauseBoth', needs: ['waves.pauseBefore', 'waves.pauseAfter'], fixes: own },
  ]);
  return [start, pause];
}

export function waveSentences(context: ReadingContext): Sentence[] {
  const { binding } = context.draft;
  const waves = sentenceOf(context, 'waves', [
    { say: 'wavesNone', isRare: true },
    { say: 'wavesByRow', needs: ['waves'] },
    { say: 'wavesByNumber', needs: ['waves', 'waves.number'] },
  ]);
  const phases = sentenceOf(context, 'phases', [
    { say: 'phasesNone', isRare: true },
    {
      say: 'phases',
      needs: ['phases', 'phases.startSec'],
      may: { 'phases.name': 'noName', 'phases.diffMult': 'one' },
    },
  ]);
  if (!tableOf(context, 'waves')) return [waves, phases];
  const isOneTable = binding.triggers?.table === binding.waves!.table;
  const marks = { isRare: isOneTable, isAssumed: !isOneTable };
  return [
    waves,
    ...timing(context),
    ...(binding.triggers ? [choiceOf(context, 'waves.order', ORDERS, 'orderByColumn', marks)] : []),
    optional(context, 'waves.elites', 'elitesNone', 'elites'),
    optional(context, 'waves.bosses', 'waveBossesNone', 'waveBosses'),
    optional(context, 'waves.name', 'waveNameNone', 'waveName'),
    phases,
  ];
}
