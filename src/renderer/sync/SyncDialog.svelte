<!-- First what the files bring in, and then what goes back into them. Each is seen before it is done. -->
<script lang="ts">
  import type { Answer } from '../../core/merge/conflicts';
  import { api } from '../backend/api';
  import ChangeList from '../diff/ChangeList.svelte';
  import { FIRST_ROWS } from '../diff/TableDiff.svelte';
  import Check from '../kit/Check.svelte';
  import Modal from '../kit/Modal.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { app } from '../state/app.svelte';
  import { asked } from '../state/asked.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { notify } from '../state/notices.svelte';
  import { notifyUndoable } from '../state/send';
  import { t } from '../state/words.svelte';
  import Conflicts from '../versions/Conflicts.svelte';

  const { close }: Closable<void> = $props();
  let answers = $state.raw<Record<string, Answer>>({});
  let skipped = $state.raw<number[]>([]);

  const situation = $derived(JSON.stringify([app.project?.snapshot, app.project?.changedFiles]));
  // An answer is about the values that were on the screen.
  $effect.pre(() => void (situation && (answers = {})));
  const preview = asked(() => {
    const request = { answers, limit: FIRST_ROWS };
    return () => api.previewSync(request);
  });
  const { files = [], conflicts = [], warnings = [] } = $derived({ ...preview.answer });
  const direction = $derived(files.some(({ incoming }) => incoming) ? 'incoming' : 'outgoing');
  const listed = $derived(files.filter((file) => file[direction]));
  const chosen = $derived(
    listed.filter(({ source }) => direction === 'incoming' || !skipped.includes(source)),
  );
  const isReady = $derived(preview.isCurrent && chosen.length > 0 && conflicts.every(({ answer }) => answer));

  async function pull() {
    const seen = Object.fromEntries(chosen.map(({ path, hash }) => [path, hash!]));
    const pulled = await api.pullFiles({
      sources: chosen.map(({ source }) => source),
      seen,
      answers,
      limit: 0,
    });
    const problems = pulled.files.flatMap((file) => file.problems);
    if (!pulled.isDone || problems.length > 0)
      return void (notify({ level: 'warning', problems }), (answers = {}));
    await notifyUndoable(t('sync.pulled', { count: chosen.length }), pulled.warnings);
    if (!files.some(({ outgoing }) => outgoing)) close();
  }

  async function write() {
    const written = await api.writeFiles({ sources: chosen.map(({ source }) => source) });
    notify({
      level: 'done',
      message: t('sync.written', { count: written.paths.length }),
      problems: written.warnings,
    });
    close();
  }

  const action = $derived(
    direction === 'incoming' ? { label: t('sync.pull'), run: pull } : { label: t('sync.write'), run: write },
  );
</script>

<Modal
  title={t('sync.title')}
  width={listed.length > 0 ? 1000 : 560}
  {close}
  action={listed.length > 0 ? { ...action, disabled: !isReady } : undefined}
>
  <ProblemList problems={preview.problems} />
  <ProblemList level="warning" problems={[...files.flatMap(({ problems }) => problems), ...warnings]} />
  {#if !preview.answer}
    {#if !preview.isCurrent}<p class="muted">{t('versions.comparing')}</p>{/if}
  {:else if listed.length === 0}
    <p>
      {t(files.length > 0 ? 'sync.inStep' : 'sync.noFiles', {
        count: files.filter(({ problems }) => problems.length === 0).length,
      })}
    </p>
  {:else}
    <p>{t(`sync.${direction}`, { count: listed.length })}</p>
    <Conflicts {conflicts} theirs={t('sync.theFile')} bind:answers />
    {#each listed as file (file.source)}
      {#if direction === 'incoming'}
        <h2>{file.path}</h2>
      {:else}
        <Check
          label={file.path}
          checked={!skipped.includes(file.source)}
          onchange={(isOn) =>
            (skipped = isOn ? skipped.filter((id) => id !== file.source) : [...skipped, file.source])}
        />
      {/if}
      {#if file[direction]!.length > 0}<ChangeList tables={file[direction]!} />{:else}<p class="muted">
          {t('sync.onlyForm')}
        </p>{/if}
    {/each}
  {/if}
  {#snippet footer()}<span class="small muted">
      {t(direction === 'incoming' ? 'merge.safe' : 'sync.faithful')}
    </span>{/snippet}
</Modal>
