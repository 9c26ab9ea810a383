import type { Scale, ChartOptions } from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { scaleOf, unitSign } from '../../core/i18n/figures';
import type { Interval } from '../../core/stats/intervals';
import type { Axis, Text } from '../../sdk';
import { text, words } from '../state/words.svelte';

/** About how wide a letter of an axis label is. */
const LETTER_PIXELS = 8;

/** A canvas cannot read CSS variables, so the tokens are handed to it. */
export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const series = [0, 1, 2, 3, 4, 5].map((at) => token(`series-${at}`));
  return {
    font: token('font'),
    text: token('text'),
    muted: token('muted'),
    line: token('line'),
    surface: token('surface'),
    good: token('good'),
    warn: token('spike'),
    series: (index: number) => series[index % series.length]!,
  };
}

export type Theme = ReturnType<typeof readTheme>;

export const translucent = (colour: string, opacity: number): string =>
  `rgb(from ${colour} r g b / ${opacity})`;

const DASHES = [[], [7, 3], [2, 2], [10, 3, 2, 3]];

/** Lines differ in their dashes too, so that colour is never the only signal. */
export const dashOf = (index: number): number[] => DASHES[index % DASHES.length]!;

export function axisTitle({ label, unit }: Axis): string {
  return unit ? `${text(label)} (${unitSign(unit, words)})` : text(label);
}

export function scale(theme: Theme, axis: Axis, more: object = {}) {
  const spell = (value: number | string) =>
    (Number(value) * scaleOf(axis.unit)).toLocaleString(words.language, { maximumFractionDigits: 4 });
  return {
    type: 'linear' as const,
    title: { display: true, text: axisTitle(axis), color: theme.muted },
    ticks: { color: theme.muted, maxTicksLimit: 9, includeBounds: false, callback: spell },
    grid: { color: theme.line, offset: false },
    border: { color: theme.line },
    ...more,
  };
}

/** The top of an axis for shares that come near 100%. Rounding and intervals would otherwise take it to 120%. */
export const wholeShare = (unit: Axis['unit'], highest: number): number | undefined =>
  unit === 'share' && highest > 0.8 && highest < 1 + 1e-6 ? 1 : undefined;

export const categories = (theme: Theme, label: Text, maxRotation = 0) =>
  scale(
    theme,
    { label },
    {
      type: 'category',
      offset: true,
      ticks: {
        color: theme.muted,
        maxRotation,
        autoSkip: maxRotation === 0,
        // Long slanted names would squeeze the plot. The tooltip and the figures have them whole.
        callback(this: Scale, at: number) {
          const name = this.getLabelForValue(at);
          const room = Math.max(12, Math.floor(this.chart.width / this.getLabels().length / LETTER_PIXELS));
          return maxRotation > 0 && name.length > room ? `${name.slice(0, room - 1).trim()}…` : name;
        },
      },
      grid: { display: false },
    },
  );

/** Of a category's width. */
export const BARS_WIDTH = 0.8;

export const barCentre = (category: number, bar: number, bars: number): number =>
  category + ((bar + 0.5) / bars - 0.5) * BARS_WIDTH;

export function whisker(x: number, { value, low, high }: Interval, borderColor: string): AnnotationOptions {
  return {
    type: 'line',
    xMin: x,
    xMax: x,
    yMin: low ?? value!,
    yMax: high ?? value!,
    borderColor,
    borderWidth: 2,
  };
}

/** Tints the part of the plot that a target's band covers. A missing edge is the plot's own. */
export const targetArea = (
  theme: Theme,
  opacity: number,
  edges: Partial<Record<'xMin' | 'xMax' | 'yMin' | 'yMax', number>>,
): AnnotationOptions => ({
  type: 'box',
  drawTime: 'beforeDatasetsDraw',
  ...edges,
  borderWidth: 0,
  backgroundColor: translucent(theme.good, opacity),
});

/** Named parts of the x axis. */
export const shading = (theme: Theme, stretches: readonly { from: number; to: number; label: Text }[]) =>
  stretches.map(({ from, to, label }, at): AnnotationOptions => ({
    type: 'box',
    drawTime: 'beforeDatasetsDraw',
    xMin: from,
    xMax: to,
    borderWidth: 0,
    backgroundColor: translucent(theme.muted, at % 2 === 0 ? 0.12 : 0.03),
    label: {
      display: true,
      content: text(label),
      color: theme.muted,
      font: { size: 10, weight: 'normal' },
      position: { x: 'start', y: 'start' },
      padding: 2,
      yAdjust: (at % 2) * 12,
    },
  }));

/** Only datasets with a label are in the legend. */
export function legend(
  theme: Theme,
  boxHeight = 1,
): NonNullable<NonNullable<ChartOptions['plugins']>['legend']> {
  return {
    align: 'end',
    onClick: () => {},
    labels: {
      color: theme.muted,
      boxHeight,
      boxWidth: 16,
      padding: 12,
      font: { size: 11 },
      filter: ({ text }) => Boolean(text),
    },
  };
}

export function marker(theme: Theme, value: number): AnnotationOptions {
  return { type: 'line', scaleID: 'x', value, borderColor: theme.text, borderWidth: 1.5 };
}

/** A dataset with no data, which names a mark in the legend: a label on the plot would cover something. */
export const legendKey = (label: string, borderColor: string, borderWidth: number) => ({
  type: 'line' as const,
  data: [],
  label,
  borderColor,
  borderWidth,
});
