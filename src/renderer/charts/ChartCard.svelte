<script lang="ts">
  import { download } from '../kit/download';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { Chart, registerables, type ChartConfiguration } from 'chart.js';
  import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
  import annotation from 'chartjs-plugin-annotation';
  import { onDestroy, type Snippet } from 'svelte';
  import { spreadsheetText } from '../../core/tables/spreadsheet-text';
  import Button from '../kit/Button.svelte';
  import { app } from '../state/app.svelte';
  import { tryOrNotify, notify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import { dragBand, type Band } from './band-drag';
  import { readTheme, type Theme } from './theme';

  interface Props {
    title: string;
    subtitle?: string;
    /** Builds the chart's configuration. It must return fresh objects, because chart.js mutates them. */
    build(theme: Theme): ChartConfiguration;
    /** Returns the chart's data for the CSV export, with the headings as the first row. */
    table(): (string | number | null | undefined)[][];
    onpress?(event: PointerEvent, chart: Chart): void;
    /** Lets the user drag along an axis to choose a band. `keep` is called with it when the drag ends. */
    band?: { axis: 'x' | 'y'; keep(band: Band): void };
    children?: Snippet;
  }

  const { title, subtitle, build, table, onpress, band, children }: Props = $props();
  let canvas: HTMLCanvasElement;
  let chart: Chart | undefined;

  Chart.register(...registerables, annotation, MatrixController, MatrixElement);

  $effect(() => {
    void app.isDark;
    const theme = readTheme();
    const { type, data, options } = build(theme);
    const settings = { ...options, animation: false, maintainAspectRatio: false } as const;
    Chart.defaults.font.family = theme.font;
    if (!chart) chart = new Chart(canvas, { type, data, options: settings });
    else Object.assign(chart, { data, options: settings }).update();
  });

  onDestroy(() => chart?.destroy());

  /** The CSS position of the band that is being dragged. */
  let dragged = $state<string>();
  let wasDragged = false;

  function onpointerdown(event: PointerEvent) {
    onpress?.(event, chart!);
    wasDragged = false;
    if (!band || event.button !== 0) return;
    const [along, area, box] = [chart!.scales[band.axis]!, chart!.chartArea, canvas.getBoundingClientRect()];
    const isAcross = band.axis === 'x';
    dragBand(event, {
      valueAt: ({ clientX, clientY }) =>
        along.getValueForPixel(isAcross ? clientX - box.left : clientY - box.top)!,
      span: along.max - along.min,
      show(shown) {
        wasDragged ||= shown !== undefined;
        const [from = 0, to = 0] = shown
          ? [shown.min!, shown.max!].map((value) => along.getPixelForValue(value)).sort((a, b) => a - b)
          : [];
        const [left, top, width, height] = isAcross
          ? [from, area.top, to - from, area.height]
          : [area.left, from, area.width, to - from];
        dragged = shown && `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      },
      keep: band.keep,
    });
  }

  async function copyPicture() {
    const picture = new OffscreenCanvas(canvas.width, canvas.height);
    const context = picture.getContext('2d')!;
    // The background is filled in, because a transparent chart can be invisible when pasted into a document.
    context.fillStyle = readTheme().surface;
    context.fillRect(0, 0, picture.width, picture.height);
    context.drawImage(canvas, 0, 0);
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture.convertToBlob() })]);
    notify({ level: 'done', message: t('chart.copied') });
  }

  const saveCsv = () =>
    download(`${title}.csv`, spreadsheetText(table().map((row) => row.map((cell) => String(cell ?? '')))));
</script>

<section class="card" aria-label={title}>
  <header class="row">
    <h2>{title}</h2>
    <span class="grow small muted clip" title={subtitle}>{subtitle}</span>
    <Button look="icon" icon={Copy} label={t('chart.copy')} onclick={() => tryOrNotify(copyPicture)} />
    <Button look="icon" icon={Download} label={t('chart.csv')} onclick={saveCsv} />
  </header>
  <!-- The click that ends a drag must not reach the chart, which would treat it as picking a point. -->
  <div role="img" aria-label={title} onclickcapture={(event) => wasDragged && event.stopPropagation()}>
    <canvas bind:this={canvas} {onpointerdown}></canvas>
    {#if dragged}<span class="band" style={dragged}></span>{/if}
  </div>
  {@render children?.()}
</section>

<style>
  header {
    gap: var(--s1);
    margin: -4px -8px 0 0;
  }
  h2 {
    flex: none;
    max-width: calc(100% - 76px);
    margin-right: var(--s1);
  }
  .band {
    position: absolute;
    background: color-mix(in srgb, var(--good) 20%, transparent);
    pointer-events: none;
  }
  div {
    position: relative;
    height: var(--chart-height, clamp(220px, 24vh, 340px));
  }
</style>
