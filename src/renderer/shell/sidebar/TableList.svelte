<!-- The sidebar's tables: the pinned ones, and then all of them by folder, or those that a search finds. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import ChildTable from '@lucide/svelte/icons/corner-down-right';
  import Pin from '@lucide/svelte/icons/pin';
  import PinOff from '@lucide/svelte/icons/pin-off';
  import Table from '@lucide/svelte/icons/table-2';
  import { untrack } from 'svelte';
  import { ancestorsOf } from '../../../core/tables/family';
  import { findings } from '../../features/problems/findings.svelte';
  import Button from '../../kit/Button.svelte';
  import { searchList } from '../../kit/search-list';
  import type { ProjectInfo, TableInfo } from '../../state/app.svelte';
  import { keyListener, keysOf } from '../../state/keys';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { lookAlikes, nameUnder, tablesIn, tableTree, type TableNode } from '../../state/table-tree';
  import { openTab, tabs } from '../../state/tabs.svelte';
  import { unsaved } from '../../state/unsaved.svelte';
  import { t } from '../../state/words.svelte';
  import { pinsOf, savePins } from './pins';
  import SidebarItem from './SidebarItem.svelte';

  /** A flat list of up to this many tables is seen at a glance, and needs neither search nor pins. */
  const SHORT_LIST = 12;
  /** With more tables than this, the folders start closed. */
  const LONG_LIST = 40;

  const { project }: { project: ProjectInfo } = $props();
  const { tables, file } = $derived(project);
  const folders = $derived(tableTree(tables));
  const alike = $derived(lookAlikes(tables.map(({ name }) => name)));
  const hasChildren = $derived(tables.some(({ parent }) => parent));
  const isSearchable = $derived(hasChildren || tables.length > SHORT_LIST);

  let list = $state<HTMLElement>();
  let typed = $state('');
  const found = $derived.by(() => {
    if (!isSearchable || typed.trim() === '') return null;
    const all = folders.flatMap(({ name, nodes }) => tablesIn(nodes).map((table) => ({ table, name })));
    return searchList(all, typed, ({ table, name }) => `${table.name} · ${name}`).map(({ table }) => table);
  });

  let pins = $derived(pinsOf(file));
  const pinned = $derived(pins.flatMap((id) => tables.find((table) => table.id === id) ?? []));

  const openTables = $state<Record<number, boolean>>({});
  const openFolders = $state<Record<string, boolean>>({});
  const startsOpen = $derived(tables.filter(({ parent }) => !parent).length <= LONG_LIST);
  const isFolderOpen = (name: string) => openFolders[`${name}/`] ?? startsOpen;
  const setFolderOpen = (name: string, isOpen: boolean) => (openFolders[`${name}/`] = isOpen);

  // A table that is opened from elsewhere, as from a problem or the palette, is brought into sight.
  const activeId = $derived(tabs.active?.kind === 'tables' ? tabs.active.id : undefined);
  $effect(() => {
    const id = activeId;
    untrack(() => {
      const table = tables.find((other) => other.id === id);
      if (!table || pins.includes(table.id)) return;
      for (const above of ancestorsOf({ all: () => tables }, table)) openTables[above.id] = true;
      for (const { name, nodes } of folders) if (tablesIn(nodes).includes(table)) setFolderOpen(name, true);
    });
  });

  function togglePin({ id }: TableInfo) {
    pins = pins.includes(id) ? pins.filter((other) => other !== id) : [...pins, id];
    void tryOrNotify(() => savePins(file, pins));
  }

  const linesIn = (holder?: Element | null) => [...(holder?.querySelectorAll<HTMLElement>('.item') ?? [])];

  const onSearchKey = keyListener((event) => {
    if (event.key === 'Escape') typed = '';
    else if (event.key === 'ArrowDown') linesIn(list)[0]?.focus();
    else if (event.key === 'Enter' && found?.[0]) openTab({ kind: 'tables', id: found[0].id });
    else return false;
    return true;
  });

  const onListKey = keyListener((event) => {
    const [keys, line] = [keysOf(event), (event.target as Element).closest('.line')];
    const lines = linesIn(event.currentTarget as Element);
    const at = lines.findIndex((item) => line?.contains(item));
    if (keys === 'ArrowDown' || keys === 'ArrowUp') lines[at + (keys === 'ArrowUp' ? -1 : 1)]?.focus();
    else if (keys === 'ArrowRight' || keys === 'ArrowLeft')
      line?.querySelector<HTMLElement>(`[aria-expanded="${keys === 'ArrowLeft'}"]`)?.click();
    else return false;
    return true;
  });
</script>

