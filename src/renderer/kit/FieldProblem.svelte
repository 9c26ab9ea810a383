<!-- Shows what is wrong with a field's value, right under the field. -->
<script lang="ts">
  import type { Problem } from '../../core/base/problems';
  import { explain } from '../../core/i18n/explain';
  import { words } from '../state/words.svelte';

  const { problem }: { problem?: Problem } = $props();
</script>

{#if problem}<p class="small fault" role="alert">{explain(problem, words)}</p>{/if}
