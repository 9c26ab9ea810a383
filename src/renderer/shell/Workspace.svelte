<script lang="ts">
  import { untrack } from 'svelte';
  import { isTimeline } from '../../core/timelines/view/timeline';
  import ImpactPane from '../features/impact/ImpactPane.svelte';
  import { liveImpact } from '../features/impact/live-impact.svelte';
  import ModelDialog from '../features/models/ModelDialog.svelte';
  import Overview from '../features/overview/Overview.svelte';
  import { trackFindings } from '../features/problems/findings.svelte';
  import ProposalScreen from '../features/proposals/ProposalScreen.svelte';
  import ResultScreen from '../features/result/ResultScreen.svelte';
  import { newStudy, tuneTarget } from '../features/studies/actions';
  import StudyScreen from '../features/studies/StudyScreen.svelte';
  import SourceBanners from '../features/sync/SourceBanners.svelte';
  import TableScreen from '../features/table/TableScreen.svelte';
  import TimelineScreen from '../features/timeline/TimelineScreen.svelte';
  import VersionsScreen from '../features/versions/VersionsScreen.svelte';
  import ErrorBoundary from '../kit/ErrorBoundary.svelte';
  import Split from '../kit/Split.svelte';
  import { app, isMeasured, type ProjectInfo } from '../state/app.svelte';
  import { showDialog } from '../state/dialogs.svelte';
  import { modelReview } from '../state/model-review.svelte';
  import { forgetOtherRuns, runKey } from '../state/runs.svelte';
  import { dock } from '../state/screen.svelte';
  import { tabs } from '../state/tabs.svelte';
  import { trackUnsavedChanges } from '../state/unsaved.svelte';
  import Dock from './dock/Dock.svelte';
  import DockBar from './dock/DockBar.svelte';
  import Notices from './Notices.svelte';
  import { itemOf } from './project-tabs';
  import ProjectBanners from './ProjectBanners.svelte';
  import Sidebar from './sidebar/Sidebar.svelte';
  import TabBar from './TabBar.svelte';
  import TopBar from './TopBar.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const isActive =
    (kind: string) =>
    ({ id }: { id: number }) =>
      tabs.active?.kind === kind && tabs.active.id === id;
  // Each list has at most one item. Rendering it with `#each` lets a screen keep its item until it is unmounted.
  const tables = $derived(project.tables.filter(isActive('tables')));
  const timelines = $derived(
    project.scenarios.filter((scenario) => isTimeline(app.models, scenario)).filter(isActive('timelines')),
  );
  const scenarios = $derived(project.scenarios.filter(isActive('scenarios')));
  const proposals = $derived(project.proposals.filter(isActive('proposals')));
  const isOnItem = $derived(tabs.active !== null && itemOf(project, tabs.active) !== undefined);
  const studies = $derived(isOnItem && tabs.active!.kind === 'studies' ? [tabs.active!.id] : []);

  const impact = liveImpact(() => project);
  trackFindings(() => project.snapshot);
  trackUnsavedChanges(() => project);
  $effect.pre(() => forgetOtherRuns(project.scenarios));

  $effect(() => {
    const { wanted } = modelReview;
    modelReview.wanted = null;
    if (wanted) untrack(() => void showDialog(ModelDialog, { ...wanted }));
  });
</script>

{#snippet screen()}
  <main>
    <TabBar {project} />
    <ErrorBoundary>
      {#each tables as table (table.id)}<TableScreen {project} {table} />{/each}
      {#each timelines as scenario (runKey(scenario))}<TimelineScreen
          {project}
          {scenario}
          ontune={tuneTarget}
        />{/each}
      {#each scenarios as scenario (runKey(scenario))}<ResultScreen {project} {scenario} />{/each}
      {#each studies as id (id)}<StudyScreen {project} {id} />{/each}
      {#each proposals as proposal (proposal.id)}<ProposalScreen {project} {proposal} />{/each}
      {#if tabs.active?.kind === 'versions'}<VersionsScreen {project} />{:else if !isOnItem}<Overview
          {project}
        />{/if}
    </ErrorBoundary>
  </main>
{/snippet}

{#snippet impactPane()}<ImpactPane live={impact} {project} onstudy={newStudy} />{/snippet}

{#snippet withImpact()}
  <Split
    name="impact"
    size={Math.max(74, 100 - 34_000 / window.innerWidth)}
    first={screen}
    second={impact.isOpen ? impactPane : undefined}
  />
{/snippet}

{#snippet docked()}<Dock {project} />{/snippet}

<div class="workspace">
  <div>
    <ErrorBoundary><TopBar {project} /></ErrorBoundary>
    <div role="status">
      <ErrorBoundary><ProjectBanners {project} /><SourceBanners {project} /></ErrorBoundary>
    </div>
  </div>
  <Split name="workspace" size={Math.min(20, 21_000 / window.innerWidth)}>
    {#snippet first()}<Sidebar {project} />{/snippet}
    {#snippet second()}
      <div class="docked">
        <Split
          name="dock"
          direction="vertical"
          size={70}
          first={withImpact}
          second={dock.pane ? docked : undefined}
        />
        <Notices />
        <DockBar impact={isMeasured(project) ? impact : undefined} />
      </div>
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
  .docked {
    display: grid;
    grid-template: minmax(0, 1fr) auto auto / minmax(0, 1fr);
    height: 100%;
  }
</style>
