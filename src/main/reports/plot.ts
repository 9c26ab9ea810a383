// A chart's frame as SVG. Reports are printed and mailed, so they have one light look and no script.
import { scaleLinear } from 'd3-scale';
import { escapeMarkup } from '../../core/documents/html';
import { scaleOf, unitSign } from '../../core/i18n/figures';
import type { Translator } from '../../core/i18n/translator';
import { tidy } from '../../core/tables/numbers';
import type { Axis } from '../../sdk';

export const COLOURS = {
  text: '#1a1f29',
  muted: '#5a6474',
  line: '#dde1e7',
  met: '#0b6e4f',
  missed: '#b3261e',
  unsure: '#855400',
};
/** Okabe and Ito's palette for colour-blind readers, as on the screens. */
const SERIES = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const DASHES = ['none', '7 3', '2 2', '10 3 2 3'];
const [WIDTH, HEIGHT] = [480, 230];
const TICKS = 5;
const AREA = { left: 56, right: WIDTH - 22, top: 26, bottom: HEIGHT - 40 };

export const strokeOf = (index: number) => ({
  colour: SERIES[index % SERIES.length]!,
  dash: DASHES[index % DASHES.length]!,
});

export const label = (x: number, y: number, words: string, more = '') =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" dominant-baseline="central" ${more}>${escapeMarkup(words)}</text>`;

export const picture = (width: number, height: number, parts: string[]) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
  `font-family="system-ui, 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif" font-size="11" fill="${COLOURS.muted}">` +
  `<rect width="${width}" height="${height}" fill="#fff"/>${parts.join('')}</svg>`;

interface Scale extends Axis {
  values: number[];
}

interface Plot {
  x: Scale;
  y: Scale;
  legend: { name: string; colour: string; dash: string }[];
  /** `through` turns points into the `d` attribute of an SVG path. */
  draw(through: (points: [number, number][]) => string): string[];
}

function scaleFor({ values }: Scale, pixels: [number, number]) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  // An axis needs some length, even if all its values are equal.
  return scaleLinear([least, most > least ? most : least + (Math.abs(least) || 1)], pixels).nice(TICKS);
}

export function plot({ x, y, legend, draw }: Plot, words: Translator): string {
  const [toX, toY] = [scaleFor(x, [AREA.left, AREA.right]), scaleFor(y, [AREA.bottom, AREA.top])];
  const [across, up] = [toX.ticks(TICKS), toY.ticks(TICKS)];
  const spell = (tick: number, { unit }: Axis) =>
    tidy(tick * scaleOf(unit)).toLocaleString(words.language, { maximumFractionDigits: 6 });
  const title = ({ label: name, unit }: Axis) =>
    words.text(name) + (unit ? ` (${unitSign(unit, words)})` : '');
  const grid = [
    ...across.map((tick) => `M${toX(tick)} ${AREA.top}V${AREA.bottom}`),
    ...up.map((tick) => `M${AREA.left} ${toY(tick)}H${AREA.right}`),
  ];
  const keyWidth = Math.min(120, (AREA.right - AREA.left) / (legend.length || 1));
  return picture(WIDTH, HEIGHT, [
    `<path d="${grid.join('')}" stroke="${COLOURS.line}"/>`,
    ...across.map((tick) => label(toX(tick), AREA.bottom + 11, spell(tick, x), 'text-anchor="middle"')),
    ...up.map((tick) => label(AREA.left - 6, toY(tick), spell(tick, y), 'text-anchor="end"')),
    label((AREA.left + AREA.right) / 2, HEIGHT - 10, title(x), 'text-anchor="middle"'),
    label(-(AREA.top + AREA.bottom) / 2, 10, title(y), 'text-anchor="middle" transform="rotate(-90)"'),
    ...legend.map(({ name, colour, dash }, at) => {
      const left = AREA.left + at * keyWidth;
      return `<path d="M${left} 11h18" stroke="${colour}" stroke-width="2" stroke-dasharray="${dash}"/>${label(left + 22, 11, name)}`;
    }),
    ...draw((points) => `M${points.map(([a, b]) => `${toX(a).toFixed(1)} ${toY(b).toFixed(1)}`).join('L')}`),
  ]);
}
