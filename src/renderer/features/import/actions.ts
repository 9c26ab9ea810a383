import { ask } from '../../state/dialogs.svelte';
import ExportDialog from './ExportDialog.svelte';

export const exportTables = (tables?: string[]) => ask(ExportDialog, { tables });
