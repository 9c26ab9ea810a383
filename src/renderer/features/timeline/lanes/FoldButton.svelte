<!-- The heading of a group of lanes, which folds it. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { labelOf } from './labels';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { Lane } from '../state/layout';
  import { setOpen } from '../state/folds';

  const { timeline, lane }: { timeline: Timeline; lane: Lane<'fold'> } = $props();
  const Arrow = $derived(lane.isOpen ? ChevronDown : ChevronRight);
</script>

<button
  type="button"
  aria-expanded={lane.isOpen}
  style:top="{lane.top}px"
  style:width="{LABELS_WIDTH - 10}px"
  style:height="{lane.height}px"
  onclick={() => setOpen(timeline, lane.name, !lane.isOpen)}
  onkeydown={(event) => (event.key === ' ' || event.key === 'Enter') && event.stopPropagation()}
>
  <Arrow size={12} />
  <span class="clip">{labelOf(timeline, lane)}</span>
</button>

<style>
  button {
    position: absolute;
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 0 0 0 2px;
    border: 0;
    background: none;
    color: var(--muted);
    font: inherit;
    font-weight: 600;
    cursor: pointer;
    outline-offset: -2px;
  }
  button:hover {
    color: var(--text);
  }
</style>
