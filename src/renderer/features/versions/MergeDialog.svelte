<script lang="ts">
  import { untrack } from 'svelte';
  import { refuse } from '../../../core/base/problems';
  import { swapSides, swapAnswer, type Answer } from '../../../core/merge/conflicts';
  import type { Theirs } from '../../../main/api/merge';
  import { api } from '../../backend/api';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { notifyUndoable } from '../../kit/edits';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';
  import Conflicts from '../conflicts/Conflicts.svelte';
  import ChangeList from '../diff/ChangeList.svelte';
  import { FIRST_ROWS } from '../diff/TableDiff.svelte';

  const { theirs, name, close }: Closable<void> & { theirs: Theirs; name: string } = $props();
  let answers = $state.raw<Record<string, Answer>>({});

  // When a rescued copy is merged, the user's own work is the incoming side. The sides are swapped so that it is
  // "mine".
  const isOwn = untrack(() => 'file' in theirs && theirs.file === app.project?.rescue?.copy);
  const given = $derived(
    isOwn
      ? Object.fromEntries(Object.entries(answers).map(([id, answer]) => [id, swapAnswer(answer)]))
      : answers,
  );

  const preview = liveQuery(() => {
    const request = { theirs, answers: given, preview: true, limit: FIRST_ROWS };
    return () => api.merge(request);
  });
  const isReady = $derived(
    preview.isCurrent &&
      (isOwn || !preview.answer?.isUpToDate) &&
      preview.answer?.conflicts.every(({ answer }) => answer),
  );

  async function run() {
    const { isDone, warnings } = await api.merge({ theirs, answers: given, limit: 0 });
    if (!isDone) {
      answers = { ...answers };
      refuse('changedSince');
    }
    await notifyUndoable(
      t('merge.done', { name }),
      warnings.filter(({ code }) => code !== 'unrelatedProject'),
    );
    close();
  }
</script>

<Modal
  title={t('merge.title', { name, into: app.project?.variant })}
  width={1000}
  {close}
  action={{ label: t('merge.run'), disabled: !isReady, run }}
>
  <ProblemList problems={preview.problems} />
  {#if isOwn}<p class="muted">{t('merge.ownVariants')}</p>{/if}
  {#if preview.answer?.isUpToDate && !isOwn}
    <p>{t('merge.upToDate', { name })}</p>
  {:else if preview.answer}
    {const { conflicts, changes, warnings, variant } = $derived(preview.answer)}
    <ProblemList level="warning" problems={warnings} />
    {#if variant !== undefined && variant !== app.project?.variant}<p>
        {t('merge.fromVariant', { name, variant })}
      </p>{/if}
    <Conflicts
      conflicts={isOwn ? conflicts.map(swapSides) : conflicts}
      theirs={t('merge.theirs', { name: isOwn ? app.project?.name : name })}
      bind:answers
    />
    <h2>{t('merge.result')}</h2>
    <ChangeList {...changes} />
  {:else if !preview.isCurrent}
    <p class="muted">{t('versions.comparing')}</p>
  {/if}
  {#snippet footer()}<span class="small muted">{t('merge.safe')}</span>{/snippet}
</Modal>
