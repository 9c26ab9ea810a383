<!-- Edits the cells that a formula reads. -->
<script lang="ts">
  import type { LinkedCell } from '../../../../core/timelines/view/item-cells';
  import { api } from '../../../backend/api';
  import { tryEdit } from '../../../kit/edits';
  import type { TimelineEditor } from '../state/editor.svelte';
  import CellField from './CellField.svelte';

  const { editor, cells }: { editor: TimelineEditor; cells: LinkedCell[] } = $props();

  const saverOf = ({ cell }: LinkedCell) => (text: string) =>
    tryEdit(undefined, (consent) => api.editCells({ edits: [{ ...cell, text }], ...consent }));
</script>

{#each cells as linked (linked.address)}
  <CellField {editor} name={linked.column} meaning={linked.row} value={linked.text} saver={() => saverOf(linked)} />
{/each}
