<!-- The row under the grid's cursor as a form, with the rows that it holds in child tables. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { untrack } from 'svelte';
  import type { NamedRow } from '../../../../core/queries/record';
  import { labelColumn } from '../../../../core/tables/label-column';
  import { textOf, type Column, type Row } from '../../../../core/tables/table';
  import { api } from '../../../backend/api';
  import Button from '../../../kit/Button.svelte';
  import CloseButton from '../../../kit/CloseButton.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import type { ProjectInfo } from '../../../state/app.svelte';
  import { keyListener } from '../../../state/keys';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { t } from '../../../state/words.svelte';
  import { openRecord } from '../actions/open-record';
  import { createCellDisplay } from '../grid/cell-display.svelte';
  import { hasChoices } from '../grid/choices';
  import type { TableEditor } from '../state/editor.svelte';
  import { headingOf } from '../state/headings';
  import ChildRows from './ChildRows.svelte';
  import Field from './Field.svelte';

  /** A text longer than the first gets the room of two fields, and one longer than the second gets a whole line. */
  const [LONG_TEXT, VERY_LONG_TEXT] = [11, 40];
  /** The button of a list of choices takes the room of this many characters. */
  const CHOICE_BUTTON = 3;

  const { project, editor }: { project: ProjectInfo; editor: TableEditor } = $props();
  const id = $props.id();
  const [snapshot, selected] = $derived([project.snapshot, editor.placed?.row.id]);
  const read = liveQuery(() => {
    void snapshot;
    const request = selected !== undefined && { table: editor.id, row: selected };
    return request && (() => api.readRecord(request));
  });
  const record = $derived(read.answer);
  const display = untrack(() => createCellDisplay(editor, () => (record ? [record.row] : [])));

  // The key and the name come first, and then the other fields that are in no group.
  const groups = $derived.by(() => {
    const { table } = editor;
    const named = labelColumn(table);
    const rank = (column: Column) =>
      headingOf(column).group ? 3 : table.key.includes(column.id) ? 0 : column === named ? 1 : 2;
    const columns = table.columns.filter(({ role }) => role !== 'ancestor').sort((a, b) => rank(a) - rank(b));
    return [...Map.groupBy(columns, (column) => headingOf(column).group)];
  });

  /** Other rows are measured too, so that a field keeps its place from one record to the next. */
  function widthOf(row: Row, column: Column) {
    const longest = Math.max(...[row, ...editor.layout.sample].map((other) => textOf(other, column).length));
    const room = hasChoices(column) ? LONG_TEXT - CHOICE_BUTTON : LONG_TEXT;
    return longest > VERY_LONG_TEXT ? 'whole' : longest > room || column.references ? 'double' : undefined;
  }

  const tableOf = (table: number) => project.tables.find((other) => other.id === table);
  const children = $derived(
    record?.children.flatMap(({ table: child, rows }) => {
      const table = tableOf(child);
      return table ? { table, rows } : [];
    }) ?? [],
  );

  function titleOf({ table, name, label }: NamedRow): string {
    const { parent, name: tableName } = tableOf(table) ?? {};
    return `${parent?.field || tableName} › ${label && label !== name ? `${name} ${label}` : name}`;
  }

  const { row: cursorRow, column: cursorColumn } = $derived(editor.selection.cursor);
  const step = (by: number) => editor.goTo({ row: cursorRow + by, column: cursorColumn });

  let pane = $state<HTMLElement>();
  $effect(() => {
    if (!editor.wantsFormFocus || !read.isCurrent) return;
    untrack(() => {
      editor.wantsFormFocus = false;
      const fields = [...pane!.querySelectorAll<HTMLElement>('textarea:read-write')];
      (fields.find((field) => field.id === `${id}-${editor.column?.id}`) ?? fields[0])?.focus();
    });
  });

  function close() {
    editor.grid?.focus();
    editor.side = null;
  }

  const onkeydown = keyListener(({ key }) => key === 'Escape' && (editor.grid?.focus(), true));
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<aside bind:this={pane} aria-label={t('table.form')} data-form {onkeydown}>
  <header>
    <div class="row">
      <div class="row wrap grow title">
        {#each record?.ancestors ?? [] as ancestor (ancestor.table)}
          <button class="link clip" onclick={() => openRecord(ancestor)}>{titleOf(ancestor)}</button>
          <span class="muted" aria-hidden="true">›</span>
        {/each}
        <h2 class="clip">{record ? titleOf(record.title) : editor.table.name}</h2>
      </div>
      <Button
        look="icon"
        icon={ChevronUp}
        label={t('record.previous')}
        disabled={cursorRow === 0}
        onclick={() => step(-1)}
      />
      <Button
        look="icon"
        icon={ChevronDown}
        label={t('record.next')}
        disabled={cursorRow >= editor.rows.count - 1}
        onclick={() => step(1)}
      />
      <CloseButton label={t('record.close')} onclick={close} />
    </div>
    {#if children.length > 0}
      <div class="row wrap small jumps">
        {#each children as { table, rows } (table.id)}
          <button
            class="link"
            onclick={() => document.getElementById(`${id}-table-${table.id}`)?.scrollIntoView()}
          >
            {table.parent?.field} ({rows.length})
          </button>
        {/each}
      </div>
    {/if}
  </header>
  <div class="scrolls stack body">
    <ProblemList problems={read.problems} />
    {#if record}
      {#key record.row.id}
        {const row = $derived(record.row)}
        {#each groups as [group, columns] (group)}
          <fieldset>
            {#if group}<legend>{group}</legend>{/if}
            <div class="fields">
              {#each columns as column (column.id)}
                {const label = $derived(headingOf(column).label)}
                <div class={widthOf(row, column)}>
                  <label
                    class="small muted clip"
                    for="{id}-{column.id}"
                    title={[column.name, column.description].filter(Boolean).join('\n')}
                  >
                    {label}
                  </label>
                  <Field
                    {editor}
                    {display}
                    {row}
                    {column}
                    id="{id}-{column.id}"
                    name={group ? `${group} › ${label}` : label}
                    lane="record"
                    isCurrent={read.isCurrent}
                  />
                </div>
              {/each}
            </div>
          </fieldset>
        {/each}
      {/key}
      {#each children as { table, rows } (table.id)}
        <ChildRows
          id="{id}-table-{table.id}"
          {project}
          {table}
          {rows}
          parent={{ table: editor.id, row: record.row.id }}
          isCurrent={read.isCurrent}
        />
      {/each}
    {:else if read.isCurrent && read.problems.length === 0}
      <p class="muted">{t('record.noRow')}</p>
    {/if}
  </div>
</aside>

<style>
  aside {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
    background: var(--surface);
    container-type: inline-size;
  }
  header {
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
    border-bottom: 1px solid var(--line);
    background: var(--page);
  }
  header > .row {
    gap: 0;
  }
  .title {
    gap: 0 var(--s1);
  }
  header > .jumps {
    gap: 0 var(--s3);
  }
  .body {
    position: relative;
    padding: var(--s2) var(--s3) var(--s4);
  }
  fieldset {
    min-width: 0;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(104px, 1fr));
    gap: var(--s1) var(--s2);
  }
  .fields > div {
    min-width: 0;
  }
  label {
    display: block;
  }
  @container (min-width: 260px) {
    .double {
      grid-column: span 2;
    }
  }
  .whole {
    grid-column: 1 / -1;
  }
</style>
