<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { problem } from '../../core/base/problems';
  import { onBackendEvent } from '../backend/api';
  import StartScreen from '../features/start/StartScreen.svelte';
  import ErrorBoundary from '../kit/ErrorBoundary.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { showOverflowTooltip } from '../kit/overflow-tooltip';
  import { app, refreshAll, refreshProject } from '../state/app.svelte';
  import { runCommand } from '../state/commands';
  import { dialogs } from '../state/dialogs.svelte';
  import { tryOrNotify, dismissAllNotices, notifyFailure } from '../state/notices.svelte';
  import { words } from '../state/words.svelte';
  import { onShortcut } from './commands';
  import DropZone from './DropZone.svelte';
  import Notices from './Notices.svelte';
  import { resetTabs } from './project-tabs';
  import Workspace from './Workspace.svelte';

  let connected = $state(true);
  const opening = $derived(app.project?.opening);

  onMount(() => {
    void tryOrNotify(refreshAll);
    return onBackendEvent((event) => {
      if (event.type === 'disconnected') connected = false;
      else if (event.type === 'command') runCommand(event.command);
      else void tryOrNotify(event.type === 'changed' ? refreshProject : refreshAll);
    });
  });

  $effect.pre(() => {
    void opening;
    untrack(() => {
      resetTabs(app.project);
      dismissAllNotices();
    });
  });

  $effect.pre(() => {
    document.documentElement.lang = words.language;
    document.documentElement.dataset.theme = app.isDark ? 'dark' : 'light';
    document.title = app.project ? `${app.project.name} – Steelyard` : 'Steelyard';
  });
</script>

<!-- Errors in event handlers never reach an error boundary, so they are caught here and shown as notices. -->
<svelte:window
  onkeydown={onShortcut}
  onpointerover={showOverflowTooltip}
  onerror={(event) => event instanceof ErrorEvent && event.error && notifyFailure(event.error)}
  onunhandledrejection={({ reason }) => notifyFailure(reason)}
/>

{#if !connected}
  <main><ProblemList problems={[problem('disconnected')]} /></main>
{:else if app.info}
  <ErrorBoundary>
    {#if app.project}
      {#key opening}<Workspace project={app.project} />{/key}
    {:else}
      <div class="start">
        <div class="scrolls"><StartScreen info={app.info} /></div>
        <Notices />
      </div>
    {/if}
  </ErrorBoundary>
  {#each dialogs.open as dialog (dialog)}
    <ErrorBoundary close={() => dialog.props.close()}><dialog.component {...dialog.props} /></ErrorBoundary>
  {/each}
  <DropZone />
{:else}
  <Notices />
{/if}

<style>
  .start {
    display: grid;
    grid-template-rows: minmax(0, 1fr) auto;
    height: 100%;
  }

  main {
    display: grid;
    place-items: center;
    height: 100%;
  }
</style>
