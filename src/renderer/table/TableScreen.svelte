<script lang="ts" module>
  import type { Position } from './geometry';

  /** Where the cursor was left in each table. */
  const cursors: Record<string, Position> = {};
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { formatAddress, nameRow } from '../../core/tables/address';
  import Badge from '../kit/Badge.svelte';
  import type { ProjectInfo, TableInfo } from '../state/app.svelte';
  import { attempt } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import Grid from './Grid.svelte';
  import { tableRows } from './rows.svelte';
  import TableMenu from './TableMenu.svelte';

  const { project, table }: { project: ProjectInfo; table: TableInfo } = $props();
  const place = untrack(() => `${project.file} ${table.id}`);
  const rows = tableRows(
    () => table,
    () => project.snapshot,
  );
  let cursor = $state.raw(cursors[place] ?? { row: 0, column: 0 });
  const row = $derived(rows.at(cursor.row));
  const column = $derived(table.columns[cursor.column]);
  const address = $derived(
    row && column ? formatAddress(table.name, nameRow(table, row, cursor.row), column.name) : table.name,
  );

  const computed = $derived(row && column && rows.formula(row, column));

  $effect(() => void (cursors[place] = cursor));

  $effect(() => {
    const controller = new AbortController();
    void attempt(() => rows.refreshFormulas(controller.signal));
    return () => controller.abort();
  });
</script>

<section aria-label={table.name}>
  <header class="row">
    <span class="address clip">{address}</span>
    <span class="grow clip">
      {computed ? `=${computed.formula}` : row && column ? rows.text(row, column) : ''}
    </span>
    <TableMenu {table} {row} {column} />
  </header>
  <Grid {table} snapshot={project.snapshot} {rows} {address} bind:cursor />
  <footer class="row small muted">
    <span>{t('table.rows', { count: table.rows })}</span>
    {#if table.fileName}
      <span>· {table.fileName}</span>
      {#if table.edited}<Badge label={t('table.edited')} />{/if}
    {/if}
    {#if rows.staleCount > 0}
      <Badge tone="warn" label={t('table.staleCells', { count: rows.staleCount })} />
    {/if}
    <span class="grow"></span>
    <span class="clip">{t('table.keys')}</span>
  </footer>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  header {
    height: 38px;
    padding: 0 var(--s2) 0 var(--s3);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .address {
    min-width: 220px;
    max-width: 40%;
    padding-right: var(--s3);
    border-right: 1px solid var(--line);
    color: var(--muted);
  }
  footer {
    height: 28px;
    padding: 0 var(--s3);
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
</style>
