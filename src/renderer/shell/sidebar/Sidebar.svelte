<script lang="ts">
  import Timeline from '@lucide/svelte/icons/chart-no-axes-gantt';
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Proposal from '@lucide/svelte/icons/file-check';
  import Code from '@lucide/svelte/icons/file-code';
  import Flask from '@lucide/svelte/icons/flask-conical';
  import History from '@lucide/svelte/icons/history';
  import LayoutGrid from '@lucide/svelte/icons/layout-grid';
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../kit/Button.svelte';
  import Menu from '../../kit/Menu.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { commandItem, runCommand } from '../../state/commands';
  import { modelReview } from '../../state/model-review.svelte';
  import { openTab, sameTab, tabs, VERSIONS_TAB } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';
  import SidebarItem from './SidebarItem.svelte';
  import TableList from './TableList.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const ICONS = {
    timelines: Timeline,
    scenarios: ChartColumn,
    studies: Flask,
    proposals: Proposal,
  };
  const sections = [
    { kinds: ['tables'], add: ['importFiles', 'newTable'] },
    { kinds: ['timelines'], add: ['newTimeline'] },
    { kinds: ['scenarios'], add: ['newScenario'] },
    {
      kinds: ['studies', 'proposals'],
      add: ['newTune', 'newSweep', 'newSensitivity', 'newCompare', 'propose'],
    },
  ] as const;
</script>

<nav aria-label={t('shell.contents')}>
  <button class="item" aria-current={tabs.active === null} onclick={() => openTab(null)}>
    <LayoutGrid size={15} />{t('shell.overview')}
  </button>
  <button
    class="item"
    aria-current={sameTab(tabs.active, VERSIONS_TAB)}
    onclick={() => openTab(VERSIONS_TAB)}
  >
    <History size={15} />{t('shell.versions')}
  </button>
  {#each sections as { kinds, add } (kinds[0])}
    {const items = $derived(
      kinds.flatMap((kind) => project[kind].map(({ id, name }) => ({ kind, id, name }))),
    )}
    <div class="row heading">
      <h2 class="small muted">{t(`shell.${kinds[0]}`)}</h2>
      <span class="grow small muted">{items.length || ''}</span>
      {#if add.length > 1}
        <Menu
          look="icon"
          icon={Plus}
          label={t(kinds[0] === 'tables' ? 'shell.addTable' : 'shell.addStudy')}
          groups={() => [add.map(commandItem)]}
        />
      {:else}
        <Button
          look="icon"
          icon={Plus}
          label={commandItem(add[0]).label}
          disabled={commandItem(add[0]).disabled}
          onclick={() => runCommand(add[0])}
        />
      {/if}
    </div>
    {#if kinds[0] === 'tables'}
      <TableList {project} />
    {:else}
      <ul aria-label={t(`shell.${kinds[0]}`)}>
        {#each items as { kind, id, name } (`${kind} ${id}`)}
          <li><SidebarItem tab={{ kind, id }} {name} icon={ICONS[kind as keyof typeof ICONS]} /></li>
        {/each}
      </ul>
    {/if}
  {/each}
  {#if project.models.length > 0}
    <div class="row heading">
      <h2 class="grow small muted">{t('shell.models')}</h2>
      <Menu
        look="icon"
        icon={Plus}
        label={t('ownModel.add')}
        groups={() => [[commandItem('newModel'), commandItem('addModel')]]}
      />
    </div>
    <ul aria-label={t('shell.models')}>
      {#each project.models as { id, name, withheld } (id)}
        <li>
          <button class="item" onclick={() => (modelReview.wanted = { name })}>
            <Code size={15} /><span class="grow clip">{name}</span>
            {#if withheld}<CircleAlert size={13} color="var(--bad)" />{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: var(--s2);
  }
  /* Each list scrolls by itself, so that many tables do not push the scenarios out of sight. */
  nav > :global(ul) {
    flex: 1 1 0;
    max-height: max-content;
    overflow: auto;
    scrollbar-width: thin;
    /*
     * A shadow shows that there is more to scroll. The first two gradients move with the list and hide it at each
     * end.
     */
    background:
      linear-gradient(var(--page) 50%, transparent) top / 100% 24px no-repeat local,
      linear-gradient(transparent, var(--page) 50%) bottom / 100% 24px no-repeat local,
      linear-gradient(var(--line), transparent) top / 100% 10px no-repeat,
      linear-gradient(transparent, var(--line)) bottom / 100% 10px no-repeat;
  }
  .heading {
    margin-top: var(--s3);
    padding-left: var(--s2);
  }
  .item :global(svg) {
    color: var(--muted);
  }
</style>
