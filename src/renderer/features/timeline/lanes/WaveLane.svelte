<!-- The waves, the pauses between them, and the waits that they open with. -->
<script lang="ts">
  import { openingOf } from '../../../../core/timelines/gestures';
  import type { ItemOf } from '../../../../core/timelines/view/items';
  import { t } from '../../../state/words.svelte';
  import { itemsIn } from '../state/contents';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import { inView, stack } from '../state/placing';
  import Crowd from './Crowd.svelte';
  import Ghosts from './Ghosts.svelte';
  import { fitting, spellNumber } from './labels';
  import WaveBlock from './WaveBlock.svelte';

  const { gestures, lane }: { gestures: Gestures; lane: Lane } = $props();
  const { editor } = $derived(gestures);
  const { axis } = $derived(editor);
  const placed = $derived(stack(itemsIn<ItemOf<'wave'>>(editor.shown, lane)));
  const { single, crowd } = $derived(inView(placed, axis, editor.isSelected));

  const pauses = $derived.by(() => {
    const found: { left: number; right: number; seconds: number; isWait: boolean }[] = [];
    const add = (from: number, to: number, isWait: boolean) => {
      const [left, right] = [axis.clampedX(from), axis.clampedX(to)];
      if (right - left >= 6)
        found.push({ left, right, seconds: Math.round((to - from) * 100) / 100, isWait });
    };
    const { end, scale } = axis;
    let free = 0;
    for (const { item } of placed) {
      if (free > end) break;
      if ((item.time - free) * scale >= 6) add(free, item.time, false);
      if ((item.end - item.time) * scale >= 6) add(item.time, openingOf(editor.shown, item), true);
      free = Math.max(free, item.end);
    }
    return found;
  });
  const lineOf = (isWait: boolean) =>
    pauses
      .flatMap((any) => (any.isWait === isWait ? `M${any.left + 1} ${lane.height / 2}H${any.right - 1}` : []))
      .join('');
</script>

<path d={lineOf(false)} />
<path class="wait" d={lineOf(true)} />
{#each pauses as pause, at (at)}
  {const { left, right, seconds } = $derived(pause)}
  {const caption = $derived(t('lanes.seconds', { seconds: spellNumber(seconds) }))}
  {const fitted = $derived(fitting(right - left, [caption]))}
  {#if fitted}<text x={(left + right) / 2} y={lane.height / 2 - 7}>{fitted}</text>{/if}
{/each}
<Crowd {gestures} {lane} {crowd} />
{#each single as own (own.item.id)}<WaveBlock {gestures} {lane} placed={own} />{/each}
{#if editor.overlaid}<Ghosts {gestures} {lane} {placed} />{/if}

<style>
  path {
    stroke: var(--line-strong);
    pointer-events: none;
  }
  .wait {
    stroke: var(--accent);
    stroke-dasharray: 3 2;
  }
  text {
    font-size: 10px;
    text-anchor: middle;
  }
</style>