<!-- A closed line carries the marks of all the tables that it hides. -->
{#snippet marks(covered: TableInfo[])}
  {#if covered.some(({ id }) => unsaved.has(id))}<span
      class="dot"
      title={t('versions.changedSince')}
      aria-hidden="true"
    ></span>{/if}
  {#if covered.some(({ id }) => findings.count('error', id) > 0)}<CircleAlert
      size={13}
      color="var(--bad)"
    />{/if}
{/snippet}

{#snippet chevron(isOpen: boolean)}
  {#if isOpen}<ChevronDown size={14} />{:else}<ChevronRight size={14} />{/if}
{/snippet}

{#snippet item(table: TableInfo, covered: TableInfo[], field?: string, heading = '')}
  {const text = $derived(field || nameUnder(heading, table))}
  <SidebarItem
    tab={{ kind: 'tables', id: table.id }}
    name={table.name}
    {text}
    isWhole={alike.has(text)}
    icon={field ? ChildTable : Table}
  >
    {@render marks(covered)}
  </SidebarItem>
  {const isPinned = $derived(pins.includes(table.id))}
  {#if isSearchable || isPinned}
    <span class="pin">
      <Button
        look="icon"
        icon={isPinned ? PinOff : Pin}
        label={t(isPinned ? 'sidebar.unpin' : 'sidebar.pin')}
        onclick={() => togglePin(table)}
      />
    </span>
  {/if}
{/snippet}

{#snippet branches(nodes: TableNode<TableInfo>[], heading = '')}
  {#each nodes as node (node.table.id)}
    {const table = $derived(node.table)}
    {const isOpen = $derived(openTables[table.id] ?? false)}
    <li>
      <div class="line">
        {#if node.children.length > 0}
          <button
            class="toggle muted"
            aria-label={t('sidebar.children', { name: table.name })}
            aria-expanded={isOpen}
            onclick={() => (openTables[table.id] = !isOpen)}
          >
            {@render chevron(isOpen)}
          </button>
        {:else if hasChildren}<span class="toggle"></span>{/if}
        {@render item(table, isOpen ? [table] : tablesIn([node]), table.parent?.field, heading)}
      </div>
      {#if isOpen && node.children.length > 0}<ul class="nested">{@render branches(node.children)}</ul>{/if}
    </li>
  {/each}
{/snippet}

{#if isSearchable}
  <input
    type="search"
    aria-label={t('sidebar.search')}
    placeholder={t('sidebar.search')}
    bind:value={typed}
    onkeydown={onSearchKey}
  />
{/if}
{#if pinned.length > 0 && !found}
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
  <ul class="pinned" aria-label={t('sidebar.pinned')} onkeydown={onListKey}>
    {#each pinned as table (table.id)}<li class="line">{@render item(table, [table])}</li>{/each}
  </ul>
{/if}
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<ul bind:this={list} aria-label={t('shell.tables')} onkeydown={onListKey}>
  {#if found}
    {#each found as table (table.id)}
      <li class="line">{@render item(table, [table])}</li>
    {:else}
      <li class="none muted">{t('shell.noMatch')}</li>
    {/each}
  {:else}
    {#each folders as { name, nodes } (name)}
      {#if name === ''}
        {@render branches(nodes)}
      {:else}
        {const isOpen = $derived(isFolderOpen(name))}
        <li>
          <div class="line">
            <button
              class="item folder small muted"
              title={name}
              aria-label={t('sidebar.folder', { name })}
              aria-expanded={isOpen}
              onclick={() => setFolderOpen(name, !isOpen)}
            >
              {@render chevron(isOpen)}<b class="grow clip"><bdi>{name}</bdi></b>
              {#if !isOpen}{@render marks(tablesIn(nodes))}{/if}{nodes.length}
            </button>
          </div>
          {#if isOpen}<ul class="nested">{@render branches(nodes, name)}</ul>{/if}
        </li>
      {/if}
    {/each}
  {/if}
</ul>

<style>
  input {
    flex: none;
    margin-bottom: var(--s1);
  }
  .pinned {
    margin-bottom: var(--s1);
    border-bottom: 1px solid var(--line);
  }
  .nested {
    padding-left: var(--s2);
  }
  .line {
    display: flex;
  }
  .line:has(.folder) {
    position: sticky;
    top: 0;
    background: var(--page);
  }
  ul:has(.folder) {
    scroll-padding-top: var(--control);
  }
  .toggle {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
  }
  .folder {
    gap: var(--s1);
    padding-left: 2px;
  }
  /* A long path loses its beginning, as folders differ at their ends. */
  .folder b {
    direction: rtl;
    text-align: left;
  }
  .pin {
    display: none;
  }
  .line:is(:hover, :focus-within) .pin {
    display: flex;
  }
  .none {
    padding: var(--s1) var(--s2);
  }
  .dot {
    flex: none;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
