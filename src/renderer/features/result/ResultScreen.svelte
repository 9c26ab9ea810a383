<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { untrack } from 'svelte';
  import { pickEntries } from '../../../core/base/records';
  import { choiceQuestions, isQuestion, type Answer } from '../../../core/binding/questions';
  import { isTimeline } from '../../../core/timelines/view/timeline';
  import type { RunResult } from '../../../main/runs/run';
  import type { ModelInfo } from '../../../sdk';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import MoreMenu from '../../kit/MoreMenu.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Progress from '../../kit/Progress.svelte';
  import Split from '../../kit/Split.svelte';
  import { app, refreshProject, type ProjectInfo, type ScenarioInfo } from '../../state/app.svelte';
  import { commandItem } from '../../state/commands';
  import { showDialog } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { runOf } from '../../state/runs.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t, text } from '../../state/words.svelte';
  import Questions from '../scenario/Questions.svelte';
  import ScenarioForm from '../scenario/ScenarioForm.svelte';
  import Assumptions from './Assumptions.svelte';
  import ObservedForm from './ObservedForm.svelte';
  import Result from './Result.svelte';
  import SettingsPane from './SettingsPane.svelte';

  const { project, scenario }: { project: ProjectInfo; scenario: ScenarioInfo } = $props();
  const run = untrack(() => runOf(scenario));
  const model = $derived(app.model(scenario.model));
  const [snapshot, simulated] = $derived([project.snapshot, project.simulated]);
  const isRunning = $derived(run.status === 'waiting' || run.status === 'streaming');
  // A model that cannot be loaded has no labels to show its last result with, so its problems are shown instead.
  const problems = $derived(model?.withheld ?? run.problems);
  const choices = $derived(model ? choiceQuestions(model, problems) : []);
  const edit = () => showDialog(ScenarioForm, { scenario });
  const studies = $derived(
    (['newCompare', 'newSweep', 'newSensitivity', 'newTune'] as const).map(commandItem),
  );
  const actions = $derived([
    { label: t('observed.check'), run: () => showDialog(ObservedForm, { scenario }) },
    {
      label: t('scenario.duplicate'),
      run: () => showDialog(ScenarioForm, { scenario: { ...scenario, id: undefined } }),
    },
    { label: t('common.delete'), run: () => api.deleteSetting({ kind: 'scenarios', id: scenario.id }) },
  ]);

  async function keepAnswer({ params }: Answer) {
    const { id, ...saved } = scenario;
    await api.saveScenario({ id, scenario: { ...saved, params: { ...saved.params, ...params } } });
    await refreshProject();
    // A value that is being tried out would hide the answer.
    run.whatIf = {
      ...run.whatIf,
      params: pickEntries(run.whatIf.params ?? {}, (name) => !(name in params!)),
    };
  }

  /** Whether the model still has every field that the result read. It may not, if its code has changed since. */
  const declaresCellsOf = ({ inputs }: ModelInfo, { cells }: RunResult) =>
    cells.every(({ input, field }) => inputs[input]?.fields[field]);

  $effect(() => {
    void [snapshot, simulated, run.whatIf];
    untrack(() => void run.start(scenario.name));
    return run.stop;
  });
</script>

<Split name="result" size={Math.max(72, 100 - 36_000 / window.innerWidth)}>
  {#snippet first()}
    <section class="pane stack padded" aria-label={scenario.name}>
      <header class="row">
        <div class="grow">
          <h1 class="clip">{scenario.name}</h1>
          {#if scenario.description}<p class="muted">{text(scenario.description)}</p>{/if}
        </div>
        {#if run.status === 'streaming' && run.result}
          <Progress share={run.result.trials / run.result.plannedTrials} label={t('result.running')} />
        {:else if run.status === 'stopped'}
          <Badge tone="warn" label={t(run.isStale ? 'result.outOfDate' : 'result.stopped')} />
        {/if}
        {#if isTimeline(app.models, scenario)}<Button
            label={t('scenario.openTimeline')}
            onclick={() => openTab({ kind: 'timelines', id: scenario.id })}
          />{/if}
        <Button label={t('scenario.edit')} onclick={edit} />
        <Button
          look={isRunning ? 'plain' : 'primary'}
          style="min-width: 76px"
          icon={isRunning ? Square : Play}
          label={t(isRunning ? 'result.stop' : 'result.run')}
          onclick={() => (isRunning ? run.stop() : run.start(scenario.name))}
        />
        <MoreMenu groups={[studies, actions]} />
      </header>
      {#if choices.length > 0}
        <Questions questions={choices} onanswer={(_, answer) => tryOrNotify(() => keepAnswer(answer))} />
      {:else if problems.length > 0}
        <div class={['stack', { outdated: run.isStale && !model?.withheld }]}>
          <p>{t('result.cannotRun')}</p>
          <ProblemList {problems} />
          {#if problems.some(isQuestion)}
            <div class="row"><Button look="primary" label={t('reading.answer')} onclick={edit} /></div>
          {/if}
        </div>
      {:else if run.result}
        <div class={['stack', { outdated: run.isStale }]} aria-busy={isRunning}>
          <Result {scenario} result={run.result} previous={run.previous} whatIf={run.whatIf} />
          {#if model && declaresCellsOf(model, run.result)}<Assumptions result={run.result} {model} />{/if}
        </div>
      {:else if isRunning}
        <p class="muted">{t('result.starting')}</p>
      {/if}
    </section>
  {/snippet}
  {#snippet second()}
    <aside class="pane stack tight padded" aria-label={t('result.settings')}>
      {#if model}<SettingsPane {project} {scenario} {model} {run} />{/if}
    </aside>
  {/snippet}
</Split>

<style>
  aside {
    padding-top: 0;
    background: var(--surface);
  }
</style>
