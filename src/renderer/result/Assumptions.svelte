<script lang="ts">
  import type { ModelInfo } from '../../core/model';
  import type { RunResult } from '../../main/jobs/run';
  import { revealCell } from '../state/tabs.svelte';
  import { t, text } from '../state/words.svelte';

  const { result, model }: { result: RunResult; model: ModelInfo } = $props();
  const assumed = $derived([...Map.groupBy(result.assumed, ({ input }) => text(input))]);
  const rows = $derived([
    ...Map.groupBy(result.cells, ({ input, row }) => `${text(model.inputs[input]!.label)} ${row}`),
  ]);
</script>

<section id="assumptions" class="card stack" aria-label={t('result.assumptions')}>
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
    {#each rows as [name, cells] (name)}
      <dt>{name}</dt>
      <dd>
        {#each cells as { cell, address, text: value, input, field }, index (index)}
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
  </dl>
  {#if result.cellCount > result.cells.length}<p class="muted">
      {t('common.andMore', { count: result.cellCount - result.cells.length })}
    </p>{/if}
</section>

<style>
  section {
    gap: var(--s2);
  }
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
