<script lang="ts">
  import Button from '../../kit/Button.svelte';
  import { choosePaths } from '../../kit/choose-paths';
  import FormField from '../../kit/FormField.svelte';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';
  import DiffView from './DiffView.svelte';

  const { close }: Closable<void> = $props();
  const files = $state({ before: '', after: '' });
  let key = $state('');
  const choices = $derived({
    nested: 'tables' as const,
    ...(key.trim() && { key: key.split(',').map((name) => name.trim()) }),
  });

  async function browse(side: keyof typeof files) {
    const [first, second] = await choosePaths({ kind: 'tables', title: t(`versions.${side}File`) });
    if (first && second) Object.assign(files, { before: first, after: second });
    else if (first) files[side] = first;
  }
</script>

<Modal title={t('versions.compareFiles')} width={1100} {close}>
  <div class="fields">
    {#each ['before', 'after'] as const as side (side)}
      <FormField label={t(`versions.${side}File`)}>
        {#snippet children(id)}
          <div class="row">
            <input
              {id}
              value={files[side]}
              onchange={({ currentTarget }) => (files[side] = currentTarget.value.trim())}
            />
            <Button label={t('export.browse')} onclick={() => browse(side)} />
          </div>
        {/snippet}
      </FormField>
    {/each}
    <TextField
      label={t('table.key')}
      placeholder={t('versions.keyDetected')}
      onchange={({ currentTarget }) => (key = currentTarget.value)}
    />
  </div>
  {#if files.before && files.after}
    <DiffView sides={{ files: [files.before, files.after], choices }} />
  {:else}
    <p class="muted">{t('versions.compareFilesHint')}</p>
  {/if}
</Modal>

<style>
  .fields {
    display: grid;
    grid-template-columns: 3fr 3fr 1fr;
    gap: var(--s3);
  }
</style>
