import { showDialog } from '../../state/dialogs.svelte';
import ExportDialog from './ExportDialog.svelte';

export const exportTables = (tables?: string[]) => showDialog(ExportDialog, { tables });
