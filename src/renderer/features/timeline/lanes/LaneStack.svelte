<!-- Some lanes that lie one under another, with their names and the lines that run through them. -->
<script lang="ts">
  import { itemsOfKind } from '../../../../core/timelines/view/items';
  import FoldButton from './FoldButton.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { laneIdOf } from '../state/contents';
  import type { Gestures } from '../state/gestures.svelte';
  import { heightOf, isReadOnly, type Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import Backdrop from './Backdrop.svelte';
  import { isRepeating, labelOf } from './labels';
  import LaneBody from './LaneBody.svelte';
  import LaneName from './LaneName.svelte';

  /** Markers are sized as if one had at least this count, so that a lone enemy is not drawn as a swarm. */
  const LEAST_DENSEST = 20;

  const { gestures, live, lanes }: { gestures: Gestures; live?: LiveRun; lanes: Lane[] } = $props();
  const { editor } = $derived(gestures);
  const { axis, shown, overlaid } = $derived(editor);
  const saved = $derived(editor.saved!);
  const clipId = $props.id();
  let pointed = $state<number | null>(null);

  const top = $derived(lanes[0]?.top ?? 0);
  /** All heights are measured from the timeline's first lane, which may be in another stack. */
  const height = $derived(top + heightOf(lanes));
  const spawnTop = $derived(lanes.find(({ kind }) => kind === 'enemy' || kind === 'cue')?.top ?? 0);
  const endX = $derived(shown.plan.lengthSec === null ? axis.width : axis.clampedX(shown.plan.lengthSec));
  const densest = $derived(
    [saved, overlaid]
      .flatMap((any) => (any ? itemsOfKind(any, 'group') : []))
      .reduce((most, item) => (isRepeating(item) ? most : Math.max(most, item.group.count)), LEAST_DENSEST),
  );

  const lineAt = (seconds: number) => `M${axis.x(seconds).toFixed(1)} 0V${height}`;

  function onpointerdown(event: PointerEvent) {
    const { lane, x } = gestures.locate(event);
    if (event.button === 1) gestures.pan(event);
    else if (event.button !== 0 || x < LABELS_WIDTH - 8) return;
    else if (isReadOnly(lane)) gestures.scrub(event);
    else gestures.selectBox(event);
  }

  function onpointermove(event: PointerEvent) {
    const { lane, seconds } = event.buttons === 0 ? gestures.locate(event) : { lane: undefined, seconds: 0 };
    pointed = isReadOnly(lane) && seconds >= axis.start && seconds <= editor.lengthSec ? seconds : null;
  }
</script>

<div class="names" style:top="{-top}px">
  {#each lanes as lane (laneIdOf(lane))}{#if lane.kind === 'fold'}<FoldButton
        timeline={saved}
        {lane}
      />{:else}<LaneName {editor} {lane} />{/if}{/each}
</div>
<!-- svelte-ignore a11y_no_static_element_interactions -->
<svg
  width={axis.width}
  height={height - top}
  viewBox="0 {top} {axis.width} {height - top}"
  {onpointerdown}
  {onpointermove}
  onpointerleave={() => (pointed = null)}
  ondblclick={(event) => gestures.create(event)}
>
  <clipPath id={clipId}><rect x={LABELS_WIDTH - 8} width={axis.width} {height} /></clipPath>
  {#each lanes as lane (laneIdOf(lane))}
    <rect class={['back', lane.kind]} y={lane.top} width={axis.width} height={lane.height} />
    <path
      class={['rule', { strong: lane.startsGroup }]}
      d="M0 {lane.top + (top > 0 && lane.top === top ? 0.5 : -0.5)}H{axis.width}"
    />
  {/each}
  <g clip-path="url(#{clipId})">
    <rect class="after" x={endX} width={Math.max(0, axis.width - endX)} {height} />
    <Backdrop {editor} {height} {spawnTop} />
    {#each lanes as lane (laneIdOf(lane))}
      <g transform="translate(0 {lane.top})" role="group" aria-label={labelOf(saved, lane)}>
        <LaneBody {gestures} {live} {lane} {pointed} {densest} />
      </g>
    {/each}
    <!-- What is planned after the end never comes, so it is dimmed. -->
    {#if axis.whole > editor.lengthSec}<rect
        class="after veil"
        x={endX}
        width={Math.max(0, axis.width - endX)}
        {height}
      />{/if}
    {#if gestures.guide !== null}<path class="guide" d={lineAt(gestures.guide)} />{/if}
    {#if editor.playhead !== null}<path class="playhead" d={lineAt(editor.playhead)} />{/if}
    {#if pointed !== null}<path class="boundary" d={lineAt(pointed)} />{/if}
    {#if gestures.box}<rect class="box" {...gestures.box} />{/if}
  </g>
</svg>

<style>
  .names {
    position: absolute;
  }
  svg {
    display: block;
  }
  .back {
    fill: transparent;
  }
  .back.output,
  .back.amount,
  .back.fold {
    fill: var(--page);
    cursor: ew-resize;
  }
  .rule {
    stroke: var(--line);
    opacity: 0.6;
  }
  .strong,
  .boundary {
    stroke: var(--line-strong);
    opacity: 0.8;
  }
  .after,
  .boundary,
  .guide,
  .playhead {
    pointer-events: none;
  }
  .veil {
    opacity: 0.6;
  }
  .after {
    fill: var(--sunken);
  }
  .guide {
    stroke: var(--accent);
  }
  .playhead {
    stroke: var(--text);
    stroke-width: 1.5;
  }
  .box {
    fill: var(--selected);
    stroke: var(--accent);
  }
</style>
