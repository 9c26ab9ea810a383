<script lang="ts">
  import type { Fact } from '../../../core/diff/changes';
  import { describeFact } from '../../../core/diff/describe';
  import { t, words } from '../../state/words.svelte';

  const MAX_LISTED = 100;

  const { facts }: { facts: Fact[] } = $props();
</script>

{#if facts.length > 0}
  <ul>
    {#each facts.slice(0, MAX_LISTED) as fact, at (at)}<li>{describeFact(fact, words)}</li>{/each}
    {#if facts.length > MAX_LISTED}<li>{t('common.andMore', { count: facts.length - MAX_LISTED })}</li>{/if}
  </ul>
{/if}

<style>
  ul {
    padding-left: var(--s4);
    list-style: disc;
    overflow-wrap: anywhere;
  }
</style>
