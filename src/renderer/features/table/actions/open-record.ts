import { app } from '../../../state/app.svelte';
import { revealCell } from '../../../state/tabs.svelte';
import { tableEditorOf } from '../state/editor.svelte';

/** Goes to a row of any table, and shows it as a form. */
export function openRecord({ table, row }: { table: number; row: number }): void {
  const { file, tables } = app.project!;
  const found = tables.find(({ id }) => id === table);
  if (!found) return;
  tableEditorOf(file, found).side = 'record';
  revealCell({ table, row });
}
