<!-- Says right under a field what is wrong with what it holds. -->
<script lang="ts">
  import type { Problem } from '../../core/base/problems';
  import { explain } from '../../core/i18n/explain';
  import { words } from '../state/words.svelte';

  const { problem }: { problem?: Problem } = $props();
</script>

{#if problem}<p class="small" role="alert">{explain(problem, words)}</p>{/if}

<style>
  p {
    color: var(--bad);
  }
</style>
