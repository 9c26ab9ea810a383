<!-- Shows the impact of a change: first the affected targets, and then the figures of each scenario. -->
<script lang="ts">
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import { formatExact, formatValue } from '../../../core/i18n/figures';
  import { describeChange } from '../../../core/studies/describe';
  import {
    flippedFirst,
    hasFlipped,
    type Difference,
    type TargetChange,
  } from '../../../core/studies/results';
  import { describeCase } from '../../../core/targets/case';
  import type { CaseImpact, Impact } from '../../../main/studies/impact';
  import Button from '../../kit/Button.svelte';
  import IllustrativeWarning from '../../kit/IllustrativeWarning.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { latestResult, type Job } from '../../state/job.svelte';
  import { withLabels } from '../../state/labels';
  import { t, text, words } from '../../state/words.svelte';
  import TargetRow from '../targets/TargetRow.svelte';

  const MAX_METRICS = 5;
  /** How many targets are listed at first. A target whose verdict has changed is always listed. */
  const MAX_TARGETS = 3;

  interface Props {
    job: Job<Impact>;
    /** Offers to tune for a missed target. It is given only when the later side is the working state. */
    ontune?(target: string): void;
    onopen?(which: CaseImpact): void;
  }

  const { job, ontune, onopen }: Props = $props();
  const { shown, isOutdated } = $derived(latestResult(job));
  let showsAllTargets = $state(false);
  const hasMoved = ({ before, after: { value } }: TargetChange) =>
    value !== null && (value < (before.low ?? -Infinity) || value > (before.high ?? Infinity));
  const ranked = $derived(
    flippedFirst((shown?.targets ?? []).toSorted((a, b) => Number(hasMoved(b)) - Number(hasMoved(a)))),
  );
  const targets = $derived(
    ranked.filter((change, at) => showsAllTargets || at < MAX_TARGETS || hasFlipped(change)),
  );

  const formatShort = ({ value, isExact }: Difference['after'], unit: Difference['unit']) =>
    isExact ? formatExact(value!, unit, words) : formatValue(value, unit, words);
  const certainty = ({ delta: { value, low, high, isExact } }: Difference) =>
    // A table of exact figures changes with nearly every edit, and would push out what the trials found.
    isExact ? 0 : Math.abs(value ?? 0) / ((high ?? 0) - (low ?? 0) || 1e-12);
  /**
   * Picks the changed metrics to show: headline metrics in the model's order, then others by how certain the change
   * is.
   */
  const notableChanges = (differences: Difference[]) =>
    differences
      .filter(({ isDetectable }) => isDetectable)
      .toSorted(
        (a, b) =>
          Number(b.isHeadline) - Number(a.isHeadline) || (a.isHeadline ? 0 : certainty(b) - certainty(a)),
      )
      .slice(0, MAX_METRICS);
</script>

<ProblemList problems={job.problems} />
{#if shown}
  <div class={['stack', { outdated: isOutdated }]} aria-busy={job.status === 'running'}>
    <IllustrativeWarning scenarios={shown.cases.map(({ scenario }) => scenario)} />
    {#if targets.length > 0}
      <ul aria-label={t('target.list')}>
        {#each targets as { before, after } (after.name)}
          <TargetRow {before} {after}>
            {#if ontune && after.verdict === 'missed'}
              {const { name } = $derived(after)}
              <Button
                look="icon"
                icon={Sliders}
                label={t('target.tuneFor', { name })}
                onclick={() => ontune(name)}
              />
            {/if}
          </TargetRow>
        {/each}
      </ul>
    {/if}
    {#if targets.length < ranked.length}
      <p>
        <button class="link small" onclick={() => (showsAllTargets = true)}>
          {t('impact.moreTargets', { count: ranked.length - targets.length })}
        </button>
      </p>
    {/if}
    <div class="cases">
      {#each shown.cases as which (describeCase(which))}
        {const [name, moved] = $derived([describeCase(withLabels(which)), notableChanges(which.differences)])}
        <section aria-label={name}>
          <h3>
            {#if onopen}<button class="link" title={t('impact.open')} onclick={() => onopen(which)}>
                {name}
              </button>{:else}{name}{/if}
          </h3>
          {#if which.failure}
            <p class="small muted">{t(`impact.${which.failure.side}Fails`)}</p>
            {#if which.failure.side === 'after'}<ProblemList
                problems={which.failure.problems.slice(0, 2)}
              />{/if}
          {:else if which.trials === 0}
            <p class="small muted">{t('target.pending')}</p>
          {:else}
            {#each moved as difference (difference.name)}
              {const { label, unit, before, after } = $derived(difference)}
              <p class="metric small">
                <span class="clip" title={text(label)}>{text(label)}</span>
                <span>{formatShort(before, unit)} → <b>{formatShort(after, unit)}</b></span>
                <span class="muted delta">{describeChange(difference, words)}</span>
              </p>
            {:else}
              <p class="small muted">
                {which.isExact ? t('impact.sameExactly') : t('impact.noChange', { count: which.trials })}
              </p>
            {/each}
          {/if}
        </section>
      {/each}
    </div>
    {#if shown.cases.length + shown.untouched + ranked.length === 0}
      <p class="small muted">{t('impact.noneMoves')}</p>
    {:else if shown.untouched > 0}
      <p class="small muted">
        {t(shown.cases.length > 0 ? 'impact.untouched' : 'impact.noneReads', { count: shown.untouched })}
      </p>
    {/if}
  </div>
{/if}

<style>
  .cases {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 260px), 1fr));
    gap: var(--s3) var(--s5);
  }
  .metric {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    column-gap: var(--s2);
    margin-top: 2px;
  }
  .delta {
    grid-column: span 2;
    margin-top: -2px;
    font-size: 11px;
    text-align: end;
  }
</style>
