<!-- How the players fare at each spike. -->
<script lang="ts">
  import { formatMargin, formatValue } from '../../../../core/i18n/figures';
  import type { Metric } from '../../../../core/runner/result';
  import { itemsOfKind } from '../../../../core/timelines/view/items';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import Badge from '../../../kit/Badge.svelte';
  import { t, text, words } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';

  const { editor, live }: { editor: TimelineEditor; live: LiveRun } = $props();
  const spikes = $derived(itemsOfKind(editor.shown, 'group').filter(({ values }) => values.isSpike));

  const share = (metric?: Metric) =>
    metric ? formatValue(metric.mean.value, 'share', words, metric.mean) : '–';
  const rough = (metric?: Metric) =>
    typeof metric?.mean.value === 'number' ? `${Math.round(metric.mean.value * 100)}%` : '–';
  const margin = (metric?: Metric) => metric && formatMargin(metric.mean, 'share', words);
</script>

<table class={['plain small', { stale: live.isStale }]} aria-label={t('timeline.spikes')}>
  <thead>
    <tr>
      <th scope="col">{t('timeline.spikes')}</th><th class="number" scope="col">
        {t('timeline.evolved')}
      </th><th class="number" scope="col">{t('timeline.dieThere')}</th>
    </tr>
  </thead>
  <tbody>
    {#each spikes as spike (spike.id)}
      {const [now, earlier] = $derived([live.spike(spike), live.spikeBefore(spike)])}
      <tr aria-current={editor.isSelected(spike)}>
        <th scope="row">
          <button
            class="link"
            onclick={() => (editor.select([spike]), editor.axis.reveal(spike.time), editor.focus?.())}
          >
            {formatClock(spike.time)}
          </button>
          {#if now.evolved?.flag}<Badge tone="bad" label={text(now.evolved.flag.label)} />{/if}
        </th>
        {#each ['evolved', 'deaths'] as const as name (name)}
          {const [metric, was] = $derived([now[name], earlier[name]])}
          <td class="number" title="{share(metric)} {margin(metric) ?? ''}">
            {#if was && !live.isQuickRun && rough(was) !== rough(metric)}<span class="muted">
                {rough(was)} →
              </span>{/if}
            {rough(metric)}
          </td>
        {/each}
      </tr>
    {:else}
      <tr><td colspan="3" class="muted">{t('timeline.noSpikes')}</td></tr>
    {/each}
  </tbody>
</table>

<style>
  table.plain :is(th, td) {
    position: static;
    padding: 3px var(--s1);
    background: none;
    white-space: nowrap;
  }
  table.plain tbody th {
    white-space: normal;
  }

  .stale {
    opacity: 0.45;
    transition: opacity 0.1s 0.4s;
  }
</style>
