<!-- The rows that one record holds in a child table. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Plus from '@lucide/svelte/icons/plus';
  import Table from '@lucide/svelte/icons/table-2';
  import { tick, untrack } from 'svelte';
  import type { ChildRow } from '../../../../core/queries/record';
  import { isCounter, isPlaceColumn } from '../../../../core/tables/family';
  import { textOf } from '../../../../core/tables/table';
  import Button from '../../../kit/Button.svelte';
  import Menu from '../../../kit/Menu.svelte';
  import type { ProjectInfo, TableInfo } from '../../../state/app.svelte';
  import { keyListener, keysOf } from '../../../state/keys';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { revealCell } from '../../../state/tabs.svelte';
  import { t } from '../../../state/words.svelte';
  import { openRecord } from '../actions/open-record';
  import { createCellDisplay } from '../grid/cell-display.svelte';
  import { tableEditorOf, trackQuantities } from '../state/editor.svelte';
  import { groupRuns, headingOf } from '../state/headings';
  import { addChild, childActionForKeys, childMenu, type Children } from './child-actions';
  import Field from './Field.svelte';

  const PAGE_ROWS = 50;

  interface Props {
    id: string;
    project: ProjectInfo;
    table: TableInfo;
    parent: Children['parent'];
    rows: ChildRow[];
    isCurrent: boolean;
  }

  const { id, project, table, parent, rows, isCurrent }: Props = $props();
  const editor = untrack(() => tableEditorOf(project.file, table));
  const field = $derived(table.parent?.field || table.name);
  const counter = $derived(table.columns.find(isCounter));
  const columns = $derived(table.columns.filter((column) => !isPlaceColumn(column)));
  const runs = $derived(groupRuns(columns, (column) => headingOf(column).group));
  const nestedTables = $derived(project.tables.filter((other) => other.parent?.table === table.id));

  const parentRow = $derived(parent.row);
  let page = $derived((void parentRow, 0));
  const pages = $derived(Math.max(1, Math.ceil(rows.length / PAGE_ROWS)));
  const first = $derived(Math.min(page, pages - 1) * PAGE_ROWS);
  const shown = $derived(rows.slice(first, first + PAGE_ROWS));
  const display = createCellDisplay(editor, () => shown.map(({ row }) => row));
  trackQuantities(editor);

  let section = $state<HTMLElement>();
  let wanted = $state.raw<{ row: number | undefined; column: string | undefined } | null>(null);
  const childrenWith = (column?: string): Children => ({
    editor,
    parent,
    rows,
    focus: (row) => void tick().then(() => (wanted = { row, column })),
  });

  $effect(() => {
    if (!wanted || !isCurrent) return;
    const { row, column } = wanted;
    const at = rows.findIndex((placed) => placed.row.id === row);
    wanted = null;
    if (at >= 0) page = Math.floor(at / PAGE_ROWS);
    const target =
      at < 0 ? '[data-add]' : `[data-row="${row}"] ${column ? `[data-column="${column}"]` : 'textarea'}`;
    void tick().then(() => {
      // The user may have begun to type somewhere else meanwhile.
      if (!document.activeElement?.matches('textarea:not([data-idle])'))
        section?.querySelector<HTMLElement>(target)?.focus();
    });
  });

  const onRowKey = (row: number) =>
    keyListener((event) => {
      const target = event.target as HTMLElement;
      const action = childActionForKeys({ ...childrenWith(target.dataset.column), row }, keysOf(event));
      if (!action) return false;
      // Leaving the field saves what was typed, so that a copy of the row has it too.
      target.blur();
      target.focus();
      if (!action.disabled) queueMicrotask(() => void tryOrNotify(action.run));
      return true;
    });
</script>

