import type { ChartConfiguration } from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { scaleLinear } from 'd3-scale';
import { describeFigure } from '../../../core/i18n/figures';
import type { Interval } from '../../../core/stats/intervals';
import type { Sweep } from '../../../main/studies/sweep';
import type { Axis } from '../../../sdk';
import type { Band } from '../../charts/band-drag';
import { contourOf } from '../../charts/contour';
import { legend, legendKey, marker, scale, targetArea, translucent, type Theme } from '../../charts/theme';
import { t, words } from '../../state/words.svelte';

export interface Swept {
  /** Each with what its axis is called. */
  knobs: (Sweep['knobs'][number] & { title: string })[];
  points: { at: number[]; figure?: Interval }[];
  metric: Axis;
  bands: Band[];
  onpick(at: number[]): void;
}

export const isInside = (value: number | null | undefined, bands: Band[]): boolean =>
  typeof value === 'number' &&
  bands.length > 0 &&
  bands.every(({ min, max }) => value >= (min ?? -Infinity) && value <= (max ?? Infinity));

function interaction({ knobs, points, metric, onpick }: Swept) {
  return {
    onClick: (_: unknown, [hit]: { index: number }[]) =>
      void (hit && points[hit.index]!.figure && onpick(points[hit.index]!.at)),
    onHover: (_: unknown, [hit]: unknown[], { canvas }: { canvas: HTMLCanvasElement }) =>
      void (canvas.style.cursor = hit ? 'pointer' : ''),
    tooltip: {
      displayColors: false,
      filter: ({ datasetIndex }: { datasetIndex: number }) => datasetIndex === 0,
      callbacks: {
        title: ([item]: { dataIndex: number }[]) =>
          item ? knobs.map((knob, at) => `${knob.title} = ${points[item.dataIndex]!.at[at]}`) : '',
        label({ dataIndex }: { dataIndex: number }) {
          const { figure } = points[dataIndex]!;
          return figure ? describeFigure(figure, metric.unit, words) : t('study.unplayable');
        },
        footer: () => t('study.clickToApply'),
      },
    },
  };
}

export function sweepLine(swept: Swept, theme: Theme): ChartConfiguration {
  const {
    knobs: [knob],
    points,
    metric,
    bands,
  } = swept;
  const { tooltip, ...events } = interaction(swept);
  const along = (part: 'value' | 'low' | 'high') =>
    points.map(({ at, figure }) => ({ x: at[0]!, y: figure?.[part] ?? NaN }));
  const boxes = bands.map(({ min, max }) =>
    targetArea(theme, 0.14, { yMin: min ?? undefined, yMax: max ?? undefined }),
  );
  // A band that no point reaches has to be seen all the same, with a little of its inside.
  const edges = bands.flatMap(({ min, max }) => [min, max].flatMap((edge) => edge ?? []));
  const ceiling = metric.unit === 'share' ? Math.max(1, ...edges) : Infinity;
  const reach = edges.length > 0 && {
    suggestedMin: Math.min(...edges.map((edge) => edge * 0.95)),
    suggestedMax: Math.min(ceiling, Math.max(...edges.map((edge) => edge * 1.05))),
  };
  const isNear = knob!.start >= knob!.min && knob!.start <= knob!.max;
  return {
    type: 'line',
    data: {
      datasets: [
        {
          data: along('value'),
          borderColor: theme.series(0),
          backgroundColor: theme.series(0),
          borderWidth: 2,
          pointRadius: points.length > 60 ? 1 : 3,
        },
        { data: along('low'), borderWidth: 0, pointRadius: 0, pointHoverRadius: 0 },
        {
          data: along('high'),
          borderWidth: 0,
          pointRadius: 0,
          pointHoverRadius: 0,
          fill: '-1',
          backgroundColor: translucent(theme.series(0), 0.2),
        },
        ...(isNear ? [legendKey(t('versions.now'), theme.text, 1.5)] : []),
        ...bands.slice(0, 1).map(() => legendKey(t('target.title'), translucent(theme.good, 0.3), 5)),
      ],
    },
    options: {
      ...events,
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: scale(theme, { label: knob!.title }, { min: knob!.min, max: knob!.max }),
        y: scale(theme, metric, reach || {}),
      },
      plugins: {
        legend: legend(theme),
        tooltip,
        annotation: { clip: false, annotations: [...boxes, ...(isNear ? [marker(theme, knob!.start)] : [])] },
      },
    },
  };
}

