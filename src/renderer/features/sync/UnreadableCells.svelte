<!-- Cells that stop a write. Each leads to its place in the table. -->
<script lang="ts">
  import type { Problem } from '../../../core/base/problems';
  import Checkbox from '../../kit/Checkbox.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';

  let { cells, force = $bindable() }: { cells: Problem[]; force: boolean } = $props();
</script>

{#if cells.length > 0}
  <ProblemList problems={cells} />
  <Checkbox label={t('sync.force', { count: cells.length })} bind:checked={force} />
{/if}
