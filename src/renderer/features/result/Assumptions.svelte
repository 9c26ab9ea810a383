<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { RunResult } from '../../../main/runs/run';
  import type { ModelInfo } from '../../../sdk';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, text } from '../../state/words.svelte';

  /** An input with more rows than this lists them only after a click. */
  const FEW_ROWS = 8;

  const { result, model }: { result: RunResult; model: ModelInfo } = $props();
  const assumed = $derived([...Map.groupBy(result.assumed, ({ input }) => text(input))]);
  const inputs = $derived([...Map.groupBy(result.cells, ({ input }) => input)]);
  const opened = new SvelteSet<string>();
</script>

<section id="assumptions" class="card stack tight" aria-label={t('result.assumptions')}>
  <h2>{t('result.assumptions')}</h2>
  <ul class="rules">
    {#each result.assumptions as assumption, index (index)}<li>{text(assumption)}</li>{/each}
    {#each assumed as [input, fields] (input)}
      <li>
        {t('result.assumed', {
          input,
          values: fields.map(({ field, value }) => `${text(field)} = ${text(value)}`).join(', '),
        })}
      </li>
    {/each}
    {#if result.estimateMethod}<li>{text(result.estimateMethod)}</li>{/if}
  </ul>
  <h2>{t('result.cells')}</h2>
  <dl>
    {#each inputs as [input, read] (input)}
      {const [label, rows] = $derived([
        text(model.inputs[input]!.label),
        Map.groupBy(read, ({ row }) => row),
      ])}
      {#if rows.size > FEW_ROWS && !opened.has(input)}
        <dt>{label}</dt>
        <dd>
          <button class="link" onclick={() => opened.add(input)}>
            {t('result.showRows', { count: rows.size })}
          </button>
        </dd>
      {:else}
        {#each rows as [row, cells] (row)}
          <dt>{label} {row}</dt>
          <dd>
            {#each cells as { cell, address, text: value, field }, index (index)}
              <span class="muted">
                {text(model.inputs[input]!.fields[field]!.label)}
                <button
                  class="link"
                  title={address}
                  aria-label="{address} = {value}"
                  onclick={() => revealCell(cell)}
                >
                  {value || '–'}
                </button>
              </span>
            {/each}
          </dd>
        {/each}
      {/if}
    {/each}
  </dl>
  {#if result.cellCount > result.cells.length}<p class="muted">
      {t('common.andMore', { count: result.cellCount - result.cells.length })}
    </p>{/if}
</section>

<style>
  .rules {
    display: grid;
    gap: 2px;
    padding-left: var(--s4);
    list-style: disc;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--s1) var(--s4);
  }
  dd {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s3);
  }
</style>
