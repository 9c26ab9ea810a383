<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { Column, Row } from '../../core/tables/table';
  import { api } from '../backend/api';
  import Menu from '../kit/Menu.svelte';
  import { exportTables } from '../shell/actions';
  import { refreshProject, type TableInfo } from '../state/app.svelte';
  import { ask } from '../state/dialogs.svelte';
  import { notify } from '../state/notices.svelte';
  import { revealCell } from '../state/tabs.svelte';
  import { t } from '../state/words.svelte';
  import ColumnForm from './ColumnForm.svelte';

  /** `row` and `column` are those of the cursor. */
  const { table, row, column }: { table: TableInfo; row?: Row; column?: Column } = $props();

  async function addRow() {
    const added = await api.addRow({ table: table.id, after: row?.id });
    await refreshProject();
    revealCell({ table: table.id, row: added.row, column: table.key[0] ?? table.columns[0]?.id ?? 0 });
  }

  async function deleteColumn() {
    const { warnings } = await api.deleteColumn({ table: table.id, column: column!.id });
    if (warnings.length > 0) notify({ level: 'warning', problems: warnings });
  }

  const groups = $derived([
    [
      { label: t('table.addRow'), run: addRow },
      {
        label: t('table.deleteRow'),
        disabled: !row,
        run: () => api.deleteRows({ table: table.id, rows: [row!.id] }),
      },
    ],
    [
      { label: t('table.addColumn'), run: () => ask(ColumnForm, { table: table.id, after: column?.id }) },
      { label: t('table.deleteColumn'), disabled: !column, run: deleteColumn },
    ],
    [{ label: t('table.export'), run: () => exportTables([table.name]) }],
  ]);
</script>

<Menu look="quiet" icon={ChevronDown} label={t('table.structure')} {groups} />
