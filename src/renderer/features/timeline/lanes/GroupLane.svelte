<!-- The groups that bring one enemy, or the rows that have a cue. -->
<script lang="ts">
  import type { ItemOf } from '../../../../core/timelines/view/items';
  import { itemsIn } from '../state/contents';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import { inView, stack } from '../state/placing';
  import Crowd from './Crowd.svelte';
  import Ghosts from './Ghosts.svelte';
  import GroupBar from './GroupBar.svelte';
  import GroupMarker from './GroupMarker.svelte';
  import { isRepeating } from './labels';

  /** `densest` is the count of the timeline's largest marker. */
  const {
    gestures,
    live,
    lane,
    densest,
  }: { gestures: Gestures; live?: LiveRun; lane: Lane; densest: number } = $props();
  const { editor } = $derived(gestures);
  const placed = $derived(stack(itemsIn<ItemOf<'group'>>(editor.shown, lane)));
  const { single, crowd } = $derived(inView(placed, editor.axis, editor.isSelected));
</script>

<Crowd {gestures} {lane} {crowd} />
{#each single as own (own.item.id)}
  {#if lane.kind === 'enemy' && isRepeating(own.item)}
    <GroupBar {gestures} {lane} placed={own} />
  {:else}
    <GroupMarker {gestures} {live} {lane} placed={own} {densest} />
  {/if}
{/each}
{#if editor.overlaid}<Ghosts {gestures} {lane} {placed} {densest} />{/if}
