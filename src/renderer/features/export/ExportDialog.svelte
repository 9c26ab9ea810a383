<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { CONVERTED_EXTENSIONS } from '../../../core/sources/converted-formats';
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { choosePaths } from '../../kit/choose-paths';
  import FormField from '../../kit/FormField.svelte';
  import { toggled } from '../../kit/lists';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import { app, type TableInfo } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { notify } from '../../state/notices.svelte';
  import { t, text } from '../../state/words.svelte';
  import { findings } from '../problems/findings.svelte';
  import DeletedFiles from '../sync/DeletedFiles.svelte';
  import UnreadableCells from '../sync/UnreadableCells.svelte';

  const { tables, close }: Closable<void> & { tables?: string[] } = $props();
  const all = $derived(app.project?.tables ?? []);
  const snapshot = $derived(app.project?.snapshot);
  const place = app.project!.copyOf ?? app.project!.file;
  const controller = new AbortController();
  let ticked = $state.raw(untrack(() => tables ?? all.map(({ name }) => name)));
  let format = $state('source');
  let folder = $state(app.info?.preferences.exportFolders?.[place] ?? '');
  let overwrite = $state(false);
  let force = $state(false);
  let agreed = $state.raw<string[]>([]);
  let describe = $state(false);
  let apostrophes = $state(true);
  let onlyEdited = $state(false);
  let attempts = $state(0);

  const TONES = { new: 'plain', same: 'plain', changed: 'good', unseen: 'warn' } as const;
  const hasDescriptions = $derived(all.some(({ columns }) => columns.some(({ description }) => description)));
  const request = $derived({
    folder: folder.trim(),
    format: format === 'source' ? undefined : format,
    describe,
    apostrophes,
  });
  // Consent to overwrite or delete covers only the files that were shown, so it is withdrawn when the request changes.
  $effect.pre(() => void (request && attempts >= 0 && ([overwrite, agreed] = [false, []])));
  const preview = liveQuery(() => {
    const wanted = request;
    void [attempts, snapshot];
    if (wanted.folder === '') return false;
    return async () => {
      const folder = await api.resolvePath({ typed: wanted.folder });
      return { folder, ...(await api.previewExport({ ...wanted, folder }, { signal: controller.signal })) };
    };
  });
  const files = $derived(preview.answer?.files ?? []);
  const fileOf = (table: string) => files.find(({ tables }) => tables.includes(table));

  /** A table counts as edited if it differs from its file, so an edit that was exported and then undone counts. */
  function isEdited({ name, edited }: TableInfo): boolean {
    const state = fileOf(name)?.state;
    return state === 'changed' || (state !== 'same' && edited);
  }

  const chosen = $derived(onlyEdited ? all.filter(isEdited).map(({ name }) => name) : ticked);
  const hasOtherWorkbooks = $derived(
    all.some(
      ({ name, fileName }) =>
        chosen.includes(name) &&
        CONVERTED_EXTENSIONS.includes(fileName?.split('.').pop()?.toLowerCase() ?? ''),
    ),
  );
  const promise = $derived(
    format !== 'source' ? 'converted' : hasOtherWorkbooks ? 'otherWorkbooks' : 'faithful',
  );
  const written = $derived(files.filter((file) => file.tables.some((name) => chosen.includes(name))));
  const unseen = $derived(written.filter(({ state }) => state === 'unseen'));
  const unreadable = $derived(written.flatMap((file) => file.unreadable));
  const deletes = $derived(written.flatMap((file) => file.deletes));
  const apostropheCells = $derived(written.reduce((sum, file) => sum + file.apostrophes, 0));
  const isReady = $derived(
    request.folder !== '' &&
      chosen.length > 0 &&
      preview.isCurrent &&
      (overwrite || unseen.length === 0) &&
      deletes.every((name) => agreed.includes(name)) &&
      (force || unreadable.length === 0),
  );

  function tick(names: string[]) {
    [ticked, onlyEdited] = [names, false];
  }

  async function browse() {
    [folder = folder] = await choosePaths({ kind: 'folder', title: t('export.folder') });
  }

  async function run() {
    const consented = unseen.flatMap(({ hash }) => hash ?? []);
    const folder = await api.resolvePath({ typed: request.folder });
    const { files: done, warnings } = await api
      .exportTables(
        { ...request, folder, tables: chosen, consented, force, deletes },
        { signal: controller.signal },
      )
      .catch((error) => {
        attempts++;
        throw error;
      });
    const count = done.reduce((sum, { members = 1 }) => sum + members, 0);
    notify({ level: 'done', message: t('export.done', { count, folder }), problems: warnings });
    close();
    await api.savePreferences({ exportFolders: { ...app.info?.preferences.exportFolders, [place]: folder } });
  }

  onDestroy(() => controller.abort());
