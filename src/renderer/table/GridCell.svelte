<script lang="ts">
  import { isNumeric, type Column } from '../../core/tables/table';
  import { parseCell } from '../../core/tables/values';
  import { t } from '../state/words.svelte';

  const { text, column, index, active }: { text: string; column: Column; index: number; active: boolean } =
    $props();
  const cell = $derived(parseCell(text, column));
  const hint = $derived(
    cell.state === 'invalid' ? t('problem.wrongType', { text, type: t(`type.${column.type}`) }) : undefined,
  );
</script>

<div
  role="gridcell"
  class={['clip', cell.state, isNumeric(column) && 'number']}
  data-column={index}
  aria-selected={active}
  aria-invalid={cell.state === 'invalid'}
  title={hint ?? (text.length > 24 ? text.slice(0, 2000) : undefined)}
>
  {text.slice(0, 200)}
</div>

<style>
  div {
    padding: 0 var(--s2);
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    line-height: 27px;
  }
  .number {
    text-align: end;
  }
  .tbd {
    background: var(--warn-soft);
    color: var(--warn);
    font-style: italic;
  }
  .invalid {
    background: var(--bad-soft);
    color: var(--bad);
    text-decoration: underline wavy;
  }
</style>
