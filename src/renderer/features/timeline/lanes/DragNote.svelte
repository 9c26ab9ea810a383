<!-- The cells that a drag changes, above the ruler where they hide nothing, or at the pointer why it cannot. -->
<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import type { Gestures } from '../state/gestures.svelte';

  const { note }: { note: Gestures['note'] } = $props();
  let anchor = $state<HTMLElement>();
  const isShown = $derived(note !== null);
  const rulerTop = $derived(isShown && anchor ? anchor.getBoundingClientRect().top : 0);

  function placeOf({ x, y, isRefusal }: NonNullable<Gestures['note']>): string {
    const across = `clamp(8px, ${x}px - 50%, 100vw - 100% - 8px)`;
    const down = isRefusal ? `min(${y + 22}px, 100vh - 100% - 8px)` : `max(4px, ${rulerTop - 3}px - 100%)`;
    return `${across} ${down}`;
  }
</script>

<div role="status" bind:this={anchor}>
  {#if note}
    <div class={['note', { isRefusal: note.isRefusal }]} style:translate={placeOf(note)}>
      {#if note.isRefusal}<Lock size={13} />{/if}
      <span>{note.lines.join('\n')}</span>
    </div>
  {/if}
</div>

<style>
  [role='status'] {
    position: absolute;
    top: 0;
  }
  .note {
    position: fixed;
    z-index: 10;
    top: 0;
    left: 0;
    display: flex;
    gap: var(--s2);
    max-width: min(760px, 90vw);
    padding: var(--s1) var(--s2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--accent-soft);
    font-size: var(--small);
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
    contain: content;
    will-change: translate;
  }
  .isRefusal {
    max-width: 380px;
    background: var(--surface);
  }
  .note :global(svg) {
    flex: none;
    margin-top: 2px;
    color: var(--muted);
  }
</style>
