<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { problem } from '../core/problems';
  import { onBackendEvent } from './backend/api';
  import DropZone from './files/DropZone.svelte';
  import ProblemList from './kit/ProblemList.svelte';
  import { onShortcut, runCommand } from './shell/commands';
  import Notices from './shell/Notices.svelte';
  import Workspace from './shell/Workspace.svelte';
  import StartScreen from './start/StartScreen.svelte';
  import { app, refreshAll, refreshProject } from './state/app.svelte';
  import { dialogs } from './state/dialogs.svelte';
  import { attempt } from './state/notices.svelte';
  import { resetTabs } from './state/tabs.svelte';
  import { words } from './state/words.svelte';

  let connected = $state(true);
  const opening = $derived(app.project?.opening);

  onMount(() => {
    void attempt(refreshAll);
    return onBackendEvent((event) => {
      if (event.type === 'disconnected') connected = false;
      else if (event.type === 'command') runCommand(event.command);
      else void attempt(event.type === 'changed' ? refreshProject : refreshAll);
    });
  });

  $effect.pre(() => {
    void opening;
    untrack(() => resetTabs(app.project));
  });

  $effect.pre(() => {
    document.documentElement.lang = words.language;
    document.documentElement.dataset.theme = app.isDark ? 'dark' : 'light';
    document.title = app.project ? `${app.project.name} – Steelyard` : 'Steelyard';
  });
</script>

<svelte:window onkeydown={onShortcut} />

{#if !connected}
  <main><ProblemList problems={[problem('disconnected')]} /></main>
{:else if app.info}
  {#if app.project}
    {#key opening}<Workspace project={app.project} />{/key}
  {:else}
    <StartScreen info={app.info} />
  {/if}
  {#each dialogs.open as dialog (dialog)}
    <dialog.component {...dialog.props} />
  {/each}
  <DropZone />
{/if}
<Notices />

<style>
  main {
    display: grid;
    place-items: center;
    height: 100%;
  }
</style>
