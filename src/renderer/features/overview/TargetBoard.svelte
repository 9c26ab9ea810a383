<!-- Lists every target with its verdict, and checks them again whenever the project changes. -->
<script lang="ts">
  import Crosshair from '@lucide/svelte/icons/crosshair';
  import Plus from '@lucide/svelte/icons/plus';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import type { CheckResult } from '../../../main/studies/check';
  import { api } from '../../backend/api';
  import type { Band } from '../../charts/band-drag';
  import Button from '../../kit/Button.svelte';
  import IllustrativeWarning from '../../kit/IllustrativeWarning.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import JobProgress from '../../kit/JobProgress.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { latestResult, liveJob } from '../../state/job.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';
  import { newStudy } from '../studies/actions';
  import SeekForm from '../targets/SeekForm.svelte';
  import TargetForm from '../targets/TargetForm.svelte';
  import TargetRow from '../targets/TargetRow.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const simulated = $derived(project.simulated);
  const job = liveJob<CheckResult>(
    () => (void simulated, (options) => api.checkTargets({ isBackground: true }, options)),
  );
  const { shown, isOutdated } = $derived(latestResult(job));
  const targets = $derived(shown?.targets ?? []);
  const tally = $derived(
    (['missed', 'unsure', 'met'] as const)
      .map((verdict) => ({
        verdict,
        count: targets.filter((target) => target.isSettled && target.verdict === verdict).length,
      }))
      .flatMap(({ verdict, count }) => (count > 0 ? t(`target.${verdict}`, { count }) : []))
      .join(', '),
  );

  function setBand(name: string, band: Band) {
    const { id, ...target } = project.targets.find((other) => other.name === name)!;
    void tryOrNotify(() => api.saveTarget({ id, target: { ...target, ...band } }));
  }
</script>

<section class="card" aria-label={t('target.list')} aria-busy={job.status === 'running'}>
  <header class="row">
    <h2>{t('target.list')}</h2>
    <span class={['grow muted', { outdated: isOutdated }]}>{tally}</span>
    <JobProgress {job} />
    <Button look="quiet" icon={Plus} label={t('target.add')} onclick={() => showDialog(TargetForm, {})} />
    {#if project.targets.length > 0}<Button
        icon={Sliders}
        label={t('command.newTune')}
        onclick={() => newStudy({ kind: 'tune' })}
      />{/if}
  </header>
  <ProblemList problems={job.problems} />
  <IllustrativeWarning />
  {#if project.targets.length === 0}<p class="muted">{t('target.about')}</p>{/if}
  <ul class={{ outdated: isOutdated }}>
    {#each targets as targetResult (targetResult.name)}
      {const { name, target } = $derived(targetResult)}
      <TargetRow
        after={targetResult}
        isPending={!targetResult.isSettled}
        onedit={() => showDialog(TargetForm, { name })}
        onband={[target.min, target.max].some((bound) => typeof bound === 'string') ||
        (target.goal ?? target.tolerance) !== undefined
          ? undefined
          : (band) => setBand(name, band)}
      >
        {#if target.cells !== undefined}
          <Button
            look="icon"
            icon={Crosshair}
            label={t('seek.forTarget', { name })}
            onclick={() => showDialog(SeekForm, { cells: target.cells!, target })}
          />
        {/if}
        <Button
          look="icon"
          icon={Sliders}
          label={t('target.tuneFor', { name })}
          onclick={() => newStudy({ kind: 'tune', targets: [name] })}
        />
      </TargetRow>
    {/each}
  </ul>
</section>
