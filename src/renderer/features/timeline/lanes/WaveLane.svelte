<!-- The waves, and the pauses between them. -->
<script lang="ts">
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
    let free = 0;
    return placed.flatMap(({ item: { id, time, end } }) => {
      const [left, right, seconds] = [axis.clampedX(free), axis.clampedX(time), time - free];
      free = Math.max(free, end);
      return right - left >= 6 ? { id, left, right, seconds: Math.round(seconds * 100) / 100 } : [];
    });
  });
</script>

<path d={pauses.map(({ left, right }) => `M${left + 1} ${lane.height / 2}H${right - 1}`).join('')} />
{#each pauses as pause (pause.id)}
  {const { left, right, seconds } = $derived(pause)}
  {const caption = $derived(t('lanes.seconds', { seconds: spellNumber(seconds) }))}
  <text x={(left + right) / 2} y={lane.height / 2 - 7}>{fitting(right - left, [caption])}</text>
{/each}
<Crowd {gestures} {lane} {crowd} />
{#each single as own (own.item.id)}<WaveBlock {gestures} {lane} placed={own} />{/each}
{#if editor.overlaid}<Ghosts {gestures} {lane} {placed} />{/if}

<style>
  path {
    stroke: var(--line-strong);
    pointer-events: none;
  }
  text {
    font-size: 10px;
    text-anchor: middle;
  }
</style>
