import { showDialog } from '../../state/dialogs.svelte';
import { api } from '../../backend/api';
import ImportDialog from './ImportDialog.svelte';

/** Imports a table's file again, with the table selected, so that a wrong guess can be mended. */
export async function changeReading(table: number): Promise<void> {
  const { file, part } = await api.sourceOfTable({ table });
  await showDialog(ImportDialog, { paths: [file], part });
}
