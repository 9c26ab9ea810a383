<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import X from '@lucide/svelte/icons/x';
  import Button from '../kit/Button.svelte';
  import { runCommand } from '../shell/commands';
  import type { ProjectInfo } from '../state/app.svelte';
  import { t } from '../state/words.svelte';

  const { files }: { files: ProjectInfo['changedFiles'] } = $props();
  let dismissed = $state('');
  const news = $derived(files.map(({ hash }) => hash).join());
</script>

<div role="status">
  {#if files.length > 0 && news !== dismissed}
    <p class="row">
      <FileDiff size={15} />
      <span class="grow clip">
        {t('sync.changedOutside', { names: files.map(({ fileName }) => fileName).join(', ') })}
      </span>
      <Button label={t('sync.review')} onclick={() => runCommand('syncFiles')} />
      <Button look="icon" icon={X} label={t('common.dismiss')} onclick={() => (dismissed = news)} />
    </p>
  {/if}
</div>

<style>
  p {
    padding: var(--s1) var(--s2) var(--s1) var(--s4);
    border-bottom: 1px solid var(--line);
    background: var(--warn-soft);
  }
</style>
