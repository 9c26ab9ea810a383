<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { problemsOf } from '../../core/problems';
  import { api } from '../backend/api';
  import { choosePaths } from '../files/choose';
  import Badge from '../kit/Badge.svelte';
  import Button from '../kit/Button.svelte';
  import Labelled from '../kit/Labelled.svelte';
  import Modal from '../kit/Modal.svelte';
  import Select from '../kit/Select.svelte';
  import { findings } from '../problems/findings.svelte';
  import { app } from '../state/app.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { notify } from '../state/notices.svelte';
  import { t, text } from '../state/words.svelte';

  const { tables, close }: Closable<void> & { tables?: string[] } = $props();
  const all = app.project!.tables;
  const controller = new AbortController();
  let chosen = $state(untrack(() => tables) ?? all.map(({ name }) => name));
  let format = $state('source');
  let folder = $state('');
  let overwrite = $state(false);
  let foundChanged = $state(false);

  async function browse() {
    [folder = folder] = await choosePaths({ kind: 'folder', title: t('export.folder') });
  }

  async function run() {
    const request = { folder, overwrite, tables: chosen, format: format === 'source' ? undefined : format };
    const { files, warnings } = await api
      .exportTables(request, { signal: controller.signal })
      .catch((error) => {
        foundChanged ||= problemsOf(error)[0]?.code === 'sourceChanged';
        throw error;
      });
    notify({ level: 'done', message: t('export.done', { count: files.length, folder }), problems: warnings });
    close();
  }

  onDestroy(() => controller.abort());
</script>

<Modal
  title={t('export.title')}
  width={580}
  {close}
  action={{ label: t('shell.export'), run, disabled: !folder.trim() || chosen.length === 0 }}
>
  <Labelled label={t('export.folder')}>
    {#snippet children(id)}
      <div class="row">
        <input {id} bind:value={folder} /><Button label={t('export.browse')} onclick={browse} />
      </div>
    {/snippet}
  </Labelled>
  <Labelled label={t('export.format')}>
    {#snippet children(id)}
      <Select
        {id}
        value={format}
        options={[
          ['source', t('export.asImported')],
          ...app.info!.exportFormats.map(([extension, name]) => [extension, text(name)] as const),
        ]}
        onchange={(option) => (format = option)}
      />
    {/snippet}
  </Labelled>
  <p class="small muted">{t(format === 'source' ? 'export.faithful' : 'export.converted')}</p>
  <ul>
    {#each all as { id, name, fileName, edited } (id)}
      <li>
        <label class="item">
          <input type="checkbox" value={name} bind:group={chosen} />
          <span class="grow clip">{name}</span>
          {#if findings.count('error', id) > 0}<Badge
              tone="bad"
              label={t('problems.errors', { count: findings.count('error', id) })}
            />{/if}
          {#if edited && fileName}<Badge label={t('table.edited')} />{/if}
          <span class="small muted clip">{fileName}</span>
        </label>
      </li>
    {/each}
  </ul>
  {#if foundChanged}
    <label class="row"><input type="checkbox" bind:checked={overwrite} />{t('export.overwrite')}</label>
  {/if}
  {#snippet footer()}
    <Button look="quiet" label={t('export.all')} onclick={() => (chosen = all.map(({ name }) => name))} />
    <Button
      look="quiet"
      label={t('export.onlyEdited')}
      onclick={() => (chosen = all.filter(({ edited }) => edited).map(({ name }) => name))}
    />
  {/snippet}
</Modal>

<style>
  ul {
    max-height: 260px;
    padding: var(--s1);
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
