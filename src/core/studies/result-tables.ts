// Lays out the results of studies as tables, for reports and the command line alike.
import { describeDifference } from '../diff/describe';
import type { Cell, TableBlock } from '../documents/document';
import { explain } from '../i18n/explain';
import type { Translator } from '../i18n/translator';
import { parseAmount } from '../project/knob-address';
import { placeOf, type ProposalLine } from '../project/study';
import { describeDrift, describeLineText, isOvertaken } from '../proposals/line-state';
import type { CurrentValue } from '../proposals/read-lines';
import { describeChange, describeDoubt, describeTarget } from './describe';
import { describeMisses, describeResult, describeSide, describeWanted } from './describe-results';
import { hasFlipped, type Difference, type TargetResult } from './results';

const TONES = { met: 'good', missed: 'bad', unsure: 'changed' } as const;

export const tableOf = (names: string[], rows: Cell[][], numeric: number[] = []): TableBlock => ({
  kind: 'table',
  columns: names.map((name, at) => ({ name, isNumeric: numeric.includes(at) })),
  rows,
});

/** The table gets a column of earlier figures if any target has a `before`. */
export function targetTable(
  targets: readonly { before?: TargetResult; after: TargetResult }[],
  words: Translator,
): TableBlock {
  const { t } = words;
  const hasBefore = targets.some(({ before }) => before);
  const figure = (judged?: TargetResult) => (judged ? describeResult(judged, words) : '');
  const rows = targets.map(({ before, after }): Cell[] => {
    const verdicts = [...(before && hasFlipped({ before, after }) ? [before] : []), after].map(
      ({ verdict }) => t(`verdict.${verdict}`),
    );
    const verdict = after.problems[0]
      ? explain(after.problems[0], words)
      : [verdicts.join(' → '), describeDoubt(after, words), describeMisses(after, 1, words)[0]?.text]
          .filter(Boolean)
          .join(': ');
    return [
      after.name,
      describeTarget(after, words),
      describeWanted(after, words),
      ...(hasBefore ? [figure(before)] : []),
      figure(after),
      { text: verdict, tone: TONES[after.verdict] },
    ];
  });
  const figures = hasBefore ? [t('diff.before'), t('diff.after')] : [t('study.result')];
  return tableOf(
    [t('target.title'), t('target.measures'), t('report.wanted'), ...figures, t('report.verdict')],
    rows,
    hasBefore ? [3, 4] : [3],
  );
}

/** A table of metrics before and after. If there are several scenarios, a first column shows which each belongs to. */
export function differenceTable(
  differences: readonly (Difference & { of?: string })[],
  words: Translator,
): TableBlock {
  const { t, text } = words;
  const whose = differences.some(({ of }) => of !== undefined) ? [t('study.scenario')] : [];
  const rows = differences.map((difference, at): Cell[] => {
    const { of, label, isDetectable } = difference;
    const change = describeChange(difference, words);
    return [
      ...whose.map(() => (of === differences[at - 1]?.of ? '' : of!)),
      text(label),
      describeSide(difference, 'before', words),
      describeSide(difference, 'after', words),
      isDetectable ? { text: change, tone: 'changed' } : change,
    ];
  });
  return tableOf(
    [...whose, t('target.metric'), t('diff.before'), t('diff.after'), t('diff.difference')],
    rows,
    [1, 2, 3].map((at) => at + whose.length),
  );
}

export function describeLineChange({ kind, before, after }: ProposalLine, words: Translator): string {
  if (kind) return '';
  const [old, now] = [parseAmount(before), parseAmount(after)];
  return old === null || now === null ? '' : describeDifference([old, now], words);
}

/** Lists current and proposed values. Given a proposal's `found` values, it adds reasons and decisions. */
export function lineTable(
  lines: readonly ProposalLine[],
  words: Translator,
  found?: readonly CurrentValue[],
): TableBlock {
  const { t } = words;
  const decisionOn = (line: ProposalLine, now: CurrentValue): Cell => {
    const status = isOvertaken(line, now) ? 'overtaken' : (line.status ?? 'open');
    const drift = describeDrift(line, now, words);
    const tones = { open: undefined, accepted: 'good', overtaken: 'changed', rejected: 'bad' } as const;
    return {
      text: t(`status.${status}`) + (drift ? ` (${drift})` : ''),
      tone: tones[status],
    };
  };
  const rows = lines.map((line, at): Cell[] => [
    placeOf(line),
    describeLineText(line, line.before, words),
    describeLineText(line, line.after, words),
    describeLineChange(line, words),
    ...(found ? [line.reason ?? '', decisionOn(line, found[at]!)] : []),
  ]);
  const more = found ? [t('proposal.rationale'), t('proposal.decision')] : [];
  return tableOf(
    [t('study.value'), t('proposal.current'), t('proposal.proposed'), t('diff.difference'), ...more],
    rows,
    [1, 2, 3],
  );
}

/** Keeps every headline metric, and any other metric that has changed detectably. */
export const notableDifferences = <T extends Difference>(differences: readonly T[]): T[] =>
  differences.filter(({ isHeadline, isDetectable }) => isHeadline || isDetectable);
