// Puts a target's figure and band into words. A target on cells is shown in its cells' own style.
import type { Unit } from '../../sdk';
import { sortedBy } from '../base/lists';
import { describeFigure, formatBand, formatValue } from '../i18n/figures';
import type { Translator } from '../i18n/translator';
import type { SavedTarget } from '../project/settings';
import { exactly } from '../stats/intervals';
import { roundEndless } from '../tables/numbers';
import { writeLike } from '../tables/quantity-style';
import { goalIn } from '../targets/band';
import type { CellResult, Difference, TargetResult } from './results';

/** A target's figure. That of a column says how many of its rows are met, and that of a cell is the cell's text. */
export function describeResult(judged: TargetResult, words: Translator): string {
  const { cellResults, value, unit } = judged;
  if (!cellResults) return describeFigure(judged, unit, words);
  return cellResults.isColumn
    ? words.t('target.rowsMet', { met: value!, count: cellResults.results.length })
    : describeCell(cellResults.results[0]!, unit, words);
}

/** A time is shown as its cell writes it, since nobody knows 40 hours as 144,000 seconds. */
export const describeCell = (
  { value, text }: Pick<CellResult, 'value' | 'text'>,
  unit: Unit | undefined,
  words: Translator,
): string =>
  value === null || unit === 'seconds' ? text || '–' : formatValue(value, unit, words, exactly(value));

export const writeTime = (value: number, unit: Unit | undefined, like?: string) =>
  unit === 'seconds' && like ? writeLike(roundEndless(value), like) : undefined;

/** An end of a target's scale, in the same form as its figure. */
export const describeScaleEnd = (
  value: number,
  { unit, cellResults }: TargetResult,
  words: Translator,
): string => writeTime(value, unit, cellResults?.results[0]!.text) ?? formatValue(value, unit, words);

/** One side of a difference. A cell is always exact, so that goes without saying. */
export const describeSide = (difference: Difference, side: 'before' | 'after', words: Translator): string =>
  difference.texts
    ? describeCell({ value: difference[side].value, text: difference.texts[side] }, difference.unit, words)
    : describeFigure(difference[side], difference.unit, words);

/** The band of one cell, or its goal where that has no tolerance. */
export function describeCellBand(
  { goal, tolerance }: Pick<SavedTarget, 'goal' | 'tolerance'>,
  { min, max, text }: Pick<CellResult, 'min' | 'max' | 'text'>,
  unit: Unit | undefined,
  words: Translator,
): string {
  const write = (value: number) =>
    writeTime(value, unit, text) ?? formatValue(value, unit, words, exactly(value));
  if (goal !== undefined && tolerance === undefined) return write(goalIn({ min, max }));
  if (min === null) return words.t('common.atMost', { bound: write(max!) });
  return max === null
    ? words.t('common.atLeast', { bound: write(min) })
    : words.t('common.range', { from: write(min), to: write(max) });
}

/** What a target wants. For a column it is the band as it was typed, since each row has its own. */
export function describeWanted(judged: TargetResult, words: Translator): string {
  const { target, cellResults, min, max, unit } = judged;
  if (cellResults?.isColumn) {
    const [from, to] = [target.min, target.max].map((bound) => (bound === null ? '' : String(bound)));
    const band =
      from && to
        ? words.t('common.range', { from, to })
        : words.t(from ? 'common.atLeast' : 'common.atMost', { bound: from || to });
    return [target.goal ?? band, ...(target.tolerance ? [target.tolerance] : [])].join(' ± ');
  }
  if (min === null && max === null) return '';
  return cellResults || target.goal !== undefined
    ? describeCellBand(target, { min, max, text: cellResults?.results[0]!.text ?? '' }, unit, words)
    : formatBand(judged, unit, words);
}

/** A column's missed rows in words, the furthest from its band first. */
export function describeMisses({ target, cellResults }: TargetResult, most: number, words: Translator) {
  const missed = cellResults?.isColumn
    ? cellResults.results.filter(({ verdict }) => verdict === 'missed')
    : [];
  const shareOff = ({ value, min, max }: CellResult) => {
    const edge = min !== null && value! < min ? min : max!;
    return value === null ? Number.MAX_VALUE : Math.abs(value - edge) / (Math.abs(edge) || 1);
  };
  return sortedBy(missed, (row) => -shareOff(row))
    .slice(0, most)
    .map((row) => {
      const [value, band] = [
        describeCell(row, cellResults!.unit, words),
        describeCellBand(target, row, cellResults!.unit, words),
      ];
      return { cell: row.cell, text: words.t('target.summary', { metric: row.label, value, band }) };
    });
}
