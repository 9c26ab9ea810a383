<!-- Lists the cells that block a write because the game may not be able to read them, and offers to write anyway. -->
<script lang="ts">
  import type { Problem } from '../../../core/base/problems';
  import Checkbox from '../../kit/Checkbox.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';

  let { cells, force = $bindable() }: { cells: Problem[]; force: boolean } = $props();
</script>

{#if cells.length > 0}
  <div><ProblemList problems={cells} /></div>
  <Checkbox label={t('sync.force', { count: cells.length })} bind:checked={force} />
{/if}

<style>
  /* A long list must not push the changes out of sight. */
  div {
    flex: none;
    max-height: 22vh;
    overflow: auto;
  }
</style>
