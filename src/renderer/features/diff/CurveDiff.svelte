<!-- Charts one column's values by row, before and after a change. -->
<script lang="ts">
  import type { ChartConfiguration } from 'chart.js';
  import type { TableChanges } from '../../../core/diff/changes';
  import { parseNumber } from '../../../core/tables/numbers';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { legend, scale, type Theme } from '../../charts/theme';
  import { t } from '../../state/words.svelte';

  const { table, column }: { table: TableChanges; column: number } = $props();
  const name = $derived(table.columns[column]!.name);
  const along = $derived(
    table.columns.flatMap((other) => (other.isKey ? other.name : [])).join(', ') || t('table.rowNumber'),
  );
  const valuesOf = (side: 'before' | 'after') =>
    table.rows.map((row) => {
      const text = row[side]?.texts[column] ?? '';
      return parseNumber(text, table.columns[column]!.decimalComma);
    });

  function build(theme: Theme): ChartConfiguration {
    const line = { pointRadius: table.rows.length > 60 ? 0 : 2, borderWidth: 1.5, spanGaps: true };
    const colour = (borderColor: string) => ({ borderColor, backgroundColor: borderColor });
    return {
      type: 'line',
      data: {
        labels: table.rows.map(({ key }) => key),
        datasets: [
          {
            ...line,
            ...colour(theme.muted),
            label: t('diff.before'),
            data: valuesOf('before'),
            borderDash: [4, 3],
            order: 2,
          },
          { ...line, ...colour(theme.series(0)), label: t('diff.after'), data: valuesOf('after') },
        ],
      },
      options: {
        interaction: { mode: 'index', intersect: false },
        scales: {
          x: scale(
            theme,
            { label: along },
            { type: 'category', ticks: { color: theme.muted, maxTicksLimit: 9, maxRotation: 0 } },
          ),
          y: scale(theme, { label: name }),
        },
        plugins: { legend: legend(theme) },
      },
    };
  }

  const asTable = () => [
    [along, t('diff.before'), t('diff.after')],
    ...table.rows.map(({ key, before, after }) => [key, before?.texts[column], after?.texts[column]]),
  ];
</script>

<ChartCard title={name} {build} table={asTable} />
