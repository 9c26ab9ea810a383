<script lang="ts">
  import { describeTimeLeft, timeLeftEstimator } from '../../core/i18n/time-left';
  import { t, words } from '../state/words.svelte';

  const { share, label }: { share: number; label: string } = $props();
  const estimate = timeLeftEstimator();
  const secondsLeft = $derived(estimate(share, performance.now()));
</script>

<span class="row small muted">
  <progress value={share} aria-label={label}></progress>
  {t('common.progress', { label, percent: Math.floor(share * 100) })}
  {#if secondsLeft !== undefined}· {describeTimeLeft(secondsLeft, words)}{/if}
</span>

<style>
  progress {
    width: 90px;
    accent-color: var(--accent);
  }
  span {
    white-space: nowrap;
  }
</style>
