<script lang="ts">
  import { onDestroy } from 'svelte';
  import { problemsOf, refuse, type Problem } from '../../../core/base/problems';
  import type { Answer } from '../../../core/merge/conflicts';
  import type { Choices } from '../../../core/sources/choices';
  import type { ImportedFile, ImportProgress } from '../../../main/sources/import';
  import { api, wasCancelled } from '../../backend/api';
  import Checkbox from '../../kit/Checkbox.svelte';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Progress from '../../kit/Progress.svelte';
  import { app, refreshProject } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { notify } from '../../state/notices.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';
  import Conflicts from '../conflicts/Conflicts.svelte';
  import FileList from './FileList.svelte';
  import FilePreview from './FilePreview.svelte';

  const { paths, close }: Closable<void> & { paths: string[] } = $props();
  let perFile = $state.raw<{ file: string; choices: Choices }[]>([]);
  let files = $state.raw<ImportedFile[]>([]);
  let problems = $state.raw<Problem[]>([]);
  let progress = $state<number | null>(0);
  let selected = $state({ file: 0, table: 0 });
  let answers = $state.raw<Record<string, Answer>>({});
  let overwrite = $state(false);
  let controller = new AbortController();

  const file = $derived(files[selected.file]);
  // The user's own choices come first, because the preview lags and a second change must build on the first.
  const choices = $derived(
    perFile.find((entry) => entry.file === file?.file)?.choices ?? file?.choices ?? {},
  );
  const tables = $derived(
    files.flatMap((read) => (read.problems.length > 0 ? [] : read.tables)).filter(({ skipped }) => !skipped),
  );
  const conflicts = $derived(files.flatMap((read) => read.conflicts));
  const unreadable = $derived(files.filter((read) => read.problems.length > 0).length);

  /**
   * Keeps the last reading of a file that a choice has made unreadable, so that the choice can still be changed
   * back.
   */
  function keepControls(read: ImportedFile): ImportedFile {
    const before = files.find((other) => other.file === read.file);
    return before && read.problems.length > 0
      ? { ...read, tables: before.tables, reading: before.reading }
      : read;
  }

  function restart() {
    controller.abort();
    controller = new AbortController();
    progress = 0;
    return {
      signal: controller.signal,
      onProgress: ({ done, total }: ImportProgress) => (progress = done / total),
    };
  }

  $effect(() => {
    api.previewImport({ paths, perFile, answers, overwrite }, restart()).then(
      (read) => ([files, problems, progress] = [read.map(keepControls), [], null]),
      (error) => wasCancelled(error) || ([problems, progress] = [problemsOf(error), null]),
    );
  });

  onDestroy(() => controller.abort());

  function choose(choices: Choices) {
    answers = {};
    perFile = [...perFile.filter((entry) => entry.file !== file!.file), { file: file!.file, choices }];
  }

  async function run() {
    const imported = await api
      .importFiles({ paths, perFile, answers, overwrite }, restart())
      .finally(() => (progress = null));
    if (imported.some((read) => read.conflicts.some(({ answer }) => !answer))) {
      answers = {};
      refuse('changedSince');
    }
    const names = imported.flatMap((read) =>
      read.tables.filter(({ skipped }) => !skipped).map(({ name }) => name),
    );
    await refreshProject();
    const first = app.project?.tables.find(({ name }) => name === names[0]);
    if (first) openTab({ kind: 'tables', id: first.id });
    notify({
      level: 'done',
      message: t('import.done', { count: names.length }),
      problems: imported.flatMap((read) => read.problems),
    });
    close();
  }
</script>

<Modal
  title={t('import.title')}
  width={1120}
  {close}
  action={{
    label: t('import.action', { count: tables.length }),
    run,
    disabled:
      progress !== null ||
      (tables.length === 0 && conflicts.length === 0) ||
      conflicts.some(({ answer }) => !answer),
  }}
>
  <ProblemList {problems} />
  <Conflicts {conflicts} theirs={t('sync.theFile')} bind:answers />
  <div class="panes">
    {#if files.length > 1 || (file?.tables.length ?? 0) > 1}<FileList {files} bind:selected />{/if}
    {#if file}<FilePreview
        {file}
        {choices}
        table={file.tables[selected.table] ?? file.tables[0]}
        {choose}
      />{/if}
  </div>
  {#snippet footer()}
    {#if overwrite || conflicts.length > 0 || tables.some(({ updates }) => updates)}
      <Checkbox label={t('import.overwrite')} bind:checked={overwrite} />
    {/if}
    {#if progress !== null}
      <Progress share={progress} label={t('import.reading')} />
    {:else if unreadable > 0}
      <span class="muted">{t('import.unreadable', { count: unreadable })}</span>
    {/if}
  {/snippet}
</Modal>

<style>
  .panes {
    display: flex;
    flex: none;
    gap: var(--s4);
    height: min(66vh, 760px);
    min-height: 0;
  }
</style>
