<script lang="ts">
  import Split from '../kit/Split.svelte';
  import ResultScreen from '../result/ResultScreen.svelte';
  import type { ProjectInfo } from '../state/app.svelte';
  import { tabs } from '../state/tabs.svelte';
  import TableScreen from '../table/TableScreen.svelte';
  import Overview from './Overview.svelte';
  import Sidebar from './Sidebar.svelte';
  import TabBar from './TabBar.svelte';
  import TopBar from './TopBar.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const isActive =
    (kind: string) =>
    ({ id }: { id: number }) =>
      tabs.active?.kind === kind && tabs.active.id === id;
  // Lists of at most one, so that each screen keeps its own item until it is gone.
  const tables = $derived(project.tables.filter(isActive('tables')));
  const scenarios = $derived(project.scenarios.filter(isActive('scenarios')));
</script>

<div class="workspace">
  <TopBar {project} />
  <Split name="workspace" size={Math.min(20, 21_000 / window.innerWidth)}>
    {#snippet left()}<Sidebar {project} />{/snippet}
    {#snippet right()}
      <main>
        <TabBar {project} />
        {#each tables as table (table.id)}<TableScreen {project} {table} />{/each}
        {#each scenarios as scenario (scenario.id)}<ResultScreen {project} {scenario} />{/each}
        {#if tables.length + scenarios.length === 0}<Overview {project} />{/if}
      </main>
    {/snippet}
  </Split>
</div>

<style>
  .workspace,
  main {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
</style>
