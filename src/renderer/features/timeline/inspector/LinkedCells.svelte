<!-- Edits the cells that a formula reads. -->
<script lang="ts">
  import type { LinkedCell } from '../../../../core/timelines/view/item-cells';
  import { api } from '../../../backend/api';
  import { tryEdit } from '../../../kit/edits';
  import type { TimelineEditor } from '../state/editor.svelte';
  import CellField from './CellField.svelte';

  /** Without a `meaning`, each cell names its row. */
  const { editor, cells, meaning }: { editor: TimelineEditor; cells: LinkedCell[]; meaning?: string } =
    $props();

  const saverOf =
    ({ cell }: LinkedCell) =>
    (text: string) =>
      tryEdit(undefined, (consent) => api.editCells({ edits: [{ ...cell, text }], ...consent }));
</script>

{#each cells as linked (linked.address)}
  <CellField
    {editor}
    name={linked.column}
    meaning={meaning ?? linked.row}
    value={linked.text}
    saver={() => saverOf(linked)}
  />
{/each}
