<script lang="ts">
  import type { ComputedCell } from '../../core/sources/computed';
  import { isNumeric, type Column } from '../../core/tables/table';
  import { parseCell } from '../../core/tables/values';
  import { t } from '../state/words.svelte';

  interface Props {
    text: string;
    column: Column;
    index: number;
    active: boolean;
    computed?: ComputedCell;
  }

  const { text, column, index, active, computed }: Props = $props();
  const cell = $derived(parseCell(text, column));

  function hint(): string | undefined {
    if (computed)
      return t(computed.stale ? 'table.staleFormula' : 'table.formula', { formula: computed.formula });
    if (cell.state === 'invalid') return t('problem.wrongType', { text, type: t(`type.${column.type}`) });
    return text.length > 24 ? text.slice(0, 2000) : undefined;
  }
</script>

<div
  role="gridcell"
  class={['clip', cell.state, { number: isNumeric(column), computed, stale: computed?.stale }]}
  data-column={index}
  aria-selected={active}
  aria-invalid={cell.state === 'invalid'}
  title={hint()}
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
  .computed {
    background: var(--sunken);
  }
  .computed::before {
    float: left;
    margin: 0 var(--s1) 0 -4px;
    color: var(--muted);
    font-size: 11px;
    font-style: italic;
    content: 'ƒ' / '';
  }
  .stale {
    background: var(--warn-soft);
    color: var(--warn);
    text-decoration: line-through;
  }
</style>
