<!-- A plain table that scrolls beyond a height. A `tabindex` lets the keyboard scroll it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { maxHeight, tabindex, children }: { maxHeight: string; tabindex?: 0; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scrolls" style:max-height={maxHeight} {tabindex}>
  <table class="plain">{@render children()}</table>
</div>
