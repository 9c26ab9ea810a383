import type { ChartConfiguration } from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { Axis } from '../../../core/model';
import type { Interval } from '../../../core/simulation/intervals';
import { describeFigure } from '../../../core/studies/describe';
import type { Sweep } from '../../../main/studies/sweep';
import type { Band } from '../../charts/band-drag';
import { contourOf } from '../../charts/contour';
import { legend, legendKey, marker, scale, translucent, type Theme } from '../../charts/theme';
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
  const along = (part: keyof Interval) =>
    points.map(({ at, figure }) => ({ x: at[0]!, y: figure?.[part] ?? NaN }));
  const boxes = bands.map(({ min, max }): AnnotationOptions => ({
    type: 'box',
    drawTime: 'beforeDatasetsDraw',
    yMin: min ?? undefined,
    yMax: max ?? undefined,
    borderWidth: 0,
    backgroundColor: translucent(theme.good, 0.14),
  }));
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

export function sweepMap(swept: Swept, theme: Theme): ChartConfiguration<'matrix'> {
  const { knobs, points, bands } = swept;
  const { tooltip, ...events } = interaction(swept);
  const [across, up] = knobs.map(({ settings }) => settings) as [number[], number[]];
  const values = points.flatMap(({ figure }) => figure?.value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const cells = points.map(({ at, figure }) => ({
    x: across.indexOf(at[0]!),
    y: up.indexOf(at[1]!),
    value: figure?.value ?? null,
  }));
  const grid = up.map(() => across.map((): number | null => null));
  for (const { x, y, value } of cells) grid[y]![x] = value;
  const contours = bands.flatMap(({ min, max }) =>
    [min, max].flatMap((level) =>
      (level === null ? [] : contourOf(grid, level)).map(
        ([[xMin, yMin], [xMax, yMax]]): AnnotationOptions => ({
          type: 'line',
          xMin,
          yMin,
          xMax,
          yMax,
          borderColor: theme.series(1),
          borderWidth: 2.5,
        }),
      ),
    ),
  );
  const axis = (at: number, settings: number[]) =>
    scale(
      theme,
      { label: knobs[at]!.title },
      {
        min: -0.5,
        max: settings.length - 0.5,
        offset: false,
        reverse: false,
        grid: { display: false },
        ticks: {
          color: theme.muted,
          maxTicksLimit: 12,
          precision: 0,
          includeBounds: false,
          callback: (position: number) => settings[position],
        },
      },
    );
  /** Between two settings, where it is at neither. */
  const positionOf = (settings: number[], value: number) => {
    const next = settings.findIndex((setting) => setting >= value);
    return next > 0
      ? next - (settings[next]! - value) / (settings[next]! - settings[next - 1]!)
      : settings[0] === value
        ? 0
        : null;
  };
  const [xValue, yValue] = [positionOf(across, knobs[0]!.start), positionOf(up, knobs[1]!.start)];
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
          width: ({ chart }) => (chart.chartArea?.width ?? 0) / across.length,
          height: ({ chart }) => (chart.chartArea?.height ?? 0) / up.length,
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
      scales: { x: axis(0, across), y: axis(1, up) },
      plugins: {
        legend: { display: false },
        tooltip,
        annotation: {
          annotations: [
            ...contours,
            ...(xValue === null || yValue === null ? [] : [{ ...now, xValue, yValue }]),
          ],
        },
      },
    },
  };
}
