<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { formatBand, describeFigure } from '../../../core/i18n/figures';
  import type { RunTargetResult } from '../../../core/runner/result';
  import type { RunResult } from '../../../main/runs/run';
  import Button from '../../kit/Button.svelte';
  import { app, type ScenarioInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import Verdict from '../targets/Verdict.svelte';

  const { scenario, result }: { scenario: ScenarioInfo; result: RunResult } = $props();
  const hasOthers = $derived(app.project?.targets.some((target) => target.scenario === scenario.name));
  const edit = (name?: string) => showDialog(TargetForm, { name, given: { scenario: scenario.name } });

  function describe(target: RunTargetResult): string {
    const { label, unit, distribution } = result.metrics.find(({ name }) => name === target.metric)!;
    const metric = distribution
      ? t('target.ofMetric', { statistic: t(`statistic.${target.statistic}`), label })
      : text(label);
    const value = describeFigure(target, unit, words);
    return t('target.summary', { metric, value, band: formatBand(target, unit, words) });
  }
</script>

<div class="row targets">
  <ul class="grow" aria-label={t('target.list')}>
    {#each result.targets as target (target.name)}
      <li>
        <button class="item" title={t('target.edit')} onclick={() => edit(target.name)}>
          <Verdict verdict={target.verdict} />
          <span><b>{target.name}</b> <span class="muted">{describe(target)}</span></span>
        </button>
      </li>
    {:else}
      <li class="muted">{t(hasOthers ? 'target.elsewhere' : 'target.none')}</li>
    {/each}
  </ul>
  <Button look="quiet" icon={Plus} label={t('target.add')} onclick={() => edit()} />
</div>

<style>
  .item {
    padding-left: 0;
  }
</style>