</script>

<Modal
  title={t('export.title')}
  width={680}
  {close}
  action={{ label: t('shell.export'), run, disabled: !isReady }}
>
  <FormField label={t('export.folder')}>
    {#snippet children(id)}
      <div class="row">
        <input {id} bind:value={folder} /><Button label={t('export.browse')} onclick={browse} />
      </div>
    {/snippet}
  </FormField>
  {#if preview.answer && preview.answer.folder !== request.folder}
    <p class="small muted">{t('export.goesTo', { folder: preview.answer.folder })}</p>
  {/if}
  <SelectField
    label={t('export.format')}
    bind:value={format}
    options={[
      ['source', t('export.asImported')],
      ...app.info!.exportFormats.map(([extension, name]) => [extension, text(name)] as const),
    ]}
  />
  <p class="small muted">{t(`export.${promise}`)}</p>
  <ul class="list-box">
    {#each all as { id, name, fileName, edited, parent } (id)}
      {const file = $derived(fileOf(name))}
      <li class={{ child: parent }}>
        <label class="item">
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onchange={({ currentTarget: { checked } }) => tick(toggled(chosen, name, checked))}
          />
          <span class="grow clip">{name}</span>
          {#if findings.count('error', id) > 0}<Badge
              tone="bad"
              label={t('problems.errors', { count: findings.count('error', id) })}
            />{/if}
          <span class="small muted clip" title={file?.file}>{file?.name ?? fileName}</span>
          {#if file}
            <Badge tone={TONES[file.state]} label={t(`exportState.${file.state}`)} />
          {:else if edited && fileName}<Badge label={t('table.edited')} />{/if}
        </label>
      </li>
    {/each}
  </ul>
  <ProblemList
    level="warning"
    problems={[
      ...(preview.answer?.warnings ?? []),
      ...written.flatMap((file) => [...file.problems, ...file.foreseen]),
    ]}
  />
  <UnreadableCells cells={unreadable} bind:force />
  <DeletedFiles names={deletes} bind:agreed />
  {#if unseen.length > 0}
    <Checkbox
      label={t('export.overwrite', { count: unseen.length })}
      help={t('export.overwriteHelp', { names: unseen.map(({ name }) => name).join(', ') })}
      bind:checked={overwrite}
    />
  {/if}
  {#if apostropheCells > 0}
    <Checkbox
      label={t('export.apostrophes', { count: apostropheCells })}
      help={t('export.apostrophesHelp')}
      bind:checked={apostrophes}
    />
  {/if}
  {#if hasDescriptions}<Checkbox label={t('export.describe')} bind:checked={describe} />{/if}
  {#snippet footer()}
    <Button look="quiet" label={t('export.all')} onclick={() => tick(all.map(({ name }) => name))} />
    <Button look="quiet" label={t('export.onlyEdited')} onclick={() => (onlyEdited = true)} />
  {/snippet}
</Modal>

<style>
  ul {
    flex: none;
    max-height: 220px;
  }
  .child {
    padding-left: var(--s5);
  }
</style>
