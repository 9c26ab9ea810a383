<script lang="ts">
  import type { Replay } from '../../../core/runner/trial-runner';
  import { axisTitle } from '../../charts/theme';
  import { t, text, words } from '../../state/words.svelte';

  const { log, step, onstep }: { log: Replay['logs'][number]; step: number; onstep(step: number): void } =
    $props();
  let scroller: HTMLDivElement;
  const digits = $derived(new Intl.NumberFormat(words.language, { maximumFractionDigits: 3 }));

  $effect(() => {
    // Only the list scrolls: scrollIntoView would move the page too.
    const row = scroller.querySelectorAll<HTMLElement>('tbody tr')[step];
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.max(lowest, Math.min(scroller.scrollTop, row.offsetTop - row.offsetHeight));
  });
</script>

<section class="card" aria-label={text(log.label)}>
  <h2>{text(log.label)}</h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div bind:this={scroller} tabindex="0">
    <table class="plain">
      <thead>
        <tr>
          <th class="number" scope="col">{axisTitle(log.x)}</th>
          {#each log.columns as column, at (at)}
            <th scope="col" class={{ number: typeof log.events[0]?.cells[at] === 'number' }}>
              {text(column)}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each log.events as { x, cells }, index (index)}
          <tr aria-current={index === step} onclick={() => onstep(index)}>
            <td class="number">{digits.format(x)}</td>
            {#each cells as cell, at (at)}
              <td class={{ number: typeof cell === 'number' }}>
                {typeof cell === 'number' ? digits.format(cell) : text(cell)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if log.omitted > 0}<p class="muted">{t('common.andMore', { count: log.omitted })}</p>{/if}
  </div>
</section>

<style>
  div {
    height: clamp(220px, 24vh, 340px);
    margin-top: var(--s1);
    overflow: auto;
  }
</style>
