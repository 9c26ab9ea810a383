<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { untrack } from 'svelte';
  import type { Study } from '../../../core/project/study';
  import { nameProblem } from '../../../core/project/field-problems';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import FieldProblem from '../../kit/FieldProblem.svelte';
  import IllustrativeWarning from '../../kit/IllustrativeWarning.svelte';
  import MoreMenu from '../../kit/MoreMenu.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Progress from '../../kit/Progress.svelte';
  import Split from '../../kit/Split.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { closeTab, replaceTab } from '../../state/tabs.svelte';
  import { t, text } from '../../state/words.svelte';
  import CompareResult from './CompareResult.svelte';
  import { StudyEditor } from './editor.svelte';
  import { openStudies } from './open-studies.svelte';
  import SensitivityResult from './SensitivityResult.svelte';
  import StudySettings from './StudySettings.svelte';
  import SweepResult from './SweepResult.svelte';
  import TuneResult from './TuneResult.svelte';

  /** A study waits this long after its settings change, so that typing a number starts one run. */
  const SETTLE_MILLISECONDS = 250;

  const { project, id }: { project: ProjectInfo; id: number } = $props();
  const stored = $derived.by(() => {
    const { id: own, ...study } = project.studies.find((other) => other.id === id) ?? { id: 0 };
    return own ? JSON.stringify(study) : '';
  });
  const editor = untrack(() => openStudies.get(id) ?? new StudyEditor(JSON.parse(stored)));
  const { study, job } = $derived(editor);
  const isRunning = $derived(job.status === 'running');

  // Reloads the settings when the saved study changes, as it can through a rename or an undo.
  $effect.pre(() => {
    const current = stored;
    untrack(() => {
      openStudies.set(id, editor);
      if (current === '' || current === editor.saved) return;
      const saved: Study = JSON.parse(current);
      editor.saved = current;
      editor.study = saved;
      if (saved.kind === 'tune' && saved.targets.length === 0)
        editor.study.targets = project.targets.map(({ name }) => name);
      editor.lastSavedJson = JSON.stringify(editor.study);
    });
  });

  // Studies rerun by themselves when the project changes, except for a tuning, which is too slow for that.
  $effect(() => {
    void [project.simulated, editor.settingsJson];
    if (study.kind === 'tune' || !editor.isComplete || !editor.isValid || !editor.isOutdated) return;
    const timer = setTimeout(
      () => editor.run(),
      untrack(() => job.status) === 'idle' ? 0 : SETTLE_MILLISECONDS,
    );
    return () => clearTimeout(timer);
  });

  async function save() {
    const saved = await editor.save(id);
    if (saved === id) return;
    openStudies.set(saved, editor).delete(id);
    replaceTab({ kind: 'studies', id }, { kind: 'studies', id: saved });
  }

  async function remove() {
    const own = id;
    job.stop();
    closeTab({ kind: 'studies', id: own });
    openStudies.delete(own);
    if (own > 0) await api.deleteSetting({ kind: 'studies', id: own });
  }
</script>

<Split name="study" size={Math.min(30, 38_000 / window.innerWidth)}>
  {#snippet first()}<StudySettings {editor} {project} />{/snippet}
  {#snippet second()}
    <section class="pane stack padded" aria-label={study.name}>
      <h1 class="sr-only">{study.name}</h1>
      <header class="row">
        <input
          class="title grow"
          aria-label={t('common.name')}
          aria-invalid={nameProblem(study.name) !== undefined}
          bind:value={study.name}
        />
        {#if isRunning}
          <Progress
            share={job.partial && 'share' in job.partial
              ? job.partial.share
              : (job.partial?.trials ?? 0) / (job.partial?.plannedTrials ?? 1)}
            label={t('result.running')}
          />
        {:else if job.status === 'stopped'}
          <Badge tone="warn" label={t(job.partial ? 'result.stopped' : 'result.outOfDate')} />
        {/if}
        <Button
          label={t(editor.isUnsaved ? 'study.save' : 'study.saved')}
          disabled={!editor.isUnsaved || !editor.canBeSaved}
          onclick={() => tryOrNotify(save)}
        />
        <Button
          look={isRunning ? 'plain' : 'primary'}
          icon={isRunning ? Square : Play}
          label={t(
            isRunning
              ? study.kind === 'tune' && !editor.isStopping
                ? 'study.stopWithBest'
                : 'result.stop'
              : study.kind === 'tune'
                ? 'study.startTuning'
                : 'result.run',
          )}
          disabled={!isRunning && !(editor.isComplete && editor.isValid)}
          onclick={() => (isRunning ? editor.stop() : editor.run())}
        />
        <MoreMenu groups={[[{ label: t('common.delete'), run: remove }]]} />
      </header>
      <FieldProblem problem={nameProblem(study.name)} />
      {#if study.description}<p class="muted">{text(study.description)}</p>{/if}
      <ProblemList problems={job.problems} />
      <IllustrativeWarning
        scenarios={study.kind === 'tune' || !study.scenario ? undefined : [study.scenario]}
        targets={study.targets.length > 0 ? study.targets : undefined}
      />
      {#if job.status === 'idle' || !editor.isComplete}
        <p class="muted">{t(`study.${study.kind}About`)}</p>
      {:else if study.kind === 'tune'}
        <TuneResult {editor} />
      {:else}
        <div
          class={['stack', { outdated: editor.isOutdated || (job.status !== 'done' && !job.partial) }]}
          aria-busy={isRunning || editor.isOutdated}
        >
          {#if study.kind === 'sweep'}
            <SweepResult {editor} />
          {:else if study.kind === 'sensitivity'}
            <SensitivityResult {editor} />
          {:else}
            <CompareResult job={editor.jobs.compare} />
          {/if}
        </div>
      {/if}
    </section>
  {/snippet}
</Split>
