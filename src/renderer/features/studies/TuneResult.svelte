<script lang="ts">
  import { valuesOf } from '../../../core/project/study';
  import { describeLimit, describeTuning, describeVerifying } from '../../../core/studies/describe';
  import { flippedFirst } from '../../../core/studies/results';
  import type { Tuning } from '../../../core/studies/results';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { notifyUndoable, tryEdit } from '../../kit/edits';
  import { app } from '../../state/app.svelte';
  import { knobLabel } from '../../state/labels';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, words } from '../../state/words.svelte';
  import TargetRow from '../targets/TargetRow.svelte';
  import type { StudyEditor } from './editor.svelte';
  import LineTable from '../proposals/LineTable.svelte';
  import { proposeLines } from '../proposals/actions';

  const { editor }: { editor: StudyEditor } = $props();
  const { partial, result, status } = $derived(editor.jobs.tune);
  const isApplied = $derived(editor.appliedAs === app.project?.simulated);

  async function apply({ changes }: Tuning) {
    const done = await tryEdit(undefined, (consent) =>
      api.assign({ values: valuesOf(changes, 'after'), ...consent }),
    );
    if (!done) return;
    Object.assign(editor, { appliedAs: app.project!.simulated });
    await notifyUndoable(t('study.applied', { count: changes.length }));
  }
</script>

{#if status === 'running'}
  <p aria-live="polite">{t(partial?.stage === 'verifying' ? 'study.verifying' : 'study.searching')}</p>
  {#if partial}
    <ul class="card">
      {#each partial.targets as after (after.name)}<TargetRow {after} isPending />{/each}
    </ul>
    {#if partial.changes.length > 0}<div class="card"><LineTable lines={partial.changes} /></div>{/if}
  {/if}
{:else if result}
  {const isOutdated = $derived(status === 'stopped' || (editor.isOutdated && !isApplied))}
  {#if isOutdated}<p><Badge tone="warn" label={t('result.outOfDate')} /> {t('study.outdated')}</p>{/if}
  <div class={['stack', { outdated: isOutdated }]}>
    <section class={['card stack tight verdict', { met: result.met }]} aria-label={t('study.result')}>
      <header class="row">
        <h2 class="grow">{describeTuning(result, words)}</h2>
        {#if result.changes.length > 0}
          <Button
            label={t('study.propose')}
            onclick={() =>
              tryOrNotify(() =>
                proposeLines(
                  result.changes,
                  t('proposal.tunedFor', {
                    targets: result.targets.map(({ after }) => after.name).join(', '),
                  }),
                ),
              )}
          />
          <Button
            look="primary"
            label={t(isApplied ? 'study.isApplied' : 'common.apply')}
            disabled={isApplied || isOutdated}
            onclick={() => apply(result)}
          />
        {/if}
      </header>
      {#each result.limits as limit, at (at)}<p>
          {describeLimit('address' in limit ? { ...limit, address: knobLabel(limit.address) } : limit, words)}
        </p>{/each}
      <ProblemList level="warning" problems={result.warnings} />
      {#if result.changes.length > 0}<LineTable lines={result.changes} />{/if}
    </section>
    <section class="card" aria-label={t('study.tuned')}>
      <h2>{t('study.tuned')}</h2>
      <ul>
        {#each result.targets as { before, after } (after.name)}<TargetRow {before} {after} />{/each}
      </ul>
      <p class="small muted">
        {describeVerifying(result, words)}
      </p>
    </section>
    {#if result.others.length > 0}
      <section class="card" aria-label={t('study.others')}>
        <h2>{t('study.others')}</h2>
        <ul>
          {#each flippedFirst(result.others) as { before, after } (after.name)}<TargetRow
              {before}
              {after}
            />{/each}
        </ul>
      </section>
    {/if}
  </div>
{/if}

<style>
  .verdict {
    border-left: 3px solid var(--warn);
  }
  .met {
    border-left-color: var(--good);
  }
  .verdict h2 {
    font-size: 15px;
  }
</style>