type Range = Record<'min' | 'max', number>;

/** Steps need not be even, so a cell reaches half-way to each neighbour. */
function spanOf(settings: number[], setting: number): [from: number, to: number] {
  const at = settings.indexOf(setting);
  const [below, above] = [settings[at - 1], settings[at + 1]].map((other) =>
    other === undefined ? undefined : Math.abs(other - setting) / 2,
  );
  return [setting - (below ?? above ?? 0.5), setting + (above ?? below ?? 0.5)];
}

export function sweepMap(swept: Swept, theme: Theme): ChartConfiguration<'matrix'> {
  const { knobs, points, bands } = swept;
  const { tooltip, ...events } = interaction(swept);
  const [across, up] = knobs.map(({ settings }) => settings) as [number[], number[]];
  const values = points.flatMap(({ figure }) => figure?.value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const cells = points.map(({ at, figure }) => {
    const [[left, right], [bottom, top]] = [spanOf(across, at[0]!), spanOf(up, at[1]!)];
    return {
      x: (left + right) / 2,
      y: (bottom + top) / 2,
      size: { x: right - left, y: top - bottom },
      value: figure?.value ?? null,
    };
  });
  const grid = up.map(() => across.map((): number | null => null));
  for (const { at, figure } of points)
    grid[up.indexOf(at[1]!)]![across.indexOf(at[0]!)] = figure?.value ?? null;
  // A contour's points are positions in the grid, which may lie between two settings.
  const [xAt, yAt] = [scaleLinear(across.keys(), across), scaleLinear(up.keys(), up)];
  const contours = bands.flatMap(({ min, max }) =>
    [min, max].flatMap((level) =>
      (level === null ? [] : contourOf(grid, level)).map(
        ([[xMin, yMin], [xMax, yMax]]): AnnotationOptions => ({
          type: 'line',
          xMin: xAt(xMin),
          yMin: yAt(yMin),
          xMax: xAt(xMax),
          yMax: yAt(yMax),
          borderColor: theme.series(1),
          borderWidth: 2.5,
        }),
      ),
    ),
  );
  const [x, y] = [across, up].map((settings) => ({
    min: spanOf(settings, settings[0]!)[0],
    max: spanOf(settings, settings.at(-1)!)[1],
  })) as [Range, Range];
  const axis = (at: number, range: Range) =>
    scale(
      theme,
      { label: knobs[at]!.title },
      { ...range, offset: false, reverse: false, grid: { display: false } },
    );
  const [xValue, yValue] = [knobs[0]!.start, knobs[1]!.start];
  const isOnMap = isInside(xValue, [x]) && isInside(yValue, [y]);
  const now = {
    type: 'point',
    radius: 5,
    borderWidth: 2,
    borderColor: theme.text,
    backgroundColor: theme.surface,
  } as const;
  return {
    type: 'matrix',
    data: {
      datasets: [
        {
          data: cells,
          width: ({ chart, dataIndex }) =>
            ((chart.chartArea?.width ?? 0) * (cells[dataIndex]?.size.x ?? 0)) / (x.max - x.min),
          height: ({ chart, dataIndex }) =>
            ((chart.chartArea?.height ?? 0) * (cells[dataIndex]?.size.y ?? 0)) / (y.max - y.min),
          backgroundColor({ dataIndex }) {
            const value = cells[dataIndex]?.value ?? null;
            return value === null
              ? 'transparent'
              : translucent(theme.series(0), 0.08 + (0.85 * (value - least)) / (most - least || 1));
          },
        },
      ],
    },
    options: {
      ...events,
      scales: { x: axis(0, x), y: axis(1, y) },
      plugins: {
        legend: { display: false },
        tooltip,
        annotation: {
          annotations: [...contours, ...(isOnMap ? [{ ...now, xValue, yValue }] : [])],
        },
      },
    },
  };
}
