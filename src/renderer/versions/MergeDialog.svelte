<script lang="ts">
  import type { Answer } from '../../core/merge/conflicts';
  import { refuse } from '../../core/problems';
  import type { Theirs } from '../../main/api/merge';
  import { api } from '../backend/api';
  import ChangeList from '../diff/ChangeList.svelte';
  import { FIRST_ROWS } from '../diff/TableDiff.svelte';
  import Modal from '../kit/Modal.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { app } from '../state/app.svelte';
  import { asked } from '../state/asked.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { notifyUndoable } from '../state/send';
  import { t } from '../state/words.svelte';
  import Conflicts from './Conflicts.svelte';

  const { theirs, name, close }: Closable<void> & { theirs: Theirs; name: string } = $props();
  let answers = $state.raw<Record<string, Answer>>({});

  const preview = asked(() => {
    const request = { theirs, answers, preview: true, limit: FIRST_ROWS };
    return () => api.merge(request);
  });
  const isReady = $derived(
    preview.isCurrent &&
      !preview.answer?.isUpToDate &&
      preview.answer?.conflicts.every(({ answer }) => answer),
  );

  async function run() {
    const { isDone, warnings } = await api.merge({ theirs, answers, limit: 0 });
    if (!isDone) {
      answers = { ...answers };
      refuse('changedSince');
    }
    await notifyUndoable(t('merge.done', { name }), warnings);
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
  {#if preview.answer?.isUpToDate}
    <p>{t('merge.upToDate', { name })}</p>
  {:else if preview.answer}
    {const { conflicts, changes, warnings } = $derived(preview.answer)}
    <ProblemList level="warning" problems={warnings} />
    <Conflicts {conflicts} theirs={t('merge.theirs', { name })} bind:answers />
    <h2>{t('merge.result')}</h2>
    <ChangeList {...changes} />
  {:else if !preview.isCurrent}
    <p class="muted">{t('versions.comparing')}</p>
  {/if}
  {#snippet footer()}<span class="small muted">{t('merge.safe')}</span>{/snippet}
</Modal>
