<!-- Asks what the `m` of `5m` means in a column, given an `unclearM` problem, and stores the answer with the column. -->
<script lang="ts">
  import type { Problem } from '../../core/base/problems';
  import { BARE_M_MEANINGS, type Notation } from '../../core/tables/table';
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { tryOrNotify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import Button from './Button.svelte';

  const { problem, onanswer }: { problem: Problem; onanswer?: () => void } = $props();
  const table = $derived(app.project?.tables.find(({ name }) => name === problem.details.table));
  const column = $derived(table?.columns.find(({ name }) => name === problem.details.column));

  async function answer(bareM: Notation['bareM']) {
    const edit = { table: table!.id, column: column!.id, bareM };
    if (await tryOrNotify(() => api.editColumn(edit))) onanswer?.();
  }
</script>

{#if column && !column.bareM}
  <span class="row wrap" role="group" aria-label={t('bareM.label')}>
    {#each BARE_M_MEANINGS as meaning (meaning)}
      <Button label={t(`bareM.${meaning}`)} onclick={() => answer(meaning)} />
    {/each}
  </span>
{/if}

<style>
  span {
    margin-block: 2px;
  }
</style>
