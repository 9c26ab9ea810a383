// A chart's frame as SVG. Reports are printed and mailed, so they have one light look and no script.
import { escapeMarkup } from '../../core/documents/html';
import { scaleOf, unitSign } from '../../core/i18n/figures';
import type { Translator } from '../../core/i18n/translator';
import { niceStep } from '../../core/stats/histogram';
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
/** Okabe and Ito's, as on the screens. */
const SERIES = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const DASHES = ['none', '7 3', '2 2', '10 3 2 3'];
const [WIDTH, HEIGHT] = [480, 230];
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

interface Frame {
  x(value: number): number;
  y(value: number): number;
  /** An SVG path's points. */
  through(points: [number, number][]): string;
}

interface Plot {
  x: Scale;
  y: Scale;
  legend: { name: string; colour: string; dash: string }[];
  draw(frame: Frame): string[];
}

function ticksOf({ values }: Scale): number[] {
  const [least, most] = values.reduce<[number, number]>(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
  const step = niceStep((most - least || Math.abs(most) || 1) / 6);
  const first = Math.floor(tidy(least / step));
  return Array.from({ length: Math.max(1, Math.ceil(tidy(most / step)) - first) + 1 }, (_, at) =>
    tidy((first + at) * step),
  );
}

export function plot({ x, y, legend, draw }: Plot, words: Translator): string {
  const [across, up] = [ticksOf(x), ticksOf(y)];
  const along = (ticks: number[], from: number, to: number) => (value: number) =>
    from + ((value - ticks[0]!) / (ticks.at(-1)! - ticks[0]!)) * (to - from);
  const [toX, toY] = [along(across, AREA.left, AREA.right), along(up, AREA.bottom, AREA.top)];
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
    ...draw({
      x: toX,
      y: toY,
      through: (points) =>
        `M${points.map(([a, b]) => `${toX(a).toFixed(1)} ${toY(b).toFixed(1)}`).join('L')}`,
    }),
  ]);
}
