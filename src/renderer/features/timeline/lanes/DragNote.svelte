<!-- Beside the pointer: the cells that a drag changes, or why it cannot change any. -->
<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import type { Gestures } from '../state/gestures.svelte';

  const { note }: { note: Gestures['note'] } = $props();
</script>

<div role="status">
  {#if note}
    {const [isLeft, isAbove] = $derived([note.x > innerWidth - 400, note.y > innerHeight - 140])}
    <div
      class="note"
      style:translate="calc({note.x}px + {isLeft ? '-100% - 12px' : '12px'}) calc({note.y}px + {isAbove
        ? '-100% - 18px'
        : '22px'})"
    >
      {#if note.isRefusal}<Lock size={13} />{/if}
      <span>{note.lines.join('\n')}</span>
    </div>
  {/if}
</div>

<style>
  .note {
    position: fixed;
    z-index: 10;
    top: 0;
    left: 0;
    display: flex;
    gap: var(--s2);
    max-width: 380px;
    padding: var(--s1) var(--s2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: var(--small);
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
    will-change: translate;
  }
  .note :global(svg) {
    flex: none;
    margin-top: 2px;
    color: var(--muted);
  }
</style>
