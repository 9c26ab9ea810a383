<script lang="ts">
  import {
    formatExact,
    formatMargin,
    formatRange,
    formatValue,
    oddsAgainst,
    describeFigure,
  } from '../../../core/i18n/figures';
  import { bestMeanOf, isUnplayed, type Metric } from '../../../core/runner/result';
  import type { Interval } from '../../../core/stats/intervals';
  import type { Text } from '../../../sdk';
  import { t, text, words } from '../../state/words.svelte';
  import { describeSample } from './describe-sample';

  const { metric, previous, method }: { metric: Metric; previous?: Metric; method?: Text } = $props();
  const { unit, estimate, missable } = $derived(metric);
  const mean = $derived(bestMeanOf(metric));
  /** Rounds even an exact figure, whose digits would not fit the card. They are shown in full below it. */
  const formatShort = (figure: Interval) =>
    formatValue(figure.value, unit, words, figure.isExact ? undefined : figure);
  const shown = $derived(formatShort(mean));
  const before = $derived(previous && formatShort(bestMeanOf(previous)));

  function basis(): string {
    if (isUnplayed(metric)) return metric.note ? text(metric.note) : '';
    if (mean.isExact) return metric.hits === undefined ? t('statistic.mean') : '';
    if (metric.hits !== undefined) return describeSample(metric)!;
    const condition = metric.condition ? text(metric.condition) : t('result.everyTrial');
    return metric.count === 0 ? t('result.noValues', { condition }) : t('result.meanOf', { condition });
  }

  /** Restates a long time in minutes and seconds, which is easier to picture than "954 s". */
  function inMinutes(): string {
    const whole = Math.round(mean.value ?? 0);
    return unit === 'seconds' && whole >= 120
      ? t('result.minutes', { minutes: Math.floor(whole / 60), seconds: whole % 60 })
      : '';
  }

  function onPaper(figure: number): string {
    if (unit === 'share' && (figure === 0 || figure === 1))
      return t(figure === 0 ? 'result.never' : 'result.always');
    return formatValue(figure, unit, words);
  }
</script>

<div class="card" role="group" aria-label={text(metric.label)}>
  <h2 class="muted">{text(metric.label)}</h2>
  <p title={mean.isExact ? undefined : t('result.interval', { range: formatRange(mean, unit, words) })}>
    <strong style:--characters={shown.length}>{shown}</strong>
    <span class="muted">{mean.isExact ? '' : formatMargin(mean, unit, words)}</span>
  </p>
  <p class="small muted">{[inMinutes(), basis()].filter(Boolean).join(' · ')}</p>
  {#if mean.doubt && mean.low !== null}
    <p class="small" title={t(`problem.${mean.doubt}`)}>{t(`doubt.${mean.doubt}`)}</p>
  {/if}
  {#if missable}
    <p class="small muted" title={describeSample(metric)}>
      {t('sampling.mayMiss', { odds: oddsAgainst(missable) })}
    </p>
  {/if}
  <dl class="small">
    {#if estimate !== undefined}
      <div title={method && text(method)}>
        <dt>{t('result.onPaper')}</dt>
        <dd>{onPaper(estimate)}</dd>
      </div>
    {/if}
    {#if mean.isExact && (!isUnplayed(metric) || formatExact(mean.value!, unit, words) !== shown)}
      <div>
        <dt>{t('result.exact')}</dt>
        <dd>{formatExact(mean.value!, unit, words)}</dd>
      </div>
    {/if}
    {#if mean.isExact && !isUnplayed(metric)}
      <div title={describeSample(metric)}>
        <dt>{t('sampling.simulated')}</dt>
        <dd>{describeFigure(metric.mean, unit, words)}</dd>
      </div>
    {/if}
    {#if before !== undefined && before !== shown}
      <div>
        <dt>{t('result.previous')}</dt>
        <dd>{before}</dd>
      </div>
    {/if}
  </dl>
</div>

<style>
  .card {
    container-type: inline-size;
  }
  /* A long number shrinks to fit its card, since one that is broken across lines reads as two. */
  strong {
    font-size: min(var(--figure), 150cqi / var(--characters));
    font-weight: 600;
    line-height: 1.25;
  }
  span {
    white-space: nowrap;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s3);
    margin-top: var(--s2);
    padding-top: var(--s2);
    border-top: 1px solid var(--line);
  }
  dl:not(:has(div)) {
    display: none;
  }
  dl div {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s1);
  }
  dt {
    color: var(--muted);
  }
  dd {
    font-weight: 600;
  }
</style>