<section bind:this={section} {id} aria-label={field}>
  <div class="row">
    <h3 class="clip">{field}</h3>
    <span class="grow small muted">
      {pages > 1
        ? t('record.page', { from: first + 1, to: first + shown.length, rows: rows.length })
        : t('table.rows', { count: rows.length })}
    </span>
    {#if pages > 1}
      <Button
        look="icon"
        icon={ChevronLeft}
        label={t('record.earlierRows')}
        disabled={first === 0}
        onclick={() => (page = first / PAGE_ROWS - 1)}
      />
      <Button
        look="icon"
        icon={ChevronRight}
        label={t('record.laterRows')}
        disabled={first + PAGE_ROWS >= rows.length}
        onclick={() => (page = first / PAGE_ROWS + 1)}
      />
    {/if}
    <Button
      look="quiet"
      icon={Plus}
      label={t('record.addRow')}
      disabled={Boolean(table.lock)}
      data-add
      onclick={() => tryOrNotify(() => addChild(childrenWith()))}
    />
    <Button
      look="icon"
      icon={Table}
      label={t('record.openTable', { name: table.name })}
      onclick={() => revealCell({ table: table.id, row: shown[0]?.row.id })}
    />
  </div>
  {#if rows.length > 0}
    <div class="scrolls">
      <table aria-label={table.name}>
        <thead class="small muted">
          {#if runs.some(({ group }) => group)}
            <tr>
              <td class="number"></td>
              {#each runs as { group, items }, at (at)}
                <th class={{ group }} scope="colgroup" colspan={items.length}>{group}</th>
              {/each}
              <td colspan={nestedTables.length + 1}></td>
            </tr>
          {/if}
          <tr>
            <th class="number"><span class="sr-only">{t('table.rowNumber')}</span></th>
            {#each columns as column (column.id)}
              <th
                class={{ end: editor.hasNumbers(column) }}
                title={[column.name, column.description].filter(Boolean).join('\n')}
              >
                {headingOf(column).label}
              </th>
            {/each}
            {#each nestedTables as nested (nested.id)}<th>{nested.parent?.field}</th>{/each}
            <td></td>
          </tr>
        </thead>
        <tbody>
          {#each shown as { row, nested }, at (row.id)}
            {const number = $derived(counter ? textOf(row, counter) : String(first + at + 1))}
            <tr data-row={row.id} onkeydown={onRowKey(row.id)}>
              <th class="number small muted" scope="row">{number}</th>
              {#each columns as column (column.id)}
                <td class="cell">
                  <Field
                    {editor}
                    {display}
                    {row}
                    {column}
                    {isCurrent}
                    name="{field} › {number} › {column.name}"
                    lane="{table.id} {column.id}"
                  />
                </td>
              {/each}
              {#each nested as count, nth (nth)}
                <td class="nested">
                  <button class="link" onclick={() => openRecord({ table: table.id, row: row.id })}>
                    {t('table.rows', { count })}
                  </button>
                </td>
              {/each}
              <td class="menu-cell">
                <Menu
                  look="icon"
                  icon={Ellipsis}
                  label={t('record.rowMenu', { number })}
                  groups={() => childMenu({ ...childrenWith(), row: row.id })}
                />
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</section>

<style>
  section {
    --field-line: transparent;
    --field-radius: 0;
    padding-top: var(--s1);
    border-top: 1px solid var(--line);
  }
  .scrolls {
    position: relative;
    /* A field that takes the focus is scrolled clear of the two columns that stay in place. */
    scroll-padding-inline: 36px;
  }
  table {
    min-width: 100%;
    border-spacing: 0;
  }
  th,
  td {
    padding: 0;
    border-bottom: 1px solid var(--line);
    font-weight: normal;
    text-align: start;
    white-space: nowrap;
  }
  th,
  .nested {
    padding: 2px 7px;
  }
  thead tr:not(:last-child) > :not(.group) {
    border-bottom: 0;
  }
  .group {
    border-inline: 3px solid var(--surface);
    font-weight: 600;
  }
  .end,
  .number {
    text-align: end;
  }
  .cell {
    border-left: 1px solid var(--line);
  }
  .cell :global(textarea) {
    flex-shrink: 0;
    /* Without a width, the table would squeeze the column to its longest word, and the field would stick out. */
    width: max-content;
    max-width: 260px;
  }
  .number,
  .menu-cell {
    --control: 26px;
    position: sticky;
    z-index: 1;
    width: 1px;
    background: var(--surface);
  }
  .number {
    left: 0;
  }
  .nested,
  .menu-cell {
    right: 0;
    border-left: 1px solid var(--line);
  }
  .menu-cell :global(button) {
    display: flex;
  }
</style>
