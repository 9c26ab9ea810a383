<script lang="ts">
  import { describeFigure } from '../../../core/i18n/figures';
  import { fittingTargets, type PlaysComparison } from '../../../core/scenarios/observed-plays';
  import { describeDelta } from '../../../core/studies/describe';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import { newStudy } from '../studies/actions';
  import KnobPicker from '../studies/KnobPicker.svelte';
  import ObservedForm from './ObservedForm.svelte';

  const { scenario, observed }: { scenario: ScenarioInfo; observed: PlaysComparison } = $props();
  const targets = $derived(fittingTargets(scenario.name, observed));

  /** Saves the observed plays as targets and opens a tuning for them. The targets then keep checking the match. */
  async function fit() {
    const wanted = targets;
    const knobs = await showDialog(KnobPicker, { scenarios: [scenario.name], cells: [], taken: [] });
    if (!knobs) return;
    for (const target of wanted)
      await api.saveTarget({ id: app.project!.targets.find(({ name }) => name === target.name)?.id, target });
    await refreshProject();
    newStudy({ kind: 'tune', aim: 'middle', knobs, targets: wanted.map(({ name }) => name) });
  }
</script>

<section class="card stack" aria-label={t('observed.title')}>
  <header class="row">
    <h2 class="grow clip">{t('observed.against', { table: observed.table })}</h2>
    <Button look="quiet" label={t('observed.edit')} onclick={() => showDialog(ObservedForm, { scenario })} />
    <Button label={t('observed.fit')} disabled={targets.length === 0} onclick={() => tryOrNotify(fit)} />
  </header>
  <table class="plain">
    <thead>
      <tr>
        <th>{t('target.metric')}</th>
        {#each ['simulated', 'observed', 'plays', 'gap'] as const as column (column)}<th class="number">
            {t(`observed.${column}`)}
          </th>{/each}
        <th>{t('report.verdict')}</th>
      </tr>
    </thead>
    <tbody>
      {#each observed.metrics as { name, label, unit, simulated, mean, count, gap, differs } (name)}
        <tr>
          <th scope="row">{text(label)}</th>
          <td class="number">{describeFigure(simulated, unit, words)}</td>
          <td class="number">{describeFigure(mean, unit, words)}</td>
          <td class="number">{count.toLocaleString(words.language)}</td>
          <td class="number">{describeDelta(gap, unit, words)}</td>
          <td>
            {#if gap.low !== null}<Badge
                tone={differs ? 'warn' : 'good'}
                label={t(differs ? 'observed.differs' : 'observed.agrees')}
              />{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>
