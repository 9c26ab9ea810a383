<!-- Syncs with the source files in two steps, each with a preview: pull their changes in, then write edits back. -->
<script lang="ts">
  import { problem } from '../../../core/base/problems';
  import type { Answer } from '../../../core/merge/conflicts';
  import { shownPath } from '../../../core/sources/shown-path';
  import type { SyncedFile } from '../../../main/sources/sync';
  import { api } from '../../backend/api';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { toggled } from '../../kit/lists';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { notifyUndoable } from '../../kit/edits';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { notify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';
  import Conflicts from '../conflicts/Conflicts.svelte';
  import ChangeList from '../diff/ChangeList.svelte';
  import { FIRST_ROWS } from '../diff/TableDiff.svelte';
  import DeletedFiles from './DeletedFiles.svelte';
  import MemberChanges from './MemberChanges.svelte';
  import MissingFiles from './MissingFiles.svelte';
  import ReadOnlyFiles from './ReadOnlyFiles.svelte';
  import UnreadableCells from './UnreadableCells.svelte';

  const { close }: Closable<void> = $props();
  let answers = $state.raw<Record<string, Answer>>({});
  let skipped = $state.raw<number[]>([]);
  let force = $state(false);
  let agreed = $state.raw<string[]>([]);
  /** Increasing this counter refreshes the preview after the dialog has done something. */
  let attempts = $state(0);

  const situation = $derived(
    JSON.stringify([app.project?.snapshot, app.project?.changedFiles, app.project?.missingFiles, attempts]),
  );
  // Answers apply only to the values that were shown, so they are cleared when the project or a file changes.
  $effect.pre(() => void (situation && (answers = {})));
  const preview = liveQuery(() => {
    const request = { answers, limit: FIRST_ROWS };
    return () => api.previewSync(request);
  });
  const { files = [], conflicts = [], warnings = [] } = $derived({ ...preview.answer });
  const changed = $derived(files.filter(({ incoming }) => incoming));
  /** Files that were only saved again leave nothing to review, so they are pulled along with the write. */
  const goesStraightToWrite = $derived(
    conflicts.length === 0 &&
      files.some(({ outgoing }) => outgoing) &&
      changed.every(({ incoming, memberChanges }) => !incoming!.length && !memberChanges?.incoming?.length),
  );
  const direction = $derived(changed.length > 0 && !goesStraightToWrite ? 'incoming' : 'outgoing');
  const listed = $derived(files.filter((file) => file[direction]));
  const chosen = $derived(
    listed.filter(({ source }) => direction === 'incoming' || !skipped.includes(source)),
  );
  const written = $derived(direction === 'outgoing' ? chosen : []);
  const unreadable = $derived(written.flatMap((file) => file.unreadable ?? []));
  const missing = $derived(files.filter((file) => file.missing));
  const deletes = $derived(written.flatMap((file) => file.deletes ?? []));
  const upToDateCount = $derived(
    files.reduce((sum, { problems, members = 1 }) => sum + (problems.length === 0 ? members : 0), 0),
  );
  /** How many files on disk change, of which a set has several. */
  const countOf = (sources: SyncedFile[]) =>
    sources.reduce((sum, file) => sum + (file.memberChanges?.[direction]?.length || 1), 0);
  /** The way up from the project's folder says nothing about a file. */
  const nameOf = ({ path }: SyncedFile) => shownPath(path).replace(/^(?:\.\.\/)+/, '');
  const remarks = $derived([
    ...files.flatMap((file) => (file.missing ? [] : file.problems)),
    ...warnings,
    ...written.flatMap((file) => file.foreseen ?? []),
  ]);
  const isReady = $derived(
    preview.isCurrent &&
      chosen.length > 0 &&
      conflicts.every(({ answer }) => answer) &&
      deletes.every((name) => agreed.includes(name)) &&
      (force || unreadable.length === 0),
  );

  /** Returns nothing if the pull has failed, which the user is told. */
  async function pullChanged() {
    const seen = Object.fromEntries(changed.map(({ path, hash }) => [path, hash!]));
    const sources = changed.map(({ source }) => source);
    const pulled = await api.pullFiles({ sources, seen, answers, limit: 0 });
    const problems = pulled.files.flatMap((file) => file.problems);
    if (pulled.isDone && problems.length === 0) return pulled;
    notify({ level: 'warning', problems });
    answers = {};
    return undefined;
  }

  async function pull() {
    const count = countOf(chosen);
    const pulled = await pullChanged();
    if (!pulled) return;
    await notifyUndoable(t('sync.pulled', { count }), pulled.warnings);
    if (!files.some((file) => file.outgoing || file.missing)) close();
    attempts++;
  }

  async function write() {
    const count = countOf(chosen);
    const request = { sources: chosen.map(({ source }) => source), force, deletes };
    if (changed.length > 0 && !(await pullChanged())) return void attempts++;
    const { warnings: problems } = await api.writeFiles(request).catch((error) => {
      attempts++;
      throw error;
    });
    const skips = files.flatMap((file) =>
      file.problems.length > 0 && !file.missing
        ? problem('editsNotWritten', {}, { place: nameOf(file) })
        : [],
    );
    notify({ level: 'done', message: t('sync.written', { count }), problems: [...skips, ...problems] });
    close();
  }

  const action = $derived(
    direction === 'incoming' ? { label: t('sync.pull'), run: pull } : { label: t('sync.write'), run: write },
  );
</script>

<Modal
  title={t('sync.title')}
  width={listed.length > 0 ? 1000 : missing.length > 0 ? 720 : 560}
  {close}
  action={listed.length > 0 ? { ...action, disabled: !isReady } : undefined}
>
  <ProblemList problems={preview.problems} />
  <ProblemList level="warning" problems={remarks} />
  <ReadOnlyFiles
    files={files.filter((file) => file.isReadOnly && file.problems.length > 0)}
    onchange={() => attempts++}
  />
  <MissingFiles files={missing} onchange={() => attempts++} />
  <UnreadableCells cells={unreadable} bind:force />
  <DeletedFiles names={deletes} bind:agreed />
  {#if !preview.answer}
    {#if !preview.isCurrent}<p class="muted">{t('versions.comparing')}</p>{/if}
  {:else if listed.length === 0}
    {#if files.length === 0}<p>{t('sync.noFiles')}</p>{:else if upToDateCount > 0}<p>
        {t('sync.inStep', { count: upToDateCount })}
      </p>{/if}
  {:else}
    <p>{t(`sync.${direction}`, { count: countOf(listed) })}</p>
    <Conflicts {conflicts} theirs={t('sync.theFile')} bind:answers />
    {#each listed as file (file.source)}
      {#if direction === 'incoming'}
        <h2>{nameOf(file)}</h2>
      {:else}
        <Checkbox
          label={nameOf(file)}
          checked={!skipped.includes(file.source)}
          onchange={(isOn) => (skipped = toggled(skipped, file.source, !isOn))}
        />
      {/if}
      {#if file.memberChanges?.[direction]}<MemberChanges changes={file.memberChanges[direction]} />{/if}
      {#if file[direction]!.length > 0}<ChangeList tables={file[direction]!} />{:else}<p class="muted">
          {t('sync.onlyForm')}
        </p>{/if}
    {/each}
  {/if}
  {#snippet footer()}<span class="small muted">
      {t(direction === 'incoming' ? 'merge.safe' : 'sync.faithful')}
    </span>{/snippet}
</Modal>
