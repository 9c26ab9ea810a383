<!-- A wave or a repeating group: a body to move, and handles at its end to stretch. -->
<script lang="ts" module>
  export interface EndHandle {
    name: 'end' | 'count' | 'spacing';
    drag(event: PointerEvent): void;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { whyFixed } from '../../../../core/timelines/gestures';
  import type { TimelineItem } from '../../../../core/timelines/view/items';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { dragItem } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import { rowBox, type Placed } from '../state/placing';
  import Grip from './Grip.svelte';
  import { findingsOf } from './item-findings';
  import { fitting } from './labels';

  interface Props {
    gestures: Gestures;
    lane: Lane;
    placed: Placed<TimelineItem>;
    label: string;
    /** What to write on it, from the fullest to the shortest. */
    captions: string[];
    look?: string;
    /** When its body starts, if that is later than the item does. */
    opening?: number;
    /** Whether another block ends where this one starts. The first few pixels then belong to that one's edge. */
    isJoined?: boolean;
    isChanged: boolean;
    /** The first is the edge itself, and the second is a knob just inside it. */
    handles(): EndHandle[];
    /** Draws over the body, between its left, right, top and bottom. */
    inside?: Snippet<[number, number, number, number]>;
  }

  /** A wave's end can be grabbed from this many pixels past it. */
  const SEAM = 4;

  const {
    gestures,
    lane,
    placed,
    label,
    captions,
    look,
    opening,
    isJoined,
    isChanged,
    handles,
    inside,
  }: Props = $props();
  const { editor } = $derived(gestures);
  const { item } = $derived(placed);
  const { part, row } = $derived(item);
  const box = $derived(rowBox(placed, lane.height));
  const [top, height] = $derived([box.top + 1, box.height - 2]);
  const left = $derived(editor.axis.clampedX(opening ?? item.time));
  const right = $derived(Math.max(left + 4, editor.axis.clampedX(item.end)));
  const isSelected = $derived(editor.isSelected(item));
  const finding = $derived(findingsOf(editor, { part, row }));
  let isPointed = $state(false);
  const shownHandles = $derived(isPointed || (isSelected && editor.selection.length === 1) ? handles() : []);
  // The edge of a narrow block stands outside it, so that its body can still be grabbed.
  const isNarrow = $derived(right - left < 16);
  const hasKnob = $derived(shownHandles.length > 1 && right - left >= 36);
  const textLeft = $derived(Math.max(left, LABELS_WIDTH - 4) + (right - left < 30 ? 1.5 : 5));
  const marked = $derived(finding ? [...captions.map((any) => `⚠ ${any}`), '⚠'] : captions);
  const room = $derived(Math.min(right, editor.axis.width) - textLeft - (hasKnob ? 22 : 1));
  // A wave's caption is bold, and so wider.
  const within = $derived(fitting(item.kind === 'wave' ? room / 1.1 : room, marked));
  const beside = $derived(
    within || item.kind === 'wave'
      ? ''
      : fitting(Math.min(editor.axis.clampedX(placed.until), editor.axis.width) - right - 7, marked),
  );
  const caption = $derived(height < 10 ? '' : within || beside);
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<g
  class={[item.kind, look, finding?.severity, { isSelected, isChanged }]}
  onpointerenter={({ buttons }) => (isPointed = buttons === 0)}
  onpointerleave={() => (isPointed = false)}
>
  <Grip
    {label}
    aria-pressed={isSelected}
    whyFixed={() => whyFixed(editor.shown, item, 'move')}
    help={() => [finding?.message]}
    onpointerdown={(event) => dragItem(gestures, event, item)}
  >
    {#if item.kind === 'wave'}
      {const inset = $derived(isJoined ? Math.min(SEAM, (right - left) / 4) : 0)}
      <rect class="reach" x={left + inset} y={top} width={right - left - inset + SEAM} {height} />
    {/if}
    <rect class="body" x={left + 0.5} y={top} width={right - left - 1} {height} rx="3" />
  </Grip>
  {@render inside?.(left, right, top, top + height)}
  {#if caption}<text
      class={{ beside }}
      x={beside ? right + (shownHandles.length > 0 ? 7 : 4) : textLeft}
      y={top + height / 2 - (inside && height > 15 ? 1.5 : 0)}
    >
      {caption}
    </text>{/if}
  {#each shownHandles.slice(0, hasKnob ? 2 : 1) as { name, drag }, at (name)}
    <Grip
      label={t(`laneHandle.${name}`)}
      cursor={at === 0 ? 'col-resize' : 'ew-resize'}
      transform="translate({right + (isNarrow ? 4 : 0)} {top})"
      whyFixed={() => whyFixed(editor.shown, item, name)}
      help={() => [at === 0 && shownHandles.length > 1 && t('laneHandle.withAlt')]}
      onpointerdown={drag}
    >
      {#if at === 0}
        <rect class="reach" x={isNarrow ? -5 : -6} width={isNarrow ? 9 : 10} {height} />
        <rect class="edge" x="-3.5" width="3" {height} rx="1.5" />
      {:else}
        <rect class="knob" x="-22" y={height / 2 - 5.5} width="15" height="11" rx="3" />
        <path class="arrows" d="M-19.5 {height / 2}h10m-7.5 -2.5l-2.5 2.5l2.5 2.5m5 -5l2.5 2.5l-2.5 2.5" />
      {/if}
    </Grip>
  {/each}
</g>

<style>
  g {
    --own: var(--trigger);
    --strength: 22%;
  }
  .wave {
    --own: var(--accent);
    --strength: 16%;
  }
  .wave.even {
    --strength: 27%;
  }
  .spike {
    --own: var(--spike);
  }
  .shared {
    --strength: 10%;
  }
  .body {
    fill: color-mix(in oklab, var(--own) var(--strength), var(--surface));
  }
  .wave .body {
    pointer-events: none;
  }
  .group .body {
    stroke: color-mix(in oklab, var(--own) 65%, var(--surface));
  }
  .isSelected.isSelected .body {
    stroke: var(--own);
    stroke-width: 2;
  }
  text {
    fill: var(--text);
  }
  text.beside {
    fill: var(--muted);
  }
  .wave text {
    font-weight: 600;
  }
  .isChanged text {
    font-weight: 700;
  }
  .error text {
    fill: var(--bad);
  }
  .warning text {
    fill: var(--warn);
  }
  .reach {
    fill: transparent;
  }
  .edge,
  .knob {
    fill: var(--own);
  }
  .arrows {
    fill: none;
    stroke: var(--surface);
    stroke-width: 1.2;
  }
</style>
