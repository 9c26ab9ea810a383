<!-- The overlaid timeline's waves or groups. Against an earlier version, only what has changed leaves a ghost. -->
<script lang="ts">
  import { openingOf } from '../../../../core/timelines/gestures';
  import type { ItemOf } from '../../../../core/timelines/view/items';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { itemsIn } from '../state/contents';
  import type { Gestures } from '../state/gestures.svelte';
  import { isChanged } from '../state/item-changes';
  import type { Lane } from '../state/layout';
  import { inView, rowBox, stack, type Placed } from '../state/placing';
  import Arrow from './Arrow.svelte';
  import Crowd from './Crowd.svelte';
  import { isRepeating } from './labels';
  import { radiusOf, shapeOf } from './marks';

  type Item = ItemOf<'wave' | 'group'>;

  /** `placed` are the lane's own items, and `densest` is the count of the largest marker. */
  const {
    gestures,
    lane,
    placed,
    densest = 1,
  }: { gestures: Gestures; lane: Lane; placed: Placed<Item>[]; densest?: number } = $props();
  const { editor } = $derived(gestures);
  const { axis, shown, overlaid, overlayScale } = $derived(editor);
  const isAgainstVersion = $derived(editor.overlay?.version !== undefined);
  const now = $derived(new Map(placed.map((any) => [any.item.id, any])));
  const all = $derived(stack(itemsIn<Item>(overlaid, lane)));
  const { single, crowd } = $derived.by(() => {
    const view = {
      start: axis.start / overlayScale,
      end: axis.end / overlayScale,
      scale: axis.scale * overlayScale,
    };
    const hasGhost = ({ item }: Placed<Item>) =>
      isAgainstVersion ? isChanged(item, overlaid!, now.get(item.id)?.item, shown) : lane.kind !== 'cue';
    return inView(all.filter(hasGhost), view, ({ id }) => isAgainstVersion && !now.has(id));
  });
  const isBar = (item: Item) => item.kind === 'wave' || (lane.kind === 'enemy' && isRepeating(item));
</script>

<Crowd {gestures} {lane} {crowd} isGhost />
{#each single as old (old.item.id)}
  {const { item } = $derived(old)}
  {const twin = $derived(isAgainstVersion ? now.get(item.id) : undefined)}
  {const { top, height } = $derived(rowBox(twin ?? old, lane.height))}
  {const left = $derived(axis.clampedX(openingOf(overlaid!, item) * overlayScale))}
  {const right = $derived(axis.clampedX(item.end * overlayScale))}
  {const middle = $derived(top + height / 2)}
  {#if item.kind === 'wave' || isBar(item)}
    <rect class="ghost" x={left} y={top + 0.5} width={Math.max(2, right - left)} height={height - 1} rx="4" />
  {:else}
    <path
      class="ghost"
      d={shapeOf(item, lane, radiusOf(item, lane, height, densest))}
      transform="translate({right} {middle})"
    />
  {/if}
  {#if twin && isBar(item)}
    {const edge = $derived(Math.abs(twin.item.time - item.time) > 1e-6 ? 'time' : 'end')}
    <Arrow from={axis.clampedX(item[edge])} to={axis.clampedX(twin.item[edge])} y={top + height - 4} />
  {:else if twin?.item.kind === 'group'}
    <Arrow
      from={right}
      to={axis.clampedX(twin.item.end)}
      y={middle}
      gap={radiusOf(twin.item, lane, height, densest) + 3}
    />
  {:else if isAgainstVersion}
    <path
      class="gone"
      role="img"
      aria-label={t('lanes.gone', { time: formatClock(item.time) })}
      d="M{(isBar(item) ? (left + right) / 2 : right) - 4} {middle - 4}l8 8m0 -8l-8 8"
    />
  {/if}
{/each}
