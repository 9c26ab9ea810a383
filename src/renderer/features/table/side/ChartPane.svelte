<!-- Charts columns against their rows. Dragging a point edits its cell. -->
<script lang="ts">
  import type { Chart, ChartConfiguration } from 'chart.js';
  import { explain } from '../../../../core/i18n/explain';
  import { nameRow } from '../../../../core/tables/address';
  import { roundTo } from '../../../../core/tables/numbers';
  import { writeLike } from '../../../../core/tables/quantity-style';
  import { isWholeColumn, keyNamesOf, textOf, type Column, type Row } from '../../../../core/tables/table';
  import ChartCard from '../../../charts/ChartCard.svelte';
  import { dashOf, legend, scale, type Theme } from '../../../charts/theme';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import { followPointer } from '../../../kit/drag';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { notify } from '../../../state/notices.svelte';
  import { t, words } from '../../../state/words.svelte';
  import { findings } from '../../problems/findings.svelte';
  import { setCell } from '../actions/cell-edits';
  import type { TableEditor } from '../state/editor.svelte';

  const MAX_POINTS = 500;
  /** A drag changes a value in round steps, of which about this many span the axis. */
  const STEPS_PER_AXIS = 300;
  const FLAT_RATIO = 20;

  type Line = { column: Column; end?: 'low' | 'high' };

  const { editor }: { editor: TableEditor } = $props();
  const { table, rows, selection } = $derived(editor);
  const numeric = $derived(table.columns.filter(editor.hasNumbers));
  const chosen = $derived(numeric.filter(({ id }) => editor.charted.includes(id)));
  const columns = $derived(
    chosen.length > 0 ? chosen : numeric.filter(({ id }) => !table.key.includes(id)).slice(0, 1),
  );
  const first = $derived(Math.floor(selection.cursor.row / MAX_POINTS) * MAX_POINTS);
  const fetched = liveQuery(() => {
    const [top] = [first, rows.version];
    return () => rows.read(top, top + MAX_POINTS - 1);
  });
  const points = $derived((fetched.answer ?? []).flatMap((placed) => placed ?? []));
  /**
   * The drag in progress. It fixes the axis range, since a rescaled axis would move the point away from the
   * pointer.
   */
  let dragging = $state.raw<{ axis: string; min: number; max: number; cell: string; text: string } | null>(
    null,
  );

  const textAt = (row: Row, column: Column) =>
    dragging?.cell === `${row.id} ${column.id}` ? dragging.text : rows.text(row, column);
  const findingsAt = (row: Row, column: Column) => findings.at(table.id, row.id, column.id) ?? [];
  const isFixed = (column: Column) => column.helper || column.locked || table.lock === 'all';
  const rowTitle = $derived(keyNamesOf(table).join(', ') || t('table.rowNumber'));
  /** A column of ranges is drawn as two lines, one for each end. */
  const lines = $derived(
    columns.flatMap((column): Line[] =>
      points.some(({ row }) => editor.quantityIn(column, textOf(row, column))?.max !== undefined)
        ? [
            { column, end: 'low' },
            { column, end: 'high' },
          ]
        : [{ column }],
    ),
  );
  function valueIn({ column, end }: Line, text: string): number | null {
    const { value = null, max = value } = editor.quantityIn(column, text) ?? {};
    return end === 'high' ? max : value;
  }
  const valuesIn = (line: Line, read: typeof textAt) =>
    points.map(({ row }) => valueIn(line, read(row, line.column)));
  /** A column that is far smaller than the largest would look flat, so it gets a second axis. */
  const axes = $derived.by(() => {
    const sizes = lines.map(({ column }) =>
      Math.max(0, ...valuesIn({ column, end: 'high' }, textOf).map((value) => Math.abs(value ?? 0))),
    );
    return sizes.map((size) => (size * FLAT_RATIO < Math.max(...sizes) ? 'ySmall' : 'y'));
  });

  function build(theme: Theme): ChartConfiguration {
    const datasets = lines.map(({ column, end }, at) => ({
      label: end ? `${end}(${column.name})` : lines.length > 1 ? column.name : '',
      yAxisID: axes[at]!,
      data: valuesIn({ column, end }, textAt),
      borderColor: theme.series(at),
      backgroundColor: isFixed(column) ? theme.surface : theme.series(at),
      borderDash: dashOf(at),
      borderWidth: 1.5,
      pointStyle: points.map(({ row }) => (findingsAt(row, column).length > 0 ? 'triangle' : 'circle')),
      pointBorderColor: points.map(({ row }) =>
        findingsAt(row, column).length > 0 ? theme.warn : theme.series(at),
      ),
      pointRadius: points.map(({ row }, index) =>
        first + index === selection.cursor.row || findingsAt(row, column).length > 0
          ? 6
          : points.length > 80
            ? 1.5
            : 3.5,
      ),
      pointHitRadius: 8,
      clip: false as const,
    }));
    const valueAxis = (id: string) => {
      const drawn = lines.filter((_, at) => axes[at] === id);
      const own = [...new Set(drawn.map(({ column }) => column))];
      // The axis has spare room to drag into, but does not go below zero if no value does.
      const values = drawn.flatMap((line) => valuesIn(line, textAt)).filter((value) => value !== null);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      const floor = least >= 0 && least < (most - least) / 2 ? 0 : undefined;
      const range =
        dragging?.axis === id ? { min: dragging.min, max: dragging.max } : { grace: '20%', min: floor };
      const label = (columns.length === 1 && own[0]!.description) || own.map(({ name }) => name).join(', ');
      return scale(
        theme,
        { label },
        { ...range, ...(id === 'ySmall' && { position: 'right', grid: { display: false } }) },
      );
    };
    const axis = scale(theme, { label: rowTitle });
    return {
      type: 'line',
      data: { labels: points.map(({ row, index }) => nameRow(table, row, index)), datasets },
      options: {
        interaction: { mode: 'nearest', intersect: true },
        onHover: (_, [hit], { canvas }) =>
          (canvas.style.cursor = !hit
            ? ''
            : isFixed(lines[hit.datasetIndex]!.column)
              ? 'pointer'
              : 'ns-resize'),
        plugins: {
          legend: legend(theme),
          tooltip: {
            callbacks: {
              afterLabel: ({ dataIndex, datasetIndex }) =>
                findingsAt(points[dataIndex]!.row, lines[datasetIndex]!.column).map(({ problem }) =>
                  explain(problem, words),
                ),
            },
          },
        },
        scales: {
          x: { ...axis, type: 'category', offset: true, ticks: { color: theme.muted, maxTicksLimit: 12 } },
          ...Object.fromEntries(axes.map((id) => [id, valueAxis(id)])),
        },
      },
    };
  }

  function onpress(start: PointerEvent, chart: Chart) {
    const [hit] = chart.getElementsAtEventForMode(start, 'nearest', { intersect: true }, false);
    if (!hit) return;
    start.preventDefault();
    const [{ row }, { column, end }] = [points[hit.index]!, lines[hit.datasetIndex]!];
    void editor.show({ row: row.id, column: column.id });
    editor.grid?.focus();
    if (column.helper) {
      const action = { label: t('action.trace'), run: () => Object.assign(editor, { side: 'cell' }) };
      notify({ level: 'warning', message: t('details.workedOut', { name: column.name }), action });
    }
    if (isFixed(column)) return;

    const { id: axis, min, max, height } = chart.getDatasetMeta(hit.datasetIndex).yScale!;
    const [old, cell] = [rows.text(row, column), `${row.id} ${column.id}`];
    const [from, held] = [valueIn({ column, end }, old)!, editor.quantityIn(column, old)!];
    // One end of a range such as 3~5 cannot be dragged past the other.
    const movedTo = (value: number) =>
      held.max === undefined
        ? value
        : end === 'high'
          ? { ...held, max: Math.max(value, held.value) }
          : { ...held, value: Math.min(value, held.max) };
    const hasWholeEnds =
      held.max !== undefined && !held.unit && [held.value, held.max].every(Number.isInteger);
    const step = Math.max(
      isWholeColumn(column) || hasWholeEnds ? 1 : 0,
      10 ** Math.ceil(Math.log10((max - min) / STEPS_PER_AXIS)),
    );
    followPointer(start, {
      move({ clientY }) {
        const value = roundTo(from + ((start.clientY - clientY) / height) * (max - min), step);
        // A move of under three pixels counts as a click and changes nothing.
        const text =
          value === from || Math.abs(start.clientY - clientY) < 3
            ? old
            : writeLike(movedTo(value), old, column);
        dragging = { axis, min, max, cell, text };
        rows.pending.set(cell, { text });
      },
      async end(isKept) {
        rows.pending.delete(cell);
        if (isKept && dragging && dragging.text !== old) await setCell(editor, row, column, dragging.text);
        dragging = null;
      },
    });
  }

  const asTable = () => [
    [rowTitle, ...columns.map(({ name }) => name)],
    ...points.map(({ row, index }) => [
      nameRow(table, row, index),
      ...columns.map((column) => textAt(row, column)),
    ]),
  ];

  function choose(id: number, isDrawn: boolean) {
    const others = columns.map((column) => column.id).filter((other) => other !== id);
    Object.assign(editor, { charted: isDrawn ? [...others, id] : others });
  }
</script>

<aside aria-label={t('table.chart')}>
  {#if columns.length > 0}
    {const subtitle = $derived(
      rows.count > MAX_POINTS
        ? t('details.rowsDrawn', { from: first + 1, to: first + points.length })
        : t('details.dragHint'),
    )}
    <ChartCard title={t('table.chart')} {subtitle} {build} table={asTable} {onpress} />
  {:else}
    <p class="muted">{t('details.nothingToDraw')}</p>
  {/if}
  <div role="group" aria-label={t('details.columnsDrawn')}>
    {#each numeric as column (column.id)}
      <Checkbox
        label={column.name}
        checked={columns.includes(column)}
        disabled={columns.length === 1 && columns[0] === column}
        onchange={(isDrawn) => choose(column.id, isDrawn)}
      />
    {/each}
  </div>
</aside>

<style>
  aside {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) fit-content(190px);
    gap: var(--s3);
    height: 100%;
    padding: var(--s2);
    overflow: auto;
    container-type: size;
    --chart-height: max(110px, 100cqh - 52px);
  }
  div {
    display: grid;
    align-content: start;
    gap: 2px;
    overflow: auto;
  }
</style>
