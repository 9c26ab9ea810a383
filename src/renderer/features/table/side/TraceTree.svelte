<!-- Shows the cells that a formula's result came from. An input that is itself a result can be expanded. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { CellRef } from '../../../../core/base/cell-ref';
  import { api } from '../../../backend/api';
  import { app } from '../../../state/app.svelte';
  import { lastResult } from '../../../state/last-result';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { revealCell } from '../../../state/tabs.svelte';
  import { t } from '../../../state/words.svelte';
  import TraceTree from './TraceTree.svelte';

  /** `root` is the address of the result at the top of the tree. */
  const { cell, root }: { cell: CellRef; root?: string } = $props();
  const trace = liveQuery(() => {
    const request = { ...cell };
    void app.project?.snapshot;
    return () => api.traceCell(request);
  });
  let opened = $state<Record<string, boolean>>({});
  const top = $derived(root ?? trace.answer?.address);

  function goTo(input: CellRef) {
    lastResult.address = top;
    return revealCell(input);
  }
</script>

{#if trace.answer}
  {const { formula, inputs, more, override, result } = $derived(trace.answer)}
  <code>= {formula}</code>
  {#if override && result !== undefined}<p class="small muted">
      {t('details.formulaGives', { text: result })}
    </p>{/if}
  <ul>
    {#each inputs as input (`${input.cell.table} ${input.cell.row} ${input.cell.column}`)}
      {const Arrow = $derived(opened[input.address] ? ChevronDown : ChevronRight)}
      <li>
        <div class="row">
          <span class="opener">
            {#if input.formula}
              <button
                aria-label={t('details.traceFurther', { name: input.label })}
                aria-expanded={Boolean(opened[input.address])}
                onclick={() => (opened[input.address] = !opened[input.address])}
              >
                <Arrow size={14} />
              </button>
            {/if}
          </span>
          <button class="link grow" title={input.address} onclick={() => goTo(input.cell)}>
            {input.label}
          </button>
          <span class="clip value" title={input.text}>{input.text || t('filter.empty')}</span>
        </div>
        {#if opened[input.address] && input.formula}<div class="deeper">
            <TraceTree cell={input.cell} root={top} />
          </div>{/if}
      </li>
    {/each}
    {#if more > 0}<li class="muted">{t('common.andMore', { count: more })}</li>{/if}
  </ul>
{/if}

<style>
  code {
    display: block;
    padding: 2px 0;
    font: var(--small) / 1.5 var(--code);
  }
  .row {
    gap: var(--s1);
    min-height: 22px;
  }
  .opener {
    flex: none;
    width: 14px;
  }
  .opener button {
    display: grid;
  }
  .link {
    text-align: start;
    text-decoration: none;
    overflow-wrap: anywhere;
  }
  .value {
    flex: none;
    max-width: 40%;
  }
  .deeper {
    margin-left: 6px;
    padding-left: var(--s3);
    border-left: 1px solid var(--line);
  }
</style>
