<script lang="ts">
  import { closeStudy } from '../features/studies/actions';
  import CloseButton from '../kit/CloseButton.svelte';
  import { scrollIntoViewIf } from '../kit/scroll-into-view';
  import type { ProjectInfo } from '../state/app.svelte';
  import { closeTab, openTab, sameTab, tabs, type Tab } from '../state/tabs.svelte';
  import { t } from '../state/words.svelte';
  import { itemOf } from './project-tabs';

  const { project }: { project: ProjectInfo } = $props();
  const titleOf = ({ kind }: Tab, name: string) =>
    kind === 'timelines' ? t('shell.timelineTab', { name }) : name;
  const shown = $derived(
    tabs.open.flatMap((tab) =>
      itemOf(project, tab) ? [{ tab, name: titleOf(tab, itemOf(project, tab)!.name) }] : [],
    ),
  );
</script>

<nav aria-label={t('shell.openTabs')} class={{ empty: shown.length === 0 }}>
  {#each shown as { tab, name } (`${tab.kind} ${tab.id}`)}
    {const active = $derived(sameTab(tabs.active, tab))}
    <div class={{ active }} {@attach scrollIntoViewIf(active)}>
      <button class="clip" aria-current={active} onclick={() => openTab(tab)}>
        {name}
      </button>
      <CloseButton
        label={t('shell.closeTab', { name })}
        onclick={() => (tab.kind === 'studies' ? closeStudy(tab.id) : closeTab(tab))}
      />
    </div>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    overflow-x: auto;
    border-bottom: 1px solid var(--line);
    scrollbar-width: thin;
  }
  .empty {
    border: 0;
  }
  /* Tabs share the bar's width, and only the longest ones shrink when it runs out. */
  div {
    display: flex;
    flex: 1 0 140px;
    max-width: max-content;
    min-width: 0;
    align-items: center;
    border-right: 1px solid var(--line);
    color: var(--muted);
  }
  .active {
    background: var(--surface);
    box-shadow: inset 0 2px var(--accent);
    color: var(--text);
  }
  button {
    min-width: 0;
    height: 32px;
    padding: 0 var(--s1) 0 var(--s3);
  }
</style>
