<!-- The first metric of a model that plays the stage, such as the share of players who survive it. -->
<script lang="ts">
  import { formatMargin, formatValue } from '../../../../core/i18n/figures';
  import type { Metric } from '../../../../core/runner/result';
  import IllustrativeWarning from '../../../kit/IllustrativeWarning.svelte';
  import { t, text, words } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';

  const { editor, live }: { editor: TimelineEditor; live: LiveRun } = $props();
  const [metric, before] = $derived([live.result?.metrics[0], live.before?.metrics[0]]);
  const spell = ({ mean, unit }: Metric) => formatValue(mean.value, unit, words, mean);
</script>

{#if metric}
  <div role="group" aria-label={text(metric.label)} aria-busy={!live.isDone} class={{ stale: live.isStale }}>
    <h2 class="small muted">{text(metric.label)}</h2>
    <p class="clip">
      <strong>{spell(metric)}</strong>
      <span class="muted">{formatMargin(metric.mean, metric.unit, words)}</span>
      {#if before && spell(before) !== spell(metric)}<span class="small muted">
          · {t('timeline.before', { value: spell(before) })}
        </span>{/if}
    </p>
    <p class="small muted clip">
      {live.isQuickRun
        ? t('timeline.rough', { trials: live.result!.trials })
        : metric.hits === undefined
          ? ''
          : t('result.hitsOf', { hits: metric.hits, trials: metric.count })}
    </p>
  </div>
  <IllustrativeWarning scenarios={[editor.name]} />
{/if}

<style>
  strong {
    font-size: var(--figure);
    font-weight: 600;
    line-height: 1.15;
  }
  .stale {
    opacity: 0.45;
    transition: opacity 0.1s 0.4s;
  }
</style>
