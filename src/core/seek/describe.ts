// Puts the answer of a goal seek into words, for the screens and the command line alike.
import { uniqueBy } from '../base/lists';
import type { Problem } from '../base/problems';
import type { Translator } from '../i18n/translator';
import { describeCell } from '../studies/describe-results';
import type { Seeking, SoughtCell } from './seek';

/** Whether a row is as near its goal as a whole-number input can bring it, which is no failure. */
export const isNearest = ({ reason }: SoughtCell): boolean => reason?.code === 'seekNoWholeNumber';

export const verdictOfSought = (row: SoughtCell) =>
  isNearest(row) ? ('nearest' as const) : row.after.verdict;

export function describeSeeking({ met, isColumn, rows, changes, unit }: Seeking, words: Translator): string {
  const { t } = words;
  if (met && changes.length === 0) return t('study.alreadyMet');
  const [count, missed] = [rows.length, rows.filter(({ reason }) => reason).length];
  const isAllNearest = !met && rows.every((row) => !row.reason || isNearest(row));
  if (isColumn && isAllNearest) return t('seek.allNearest', { count, missed });
  if (isColumn) return met ? t('seek.allMet', { count }) : t('seek.someMissed', { count, missed });
  const { input, after } = rows[0]!;
  const details = { input: input!.after, result: describeCell(after, unit, words) };
  if (isAllNearest) return t('seek.nearestWhole', details);
  return t(met ? 'seek.met' : changes.length > 0 ? 'seek.nearest' : 'seek.nothingNearer', details);
}

/** Each reason for a miss, with the first row that has it. */
export const reasonsOf = ({ rows }: Seeking): Problem[] =>
  uniqueBy(
    rows.flatMap(({ reason }) => reason ?? []),
    ({ code }) => code,
  );
