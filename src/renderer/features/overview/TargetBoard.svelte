<!-- Every target, judged again whenever the project changes. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import type { CheckResult } from '../../../main/studies/check';
  import { api } from '../../backend/api';
  import type { Band } from '../../charts/band-drag';
  import Button from '../../kit/Button.svelte';
  import Illustrative from '../../kit/Illustrative.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Running from '../../kit/Running.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { ask } from '../../state/dialogs.svelte';
  import { latest, streamed } from '../../state/job.svelte';
  import { attempt } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';
  import { newStudy } from '../studies/actions';
  import TargetForm from '../targets/TargetForm.svelte';
  import TargetRow from '../targets/TargetRow.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const simulated = $derived(project.simulated);
  const job = streamed<CheckResult>(
    () => (void simulated, (options) => api.checkTargets({ isBackground: true }, options)),
  );
  const { shown, isOutdated } = $derived(latest(job));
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
    void attempt(() => api.saveTarget({ id, target: { ...target, ...band } }));
  }
</script>

<section class="card" aria-label={t('target.list')} aria-busy={job.status === 'running'}>
  <header class="row">
    <h2>{t('target.list')}</h2>
    <span class={['grow muted', { outdated: isOutdated }]}>{tally}</span>
    <Running {job} />
    <Button look="quiet" icon={Plus} label={t('target.add')} onclick={() => ask(TargetForm, {})} />
    {#if project.targets.length > 0}<Button
        icon={Sliders}
        label={t('command.newTune')}
        onclick={() => newStudy({ kind: 'tune' })}
      />{/if}
  </header>
  <ProblemList problems={job.problems} />
  <Illustrative />
  {#if project.targets.length === 0}<p class="muted">{t('target.about')}</p>{/if}
  <ul class={{ outdated: isOutdated }}>
    {#each targets as judged (judged.name)}
      {const { name, target } = $derived(judged)}
      <TargetRow
        after={judged}
        isPending={!judged.isSettled}
        onedit={() => ask(TargetForm, { name })}
        onband={[target.min, target.max].some((bound) => typeof bound === 'string')
          ? undefined
          : (band) => setBand(name, band)}
      >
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
