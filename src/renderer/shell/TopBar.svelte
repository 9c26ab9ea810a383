<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import FileInput from '@lucide/svelte/icons/file-input';
  import FileOutput from '@lucide/svelte/icons/file-output';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Refresh from '@lucide/svelte/icons/refresh-cw';
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { PROJECT_MENU } from '../../core/base/commands';
  import VersionBar from '../features/versions/VersionBar.svelte';
  import Button from '../kit/Button.svelte';
  import Menu from '../kit/Menu.svelte';
  import type { ProjectInfo } from '../state/app.svelte';
  import { appearanceMenu, commandItem, runCommand } from '../state/commands';
  import { t } from '../state/words.svelte';

  const { project }: { project: ProjectInfo } = $props();

  function undoLabel(direction: 'undo' | 'redo') {
    const step = project[direction];
    return t(`command.${direction}`) + (step ? `: ${t(`step.${step.action}`, { name: step.name })}` : '');
  }
</script>

<header class="row">
  <Menu
    look="quiet"
    icon={ChevronDown}
    label={project.name}
    title={project.file}
    groups={PROJECT_MENU.map((names) => names.map(commandItem))}
  />
  <Button
    look="icon"
    icon={Undo}
    label={undoLabel('undo')}
    disabled={!project.undo}
    onclick={() => runCommand('undo')}
  />
  <Button
    look="icon"
    icon={Redo}
    label={undoLabel('redo')}
    disabled={!project.redo}
    onclick={() => runCommand('redo')}
  />
  <VersionBar {project} />
  <p class="grow small muted clip" title={project.copyOf && t('shell.isCopy')}>
    {#if project.copyOf}
      <button class="link" onclick={() => runCommand('saveCopy')}>{t('shell.keepCopy')}</button>
      {t('shell.isCopy')}
    {/if}
  </p>
  {#if project.hasLinkedFiles}
    <Button
      look="quiet"
      icon={Refresh}
      label={t('sync.button')}
      title={t('sync.title')}
      onclick={() => runCommand('syncFiles')}
    />
  {/if}
  <Button look="quiet" icon={FileInput} label={t('shell.import')} onclick={() => runCommand('importFiles')} />
  <Button
    look="quiet"
    icon={FileOutput}
    label={t('shell.export')}
    disabled={project.tables.length === 0}
    onclick={() => runCommand('exportTables')}
  />
  <Button
    icon={Search}
    label={commandItem('palette').hint ?? ''}
    title={t('command.palette')}
    onclick={() => runCommand('palette')}
  />
  <Menu look="icon" icon={Settings} label={t('shell.appearance')} groups={appearanceMenu()} />
</header>

<style>
  header {
    gap: var(--s1);
    padding: 6px var(--s2);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  header > :global(:first-child) {
    flex-direction: row-reverse;
    font-weight: 600;
  }
  p {
    padding-left: var(--s2);
  }
</style>
