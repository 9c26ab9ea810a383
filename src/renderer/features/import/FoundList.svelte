<!-- Lists the tables that an import has found, by folder, with each child table under its parent. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import { shownPath } from '../../../core/sources/shown-path';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import { baseName } from '../../kit/choose-paths';
  import { shownFrom } from '../../kit/paths';
  import { matchesAllWords } from '../../kit/search-list';
  import { t } from '../../state/words.svelte';
  import { entriesIn, type FoundEntry, type FoundFolder } from './found-tree';

  const TONES = { unreadable: 'bad', check: 'warn', twice: 'warn', skipped: 'plain' } as const;
  /** A longer list gets a search field. */
  const FEW_ENTRIES = 12;
  /** In a longer list, the folders start closed. */
  const MANY_ENTRIES = 100;
  const MAX_LINES = 500;

  interface Props {
    tree: FoundFolder;
    roots: string[];
    selected?: FoundEntry;
    select(entry: FoundEntry): void;
    leaveOut(folder: string): void;
  }
  type Line = { level: number } & (
    { entry: FoundEntry; sheet?: string } | { folder: FoundFolder; count: number }
  );

  const { tree, roots, selected, select, leaveOut }: Props = $props();
  let typed = $state('');
  /** The folders that the user has opened or closed. */
  const opened = $state<Record<string, boolean>>({});

  const all = $derived(entriesIn(tree));
  const nameOf = ({ file, table }: FoundEntry) => table?.name ?? shownPath(baseName(file.file));
  const matches = (entry: FoundEntry) =>
    typed === '' || matchesAllWords(`${nameOf(entry)} ${shownFrom(roots, entry.file.file)}`, typed);
  function isOpen(folder: FoundFolder): boolean {
    const inside = entriesIn(folder);
    const holdsChoice = selected !== all[0] && inside.includes(selected!);
    const startsOpen = all.length <= MANY_ENTRIES || inside.length === all.length || holdsChoice;
    return typed !== '' || (opened[folder.path] ?? startsOpen);
  }

  const isOneFile = $derived(all[0]?.file === all.at(-1)?.file);

  /** The tables that share a sheet are listed under it. */
  function headingOf(entry?: FoundEntry): string | undefined {
    const sheet = entry?.table?.region?.sheet;
    if (sheet === undefined) return undefined;
    const { file, tables } = entry!.file;
    if (tables.filter(({ region }) => region?.sheet === sheet).length === 1) return undefined;
    return [!isOneFile && shownPath(baseName(file)), sheet].filter(Boolean).join(' › ');
  }

  /** Under its parent or its sheet, a table need not repeat that name. */
  function shortNameOf(entry: FoundEntry): string | undefined {
    const { name = '', parent, region } = { ...entry.table };
    const prefix = `${region?.sheet}_`;
    return headingOf(entry) && name.startsWith(prefix) ? name.slice(prefix.length) : parent?.field;
  }

  const linesOf = ({ entries, folders }: FoundFolder, level: number): Line[] => [
    ...entries.filter(matches).flatMap((entry, at, listed): Line[] => {
      const [sheet, before] = [entry, listed[at - 1]].map(headingOf);
      if (!sheet) return [{ entry, level }];
      return [{ entry, level: level + 0.5, sheet: sheet === before ? undefined : sheet }];
    }),
    ...folders.flatMap((folder) => {
      const inside = entriesIn(folder).filter(matches);
      if (inside.length === 0) return [];
      const count = inside.filter(({ table }) => table).length;
      return [{ folder, count, level }, ...(isOpen(folder) ? linesOf(folder, level + 1) : [])];
    }),
  ];
  const lines = $derived(linesOf(tree, 0));
  const shown = $derived(lines.slice(0, MAX_LINES));
  const keyOf = (line: Line) =>
    'entry' in line ? `${line.entry.file.file} ${line.entry.table?.part}` : line.folder.path;
  /** Tab stops at one table, and the arrow keys lead to the others. */
  const tabStop = $derived.by(() => {
    const entries = shown.flatMap((line) => ('entry' in line ? line.entry : []));
    return selected && entries.includes(selected) ? selected : entries[0];
  });

  const reveal = (item: HTMLElement) => item.scrollIntoView({ block: 'nearest' });

  function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...event.currentTarget.closest('ul')!.querySelectorAll<HTMLElement>('.item')];
    items[items.indexOf(event.currentTarget) + step]?.focus();
  }
</script>

{#if all.length > FEW_ENTRIES || typed}
  <input
    type="search"
    aria-label={t('import.search')}
    placeholder={t('import.search')}
    bind:value={typed}
    onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}
  />
{/if}
<ul class="grow scrolls" aria-label={t('import.found')}>
  {#each shown as line (keyOf(line))}
    {#if 'entry' in line && line.sheet}
      <li class="sheet small muted clip" style:--level={Math.floor(line.level)}>{line.sheet}</li>
    {/if}
    <li class="row" style:--level={line.level + ('entry' in line ? Math.max(0, line.entry.depth - 1) : 0)}>
      {#if 'folder' in line}
        {const { name, path } = $derived(line.folder)}
        {const Chevron = $derived(isOpen(line.folder) ? ChevronDown : ChevronRight)}
        <button
          type="button"
          class="item grow"
          title={path}
          aria-expanded={isOpen(line.folder)}
          onclick={() => (opened[path] = !isOpen(line.folder))}
          onkeydown={moveFocus}
        >
          <Chevron size={14} /><b class="grow clip">{name}</b>
          <span class="small muted">{t('import.tables', { count: line.count })}</span>
        </button>
        <Button
          look="icon"
          icon={CircleMinus}
          label={t('import.leaveOutNamed', { name })}
          onclick={() => leaveOut(path)}
        />
      {:else}
        {const { file, table, state } = $derived(line.entry)}
        <button
          type="button"
          class="item"
          title={shownPath(shownFrom(roots, file.file))}
          aria-current={line.entry === selected}
          tabindex={line.entry === tabStop ? 0 : -1}
          onclick={() => select(line.entry)}
          onkeydown={moveFocus}
          {@attach line.entry === selected && reveal}
        >
          {#if table?.parent && !typed}<CornerDownRight size={14} />{/if}
          <span class="grow clip">{(!typed && shortNameOf(line.entry)) || nameOf(line.entry)}</span>
          {#if state}
            <Badge tone={TONES[state]} label={t(`importState.${state}`)} />
          {:else if file.members && !table!.parent}
            <span class="small muted">{t('import.members', { count: file.members })}</span>
          {:else}
            <span class="small muted">{t('table.rows', { count: table!.rows })}</span>
          {/if}
        </button>
      {/if}
    </li>
  {:else}
    {#if typed}<li class="muted">{t('shell.noMatch')}</li>{/if}
  {/each}
  {#if lines.length > MAX_LINES}
    <li class="muted">{t('common.andMore', { count: lines.length - MAX_LINES })}</li>
  {/if}
</ul>

<style>
  input {
    flex: none;
  }
  li.row {
    gap: 0;
    padding-left: calc(var(--level) * 22px);
  }
  .sheet {
    padding: var(--s2) var(--s2) 0 calc(var(--level) * 22px + var(--s2));
    font-weight: 600;
  }
  .small {
    flex: none;
  }
  .item :global(svg) {
    color: var(--muted);
  }
</style>
