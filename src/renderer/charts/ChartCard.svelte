<script lang="ts">
  import { download } from '../files/download';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { Chart, registerables, type ChartConfiguration } from 'chart.js';
  import annotation from 'chartjs-plugin-annotation';
  import { onDestroy, type Snippet } from 'svelte';
  import { spreadsheetText } from '../../core/tables/spreadsheet-text';
  import Button from '../kit/Button.svelte';
  import { app } from '../state/app.svelte';
  import { attempt, notify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import { readTheme, type Theme } from './theme';

  interface Props {
    title: string;
    subtitle?: string;
    /** Must build fresh objects: chart.js writes into what it is given. */
    build(theme: Theme): ChartConfiguration;
    /** The same data as a table, with its headings first. */
    table(): (string | number)[][];
    onpress?(event: PointerEvent, chart: Chart): void;
    children?: Snippet;
  }

  const { title, subtitle, build, table, onpress, children }: Props = $props();
  let canvas: HTMLCanvasElement;
  let chart: Chart | undefined;

  Chart.register(...registerables, annotation);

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

  async function copyPicture() {
    const picture = new OffscreenCanvas(canvas.width, canvas.height);
    const context = picture.getContext('2d')!;
    // Pasted into a document, a transparent chart can vanish.
    context.fillStyle = readTheme().surface;
    context.fillRect(0, 0, picture.width, picture.height);
    context.drawImage(canvas, 0, 0);
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture.convertToBlob() })]);
    notify({ level: 'done', message: t('chart.copied') });
  }

  const saveCsv = () => download(`${title}.csv`, spreadsheetText(table().map((row) => row.map(String))));
</script>

<section class="card" aria-label={title}>
  <header class="row">
    <h2>{title}</h2>
    <span class="grow small muted clip" title={subtitle}>{subtitle}</span>
    <Button look="icon" icon={Copy} label={t('chart.copy')} onclick={() => attempt(copyPicture)} />
    <Button look="icon" icon={Download} label={t('chart.csv')} onclick={saveCsv} />
  </header>
  <div role="img" aria-label={title}>
    <canvas bind:this={canvas} onpointerdown={(event) => onpress?.(event, chart!)}></canvas>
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
    margin-right: var(--s1);
  }
  div {
    position: relative;
    height: var(--chart-height, clamp(220px, 24vh, 340px));
  }
</style>
