<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Funnel from '@lucide/svelte/icons/funnel';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import Lock from '@lucide/svelte/icons/lock';
  import Sigma from '@lucide/svelte/icons/sigma';
  import { problem } from '../../../../core/base/problems';
  import { explain } from '../../../../core/i18n/explain';
  import { isPlaceColumn } from '../../../../core/tables/family';
  import { type Column } from '../../../../core/tables/table';
  import { t, words } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';
  import { GUTTER_WIDTH } from '../state/geometry';
  import { isNumbered, namesCells } from '../state/headings';
  import type { ShownColumn } from '../state/layout.svelte';

  interface Props {
    editor: TableEditor;
    columns: (ShownColumn & { style: string })[];
    /** What the headings that are formulas say now, where that has changed. */
    headings: { column: number; text: string }[];
    resize(event: PointerEvent, column: ShownColumn): void;
    fit(column: Column): void;
    openMenu(event: MouseEvent): void;
  }

  const { editor, columns, headings, resize, fit, openMenu }: Props = $props();
  const { table, rows, layout } = $derived(editor);

  const frozenWidth = $derived(
    layout.columns.reduce((sum, { frozenAt, width }) => sum + (frozenAt === undefined ? 0 : width), 0),
  );

  function selectGroup(event: PointerEvent, members: ShownColumn[]) {
    event.stopPropagation();
    editor.grid?.focus();
    editor.selection.selectColumns(
      members[0]!.index,
      members.at(-1)!.index,
      false,
      editor.selection.cursor.row,
    );
  }

  /** The names that Steelyard gives to the columns of a sheet's loose cells, or of its names beside values. */
  const OWN_NAMES = ['cell', 'label', 'value', 'key'] as const;
  function labelOf({ label }: ShownColumn): string {
    const own =
      (table.region === 'cells' || table.region === 'pairs') && OWN_NAMES.find((name) => name === label);
    return own ? t(`regionColumn.${own}`) : label;
  }

  const kindOf = (column: Column) => {
    const { id, helper, references, type, role } = column;
    if (isNumbered(column)) return t('table.numbered');
    if (namesCells(table, column)) return t('table.firstAddress');
    if (role === 'ancestor') return t('table.ancestor');
    if (helper || references) return helper ? t('table.helper') : `→ ${references}`;
    return editor.quantities.some(({ column }) => column === id) ? t('quantity.column') : t(`type.${type}`);
  };
</script>

<div class="header" role="row" aria-rowindex={1}>
  <div class="corner" role="columnheader"><span class="sr-only">{t('table.rowNumber')}</span></div>
  {#each columns as shown (shown.column.id)}
    {const column = $derived(shown.column)}
    {const sort = $derived(rows.view.sort[0]?.column === column.id ? rows.view.sort[0] : undefined)}
    {const present = $derived(headings.find((heading) => heading.column === column.id)?.text)}
    <div
      role="columnheader"
      class={{
        number: editor.hasNumbers(column) && column.role !== 'ancestor',
        quiet: column.role === 'ancestor' || isNumbered(column),
        frozen: shown.frozenAt !== undefined,
        current: editor.selectedColumns.includes(column),
        helper: column.helper,
        retitled: present !== undefined,
      }}
      style={shown.style}
      aria-label={column.name}
      aria-colindex={shown.index + 2}
      aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
      title={[
        present === undefined
          ? column.name
          : explain(problem('headingChanged', { name: column.name, text: present }), words),
        column.description,
        kindOf(column),
        column.formula && `= ${column.formula}`,
      ]
        .filter(Boolean)
        .join('\n')}
    >
      <b>
        {#if table.key.includes(column.id) && !isPlaceColumn(column)}<KeyRound
            size={12}
            aria-label={t('table.key')}
          />{/if}
        {#if column.locked || isNumbered(column)}<Lock size={12} aria-label={t('table.locked')} />{/if}
        {#if column.formula}<Sigma size={12} aria-label={t('column.formula')} />{/if}
        {#if rows.view.filters.some((filter) => filter.column === column.id)}<Funnel
            size={12}
            aria-label={t('table.filtered')}
          />{/if}
        {#if sort}{const Arrow = $derived(sort.descending ? ArrowDown : ArrowUp)}<Arrow size={12} />{/if}
        <span class="clip">{present === undefined ? labelOf(shown) : `ƒ ${present || t('diff.empty')}`}</span>
      </b>
      <span class="small muted clip">
        {present !== undefined
          ? t('table.namedAs', { name: column.name })
          : shown.group && shown.label === column.description
            ? column.name
            : column.description || kindOf(column)}
      </span>
      <button
        tabindex="-1"
        aria-label={t('table.columnMenu', { name: column.name })}
        onpointerdown={(event) => event.stopPropagation()}
        onclick={openMenu}
      >
        <ChevronDown size={13} />
      </button>
      <!-- svelte-ignore a11y_no_static_element_interactions -->
      <span
        class="edge"
        onpointerdown={(event) => (event.stopPropagation(), resize(event, shown))}
        ondblclick={(event) => (event.stopPropagation(), fit(column))}
      ></span>
    </div>
  {/each}
  <!-- Each column's header has its whole name for screen readers, so they can pass over the groups. -->
  {#each layout.groups as { group, items } (items[0]!.column.id)}
    <div
      class="group small"
      aria-hidden="true"
      title={group}
      style:left="{items[0]!.left}px"
      style:width="{items.reduce((sum, { width }) => sum + width, 0)}px"
      onpointerdown={(event) => selectGroup(event, items)}
      ondblclick={(event) => event.stopPropagation()}
    >
      <span class="clip" style:left="{GUTTER_WIDTH + frozenWidth}px">{group}</span>
    </div>
  {/each}
</div>

<style>
  .header {
    position: sticky;
    z-index: 5;
    top: 0;
    display: flex;
    height: var(--header);
    cursor: default;
  }
  [role='columnheader'] {
    position: relative;
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    padding: var(--group) var(--s2) 0;
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    border-bottom-color: var(--line-strong);
    background: var(--page);
    line-height: 1.35;
  }
  [role='columnheader']:is(.corner, .frozen) {
    position: sticky;
    z-index: 2;
  }
  .corner {
    left: 0;
    width: var(--gutter);
  }
  .current {
    background: var(--accent-soft);
  }
  b {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  b :global(svg) {
    color: var(--accent);
  }
  .quiet b,
  .quiet b :global(svg) {
    color: var(--muted);
  }
  .group {
    position: absolute;
    z-index: 1;
    top: 0;
    display: flex;
    align-items: center;
    height: var(--group);
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    border-right-color: var(--line-strong);
    background: var(--sunken);
    font-weight: 600;
  }
  .group span {
    position: sticky;
    padding: 0 var(--s2);
  }
  .retitled b {
    color: var(--accent);
  }
  .helper b {
    font-style: italic;
  }
  .helper b span {
    padding-right: 2px;
  }
  .number {
    text-align: end;
  }
  .number b {
    justify-content: end;
  }
  button {
    position: absolute;
    right: 6px;
    bottom: 3px;
    display: grid;
    padding: 1px;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    background: var(--surface);
    opacity: 0;
  }
  .number button {
    right: auto;
    left: 3px;
  }
  [role='columnheader']:hover button {
    opacity: 1;
  }
  .edge {
    position: absolute;
    z-index: 1;
    inset: 0 -4px 0 auto;
    width: 8px;
    cursor: col-resize;
  }
</style>
