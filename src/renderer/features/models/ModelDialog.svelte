<script lang="ts">
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { choosePaths } from '../../kit/choose-paths';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';

  /** `hash` picks one revision of the model's code, which may belong to an earlier version of the project. */
  const { name, hash, close }: Closable<void> & { name: string; hash?: string } = $props();
  const read = liveQuery(() => {
    void app.project?.snapshot;
    return () => api.readModel({ name, hash });
  });
  const model = $derived(read.answer);
  const working = $derived(
    app.project?.models.find(({ name: own, version }) => own === name && version === model?.hash),
  );
  const files = $derived(Object.keys(model?.files ?? {}));
  let picked = $state('');
  const shown = $derived(files.includes(picked) ? picked : (files[0] ?? ''));
  let isBeingEdited = $derived(model?.isBeingEdited ?? false);

  async function trust() {
    await api.trustModel({ name, hash: model!.hash, isBeingEdited });
    close();
  }

  async function checkOut() {
    const [folder] = await choosePaths({ kind: 'folder', title: t('ownModel.checkOutTitle') });
    if (folder) await api.checkOutModel({ name, folder });
  }

  async function remove() {
    await api.deleteSetting({ kind: 'models', id: working!.id });
    close();
  }
</script>

<Modal
  title={t('ownModel.title', { name })}
  width={900}
  {close}
  action={{ label: t(model?.isTrusted ? 'common.apply' : 'ownModel.trust'), run: trust, disabled: !model }}
>
  <ProblemList problems={[...read.problems, ...(model?.problems ?? [])]} />
  {#if model}
    <p>{t(model.isTrusted ? 'ownModel.isTrusted' : 'problem.codeIsAProgram')}</p>
    <p class="muted">{model.file ? t('ownModel.linked', { file: model.file }) : t('ownModel.notLinked')}</p>
    {#if model.file}<Checkbox
        label={t('ownModel.editing')}
        help={t('ownModel.editingHelp')}
        bind:checked={isBeingEdited}
      />{/if}
    {#if files.length > 1}
      <Select
        aria-label={t('ownModel.file')}
        value={shown}
        options={files.map((file) => [file, file])}
        onchange={(file) => (picked = file)}
      />
    {/if}
    <textarea class="prose" readonly wrap="off" aria-label={shown} value={model.files[shown]}></textarea>
  {/if}
  {#snippet footer()}
    {#if working}
      <Button label={t('ownModel.checkOut')} onclick={() => tryOrNotify(checkOut)} />
      <Button look="quiet" label={t('common.delete')} onclick={() => tryOrNotify(remove)} />
    {/if}
  {/snippet}
</Modal>

<style>
  textarea {
    flex: none;
    height: 46vh;
    font: var(--small) / 1.5 var(--code);
  }
</style>
