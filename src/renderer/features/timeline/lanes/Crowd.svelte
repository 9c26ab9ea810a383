<!-- Items that are too small to draw one by one, as a single shape. Pressing it picks the nearest. -->
<script lang="ts">
  import type { TimelineItem } from '../../../../core/timelines/view/items';
  import { t } from '../../../state/words.svelte';
  import { dragItem } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import { rowBox, type Placed } from '../state/placing';

  interface Props {
    gestures: Gestures;
    lane: Lane;
    crowd: Placed<TimelineItem>[];
    /** Draws the items of the overlaid timeline, which cannot be picked. */
    isGhost?: boolean;
  }

  const { gestures, lane, crowd, isGhost }: Props = $props();
  const { editor } = $derived(gestures);
  const count = $derived(crowd.length);
  const label = $derived(t('lanes.crowd', { count }));

  const path = $derived.by(() => {
    const { axis } = editor;
    const scale = isGhost ? editor.overlayScale : 1;
    const spans: [number, number][] = [];
    for (const { item } of crowd) {
      const left = Math.round(axis.clampedX(item.time * scale));
      const right = Math.max(left + 1, Math.round(axis.clampedX(item.end * scale)));
      const last = spans.at(-1);
      if (last && left <= last[1]) last[1] = Math.max(last[1], right);
      else spans.push([left, right]);
    }
    return spans.map(([left, right]) => `M${left} 2H${right}V${lane.height - 2}H${left}z`).join('');
  });

  function pick(event: PointerEvent) {
    const { seconds, y } = gestures.locate(event);
    const distanceOf = (placed: Placed<TimelineItem>) => {
      const { top, height } = rowBox(placed, lane.height);
      const across = Math.max(0, placed.item.time - seconds, seconds - placed.item.end) * editor.axis.scale;
      return across + Math.abs(lane.top + top + height / 2 - y) / lane.height;
    };
    dragItem(gestures, event, crowd.reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a)).item);
  }
</script>

{#if count > 0 && isGhost}
  <path class="ghost" d={path} />
{:else if count > 0}
  <g class={['crowd', lane.kind]} role="img" aria-label={label} onpointerdown={pick}>
    {#if !editor.isDragging}
      <title>{label}</title>
      <path class="reach" d={path} />
    {/if}
    <path class="items" d={path} />
  </g>
{/if}

<style>
  .crowd {
    --own: color-mix(in oklab, var(--trigger) 55%, var(--surface));
    cursor: grab;
  }
  .waves {
    --own: color-mix(in oklab, var(--accent) 32%, var(--surface));
  }
  .reach {
    fill: none;
    stroke: transparent;
    stroke-width: 5;
  }
  .items {
    fill: var(--own);
  }
</style>
