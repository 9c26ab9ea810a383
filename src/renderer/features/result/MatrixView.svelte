<script lang="ts">
  import { formatMargin, formatValue } from '../../../core/i18n/figures';
  import type { Measurements } from '../../../core/runner/result';
  import type { Interval } from '../../../core/stats/intervals';
  import ScrollingTable from '../../kit/ScrollingTable.svelte';
  import { text, words } from '../../state/words.svelte';

  const { matrix }: { matrix: Measurements['matrices'][number] } = $props();

  /** A share of 0% or 100% gets its bound as ≤ or ≥, because the usual wording would not fit in a cell. */
  function marginOf(cell: Interval): string {
    if (cell.value !== 0 && cell.value !== 1) return formatMargin(cell, 'share', words);
    return (
      (cell.value === 0 ? '≤' : '≥') +
      formatValue(cell.value === 0 ? cell.high : cell.low, 'share', words, cell)
    );
  }
</script>

<section class={['card stack', { wide: matrix.columns.length > 6 }]} aria-label={text(matrix.label)}>
  <h2>{text(matrix.label)}</h2>
  <ScrollingTable maxHeight="340px">
    <thead>
      <tr>
        <td></td>
        {#each matrix.columns as column, at (at)}<th class="number" scope="col">{text(column)}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each matrix.rows as name, row (row)}
        <tr>
          <th scope="row">{text(name)}</th>
          {#each matrix.cells.slice(row * matrix.columns.length, (row + 1) * matrix.columns.length) as cell, at (at)}
            <td class="number" style:--heat="{(cell.value ?? 0) * 60}%">
              {formatValue(cell.value, 'share', words, cell)}
              <span class="small">{marginOf(cell)}</span>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </ScrollingTable>
</section>

<style>
  td.number {
    background: color-mix(in srgb, var(--accent) var(--heat), transparent);
  }
  span {
    display: block;
    opacity: 0.75;
  }
</style>
