<!-- From where something was to where it is. -->
<script lang="ts">
  const { from, to, y, gap = 0 }: { from: number; to: number; y: number; gap?: number } = $props();
  const sign = $derived(Math.sign(to - from));
  const tip = $derived(to - sign * gap);
</script>

{#if Math.abs(to - from) > gap + 2}<path
    class="arrow"
    d="M{from} {y}H{tip}m{-5 * sign} -3.5l{5 * sign} 3.5l{-5 * sign} 3.5"
  />{/if}

<style>
  path {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.25;
    pointer-events: none;
  }
</style>
