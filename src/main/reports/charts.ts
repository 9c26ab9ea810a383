import type { Block } from '../../core/documents/document';
import type { Translator } from '../../core/i18n/translator';
import type { Measurements, Metric } from '../../core/runner/result';
import type { Bar } from '../../core/stats/histogram';
import { layOutBullet } from '../../core/studies/bullet-chart';
import { describeScaleEnd } from '../../core/studies/describe-results';
import type { TargetResult } from '../../core/studies/results';
import { COLOURS, label, picture, plot, strokeOf } from './plot';

const BULLET = { left: 300, width: 380, row: 34, nameLength: 46 };

export function bulletChart(
  targets: readonly { before?: TargetResult; after: TargetResult }[],
  words: Translator,
): Block[] {
  const judged = targets.filter(({ after }) => after.value !== null);
  const x = (share: number) => BULLET.left + share * BULLET.width;
  const rows = judged.flatMap(({ before, after }, at) => {
    const { from, to, band, value, interval, earlier } = layOutBullet(after, before);
    const [y, colour] = [at * BULLET.row + 12, COLOURS[after.verdict]];
    const bar = ([left, right]: readonly [number, number], height: number, fill: string) =>
      `<rect x="${x(left)}" y="${y - height / 2}" width="${(right - left) * BULLET.width}" height="${height}" fill="${fill}"/>`;
    const name =
      [...after.name].length > BULLET.nameLength
        ? `${[...after.name].slice(0, BULLET.nameLength).join('')}…`
        : after.name;
    return [
      label(BULLET.left - 10, y, name, `text-anchor="end" fill="${COLOURS.text}"`),
      bar([0, 1], 14, '#eef0f3') + bar(band, 14, '#b9dccd') + bar(interval, 4, colour),
      earlier === null
        ? ''
        : `<circle cx="${x(earlier)}" cy="${y}" r="4" fill="none" stroke="${COLOURS.muted}" stroke-width="1.5"/>`,
      `<circle cx="${x(value!)}" cy="${y}" r="4.5" fill="${colour}"/>`,
      label(x(0), y + 14, describeScaleEnd(from, after, words), 'font-size="9"'),
      label(x(1), y + 14, describeScaleEnd(to, after, words), 'font-size="9" text-anchor="end"'),
      label(x(1) + 10, y, words.t(`verdict.${after.verdict}`), `fill="${colour}" font-weight="600"`),
    ];
  });
  const caption = words.t(targets.some(({ before }) => before) ? 'report.bulletsBefore' : 'report.bullets');
  return judged.length > 0
    ? [{ kind: 'figure', svg: picture(x(1) + 80, judged.length * BULLET.row, rows), caption }]
    : [];
}

/** The `earlier` histogram is drawn on top as an outline, scaled as if its bars had the same width. */
export function histogramChart(
  metric: Metric,
  caption: string,
  words: Translator,
  earlier?: Metric,
): Block[] {
  const [bars, old] = [metric, earlier].map((side) => side?.distribution?.bars ?? []) as [Bar[], Bar[]];
  if (bars.length < 2) return [];
  const widthOf = ([first]: Bar[]) => first!.to - first!.from;
  const outline = (list: Bar[], stretch = 1): [number, number][] => [
    [list[0]!.from, 0],
    ...list.flatMap(({ from, to, share }) => [from, to].map((x): [number, number] => [x, share * stretch])),
    [list.at(-1)!.to, 0],
  ];
  const [now, before] = [outline(bars), old.length > 1 ? outline(old, widthOf(bars) / widthOf(old)) : []];
  const [{ colour }, { t }] = [strokeOf(0), words];
  const svg = plot(
    {
      x: { ...metric, values: [...now, ...before].map(([x]) => x) },
      y: { label: t('chart.shareOfTrials'), unit: 'share', values: [...now, ...before].map(([, y]) => y) },
      legend:
        before.length > 0
          ? [
              { name: t('diff.before'), colour: COLOURS.text, dash: '3 3' },
              { name: t('diff.after'), colour, dash: 'none' },
            ]
          : [],
      draw: (through) => [
        `<path d="${through(now)}" fill="${colour}" fill-opacity="0.7"/>`,
        before.length > 0
          ? `<path d="${through(before)}" fill="none" stroke="${COLOURS.text}" stroke-dasharray="3 3"/>`
          : '',
      ],
    },
    words,
  );
  return [{ kind: 'figure', svg, caption }];
}

export function seriesChart(
  { label: name, x, y, lines: names, bands }: Measurements['series'][number],
  words: Translator,
): Block[] {
  const pointsOf = (values: (number | null)[]) =>
    values.flatMap((value, at): [number, number][] => (value === null ? [] : [[bands.x[at]!, value]]));
  const lines = bands.lines.map(({ p10, p50, p90 }) => ({
    middle: pointsOf(p50),
    band: [...pointsOf(p10), ...pointsOf(p90).reverse()],
  }));
  if (lines.every(({ middle }) => middle.length === 0)) return [];
  const svg = plot(
    {
      x: { ...x, values: bands.x },
      y: { ...y, values: [0, ...lines.flatMap(({ band }) => band.map(([, value]) => value))] },
      legend: names.length > 1 ? names.map((line, at) => ({ name: words.text(line), ...strokeOf(at) })) : [],
      draw: (through) =>
        lines.map(({ middle, band }, at) => {
          const { colour, dash } = strokeOf(at);
          const drawn = `<path d="${through(band)}" fill="${colour}" fill-opacity="0.13"/><path d="${through(middle)}" fill="none" stroke="${colour}" stroke-width="1.75" stroke-dasharray="${dash}"/>`;
          return middle.length > 0 ? drawn : '';
        }),
    },
    words,
  );
  const about = words.t(bands.isExact ? 'chart.exact' : bands.isInterval ? 'chart.interval' : 'chart.bands', {
    trials: bands.trials,
  });
  return [{ kind: 'figure', svg, caption: `${words.text(name)}. ${about}` }];
}
