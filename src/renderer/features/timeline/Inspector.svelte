<script lang="ts">
  import { formatMargin, formatValue } from '../../../core/i18n/figures';
  import type { Metric } from '../../../core/runner/result';
  import { formatClock, PARTS } from '../../../core/timelines/view/timeline';
  import Badge from '../../kit/Badge.svelte';
  import IllustrativeWarning from '../../kit/IllustrativeWarning.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import { fieldsOf } from './actions/actions';
  import ItemFields from './ItemFields.svelte';
  import { findingsOf } from './lanes/item-findings';
  import ReplayPanel from './ReplayPanel.svelte';
  import type { TimelineEditor } from './state/editor.svelte';
  import type { LiveRun } from './state/live-run.svelte';

  const { editor, live }: { editor: TimelineEditor; live: LiveRun } = $props();
  const { shown, selected } = $derived(editor);
  const survive = $derived(live.result?.metrics[0]);
  const before = $derived(live.before?.metrics[0]);
  const spikes = $derived(shown.triggers.filter(({ isSpike }) => isSpike));

  const share = (metric?: Metric) =>
    metric ? formatValue(metric.mean.value, 'share', words, metric.mean) : '–';
  const rough = (metric?: Metric) =>
    typeof metric?.mean.value === 'number' ? `${Math.round(metric.mean.value * 100)}%` : '–';
  const margin = (metric?: Metric) => metric && formatMargin(metric.mean, 'share', words);
</script>

<aside class="pane stack" aria-label={t('timeline.inspector')}>
  <ProblemList problems={live.problems} />
  {#if survive}
    <div
      role="group"
      aria-label={text(survive.label)}
      aria-busy={!live.isDone}
      class={{ stale: live.isStale }}
    >
      <h2 class="small muted">{text(survive.label)}</h2>
      <p class="clip">
        <strong>{share(survive)}</strong>
        <span class="muted">{margin(survive)}</span>
        {#if before && share(before) !== share(survive)}<span class="small muted">
            · {t('timeline.before', { value: share(before) })}
          </span>{/if}
      </p>
      <p class="small muted clip">
        {live.isQuickRun
          ? t('timeline.rough', { trials: live.result!.trials })
          : t('result.hitsOf', { hits: survive.hits, trials: survive.count })}
      </p>
    </div>
  {/if}
  {#if survive}<IllustrativeWarning scenarios={[editor.name]} />{/if}
  {#each PARTS as part (part)}
    {const items = $derived(selected.filter((item) => item.part === part))}
    {#if items.length > 0}
      {const finding = $derived(items.length === 1 ? findingsOf(editor, items[0]!) : undefined)}
      {const { table, columns } = $derived(shown.tables[part])}
      <section class="stack tight item-fields" aria-label={t('timeline.selected', { count: items.length })}>
        <header class="row">
          <h2 class="grow">{t('timeline.selected', { count: items.length })}</h2>
          <button
            class="link small"
            onclick={() =>
              revealCell({ table, row: items[0]!.row, column: columns[Object.keys(fieldsOf(part))[0]!]?.id })}
          >
            {t('timeline.showRow')}
          </button>
        </header>
        <ItemFields {editor} {part} {items} />
        {#if finding}<p class="small finding">⚠ {finding.message}</p>{/if}
      </section>
    {/if}
  {/each}
  {#if editor.playhead !== null && live.replay}<ReplayPanel {editor} {live} />{/if}
  <table class={['plain small', { stale: live.isStale }]} aria-label={t('timeline.spikes')}>
    <thead>
      <tr>
        <th scope="col">{t('timeline.spikes')}</th><th class="number" scope="col">
          {t('timeline.evolved')}
        </th><th class="number" scope="col">{t('timeline.dieThere')}</th>
      </tr>
    </thead>
    <tbody>
      {#each spikes as spike (spike.row)}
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
  {#if editor.playhead === null}<p class="small muted">{t('timeline.replayHint')}</p>{/if}
</aside>

<style>
  aside {
    padding: var(--s3);
    scrollbar-width: thin;
  }
  strong {
    font-size: var(--figure);
    font-weight: 600;
    line-height: 1.15;
  }
  .item-fields {
    padding-top: var(--s2);
    border-top: 1px solid var(--line);
  }
  .finding {
    color: var(--warn);
    white-space: pre-line;
  }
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
