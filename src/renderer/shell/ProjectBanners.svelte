<!-- Shows banners when the project's file is read-only, or was replaced or deleted and has been rescued to a copy. -->
<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import Lock from '@lucide/svelte/icons/lock';
  import type { Rescue } from '../../main/store/file-watch';
  import { api } from '../backend/api';
  import MergeDialog from '../features/versions/MergeDialog.svelte';
  import Banner from '../kit/Banner.svelte';
  import Button from '../kit/Button.svelte';
  import { baseName } from '../kit/choose-paths';
  import CloseButton from '../kit/CloseButton.svelte';
  import { refreshAll, type ProjectInfo } from '../state/app.svelte';
  import { showDialog } from '../state/dialogs.svelte';
  import { tryOrNotify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import { continueInCopy } from './actions';

  const { project }: { project: ProjectInfo } = $props();
  const { rescue, readOnly, file } = $derived(project);
  let dismissed = $state('');

  /** Merges the rescued copy into the original file, because that is the one which colleagues share. */
  async function mergeIntoOriginal({ original, copy }: Rescue) {
    await api.openProject({ target: original });
    await refreshAll();
    await showDialog(MergeDialog, { theirs: { file: copy }, name: baseName(copy) });
  }
</script>

{#if readOnly}
  <Banner icon={Lock} message={t(readOnly === 'diskFull' ? 'projectFile.noRoom' : 'projectFile.readOnly')}>
    <Button label={t('projectFile.editCopy')} onclick={() => tryOrNotify(continueInCopy)} />
  </Banner>
{/if}
{#if rescue && dismissed !== file}
  {const original = $derived(baseName(rescue.original))}
  {const state = $derived(file === rescue.original ? 'notMerged' : rescue.reason)}
  <Banner icon={Files} message={t(`projectFile.${state}`, { original, copy: baseName(rescue.copy) })}>
    {#if state !== 'gone'}
      <Button
        label={t('projectFile.merge', { original })}
        onclick={() => tryOrNotify(() => mergeIntoOriginal(rescue))}
      />
    {:else}
      <Button label={t('shell.keepCopy')} onclick={() => tryOrNotify(continueInCopy)} />
    {/if}
    <CloseButton label={t('common.dismiss')} onclick={() => (dismissed = file)} />
  </Banner>
{/if}
