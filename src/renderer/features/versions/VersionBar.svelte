<!-- Shows the variant, the last version and the number of unsaved changes in the top bar. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import { titleOf } from '../../../core/history/describe';
  import Button from '../../kit/Button.svelte';
  import Menu from '../../kit/Menu.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { commandItem, runCommand } from '../../state/commands';
  import { unsaved } from '../../state/unsaved.svelte';
  import { t, words } from '../../state/words.svelte';
  import { variantItems } from './actions';

  const { project }: { project: ProjectInfo } = $props();
  const isAtBaseline = $derived(
    project.variants.some(({ name, head }) => name === project.variant && head === project.baseline.id),
  );
  const title = $derived(
    project.baseline.automatic === 'start'
      ? t(isAtBaseline ? 'versions.noneYet' : 'versions.onlyAutomatic')
      : titleOf(project.baseline, words),
  );
</script>

<Menu
  look="quiet"
  icon={GitBranch}
  label={project.variant}
  title={t('versions.variant')}
  groups={() => [...variantItems(project), [commandItem('newVariant'), commandItem('mergeCopy')]]}
/>
<button class="row version" title={t('command.showVersions')} onclick={() => runCommand('showVersions')}>
  <span class="clip muted">{title}</span>
  {#if unsaved.count > unsaved.recalculated}<b>
      {t('versions.changes', { count: unsaved.count - unsaved.recalculated })}
    </b>{/if}
  {#if unsaved.recalculated > 0}<span class="clip small muted">
      ({t('diff.recalculated', { count: unsaved.recalculated })})
    </span>{/if}
</button>
<Button label={t('versions.save')} title={t('shell.alwaysSaved')} onclick={() => runCommand('saveVersion')} />

<style>
  .version {
    gap: var(--s1);
    max-width: max(340px, 35vw);
    height: var(--control);
    padding: 0 var(--s2);
    border-radius: var(--radius);
  }
  .version:hover {
    background: var(--sunken);
  }
  b {
    color: var(--accent);
    white-space: nowrap;
  }
</style>
