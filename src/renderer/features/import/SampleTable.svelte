<script lang="ts">
  import type { PartChoices } from '../../../core/sources/choices';
  import { COLUMN_TYPES, isNumeric } from '../../../core/tables/table';
  import { parseCell } from '../../../core/tables/values';
  import type { ImportedTable } from '../../../main/sources/imported-file';
  import { translatedOptions } from '../../kit/lists';
  import Select from '../../kit/Select.svelte';
  import { t } from '../../state/words.svelte';
  import { lineName } from './sheet/regions';

  const MAX_COLUMNS = 200;

  interface Props {
    table: ImportedTable;
    /** Whether to show the rows above the data too. */
    showsHead: boolean;
    choose(changes: Omit<PartChoices, 'part'>): void;
  }

  const { table, showsHead, choose }: Props = $props();
  const columns = $derived(table.columns.slice(0, MAX_COLUMNS));

  function toggleKey(name: string) {
    const isKey = (column: string) => table.key.includes(column) !== (column === name);
    choose({ key: table.columns.map((column) => column.name).filter(isKey) });
  }
</script>

<div class="scroller">
  <table class="plain" aria-label={t('import.sample')}>
    <thead>
      <tr>
        <td class="line"></td>
        {#each columns as { name, description, type, role } (name)}
          <th scope="col">
            <div class="row">
              <b class="grow clip" title={name}>{name}</b>
              <label class="row">
                <input
                  type="checkbox"
                  aria-label={t('import.keyFor', { name })}
                  checked={table.key.includes(name)}
                  disabled={role === 'ancestor'}
                  onchange={() => toggleKey(name)}
                />
                {t('table.key')}
              </label>
            </div>
            {#if columns.some((column) => column.description)}<p class="clip" title={description}>
                {description || '\u00a0'}
              </p>{/if}
            <Select
              aria-label={t('import.typeFor', { name })}
              value={type}
              disabled={role !== undefined}
              options={translatedOptions('type', COLUMN_TYPES)}
              onchange={(option) => choose({ types: [{ column: name, type: option }] })}
            />
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each (showsHead && table.above) || [] as { row, cells } (row)}
        <tr class="above muted">
          <td class="line number">
            {lineName(table, row)}{row === table.layout.headerRow ? ` · ${t('import.headerRow')}` : ''}
          </td>
          {#each columns as column, at (column.name)}<td class="clip">{cells[at]!.slice(0, 100)}</td>{/each}
        </tr>
      {/each}
      {#each table.sample as cells, row (row)}
        <tr>
          <td class="line number muted">{lineName(table, table.rowNumbers?.[row] ?? row + 1)}</td>
          {#each columns as column, at (column.name)}
            <td class={['clip', parseCell(cells[at]!, column).state, isNumeric(column) && 'number']}>
              {cells[at]!.slice(0, 100) || '\u00a0'}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .scroller {
    flex: 1;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  table.plain {
    width: auto;
  }
  th,
  td {
    min-width: 128px;
    max-width: 240px;
    border-right: 1px solid var(--line);
  }
  .line {
    min-width: 0;
    white-space: nowrap;
  }
  .above {
    background: var(--sunken);
  }
  b {
    color: var(--text);
    font-size: var(--body);
  }
  label {
    flex: none;
    gap: 0;
  }
  th :global(select) {
    margin-top: var(--s1);
    color: var(--text);
  }
  .invalid {
    color: var(--bad);
    text-decoration: underline wavy;
  }
</style>
