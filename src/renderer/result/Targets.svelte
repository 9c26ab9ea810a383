<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { formatBand, formatMargin, formatValue } from '../../core/i18n/figures';
  import type { TargetResult } from '../../core/simulation/result';
  import type { RunResult } from '../../main/jobs/run';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import TargetForm from '../scenario/TargetForm.svelte';
  import type { ScenarioInfo } from '../state/app.svelte';
  import { ask } from '../state/dialogs.svelte';
  import { t, text, words } from '../state/words.svelte';

  const LOOKS = {
    met: { tone: 'good', icon: Check },
    missed: { tone: 'bad', icon: X },
    unsure: { tone: 'warn', icon: CircleHelp },
  } as const;

  const { scenario, result }: { scenario: ScenarioInfo; result: RunResult } = $props();
  const edit = (name?: string) => ask(TargetForm, { scenario, metrics: result.metrics, name });

  function describe(target: TargetResult): string {
    const { label, unit, distribution } = result.metrics.find(({ name }) => name === target.metric)!;
    const metric = distribution
      ? t('target.ofMetric', { statistic: t(`statistic.${target.statistic}`), label })
      : text(label);
    const margin = formatMargin(target, unit, words);
    const value = [formatValue(target.value, unit, words, target), margin.replace(/^[^±].*/, '($&)')]
      .join(' ')
      .trim();
    return t('target.summary', { metric, value, band: formatBand(target, unit, words) });
  }
</script>

<div class="row targets">
  <ul class="grow" aria-label={t('target.list')}>
    {#each result.targets as target (target.name)}
      <li>
        <button class="item" title={t('target.edit')} onclick={() => edit(target.name)}>
          <Badge {...LOOKS[target.verdict]} label={t(`verdict.${target.verdict}`)} />
          <span><b>{target.name}</b> <span class="muted">{describe(target)}</span></span>
        </button>
      </li>
    {:else}
      <li class="muted">{t('target.none')}</li>
    {/each}
  </ul>
  <Button look="quiet" icon={Plus} label={t('target.add')} onclick={() => edit()} />
</div>

<style>
  .item {
    padding-left: 0;
  }
  b {
    font-weight: 600;
  }
</style>
