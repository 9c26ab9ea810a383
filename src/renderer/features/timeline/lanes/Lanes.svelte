<script lang="ts">
  import { untrack } from 'svelte';
  import { copyItems } from '../../../../core/timelines/gestures/clipboard';
  import Menu from '../../../kit/Menu.svelte';
  import { isComposing, keysOf } from '../../../state/keys';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t, text } from '../../../state/words.svelte';
  import { editMenu, fieldsOf, nudge, paste, removeSelected, timelineActions } from '../actions/actions';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { Gestures } from '../state/gestures.svelte';
  import { layOut, type Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import CurveLane from './CurveLane.svelte';
  import OutputLane from './OutputLane.svelte';
  import PhaseLane from './PhaseLane.svelte';
  import Ruler from './Ruler.svelte';
  import TriggerLane from './TriggerLane.svelte';

  /** Without `live` it is only a picture, with no simulation under it. */
  const props: { editor: TimelineEditor; live?: LiveRun } = $props();
  const { editor, live } = untrack(() => props);
  const { axis } = editor;
  const clipId = $props.id();
  let frame: HTMLDivElement;
  let surface: SVGSVGElement;
  let room = $state(0);
  let pointed = $state<number | null>(null);
  let menu = $state.raw<{ x: number; y: number } | null>(null);

  const { shown } = $derived(editor);
  const lanes = $derived(
    layOut(editor.saved!, editor.overlaid, live ? room : 0).filter(({ kind }) => live || kind !== 'output'),
  );
  const height = $derived(lanes.at(-1)!.top + lanes.at(-1)!.height);
  const spawnTop = $derived(lanes.find(({ kind }) => kind === 'enemy' || kind === 'cue')!.top);
  const gestures = new Gestures(
    editor,
    () => lanes,
    () => surface,
  );
  editor.focus = () => frame?.focus({ preventScroll: true });

  const labelOf = (lane: Lane) =>
    lane.kind === 'enemy'
      ? lane.name
      : lane.kind === 'curve'
        ? text(fieldsOf('phases')[lane.name]!.label)
        : t(`lane.${lane.name}`);
  const lines = (times: number[], top = 0) =>
    times.map((seconds) => `M${axis.x(seconds).toFixed(1)} ${top}V${height}`).join('');

  function onpointerdown(event: PointerEvent) {
    const { lane, x } = gestures.locate(event);
    if (event.button === 1) gestures.pan(event);
    else if (event.button !== 0 || x < LABELS_WIDTH - 8) return;
    else if (lane?.kind === 'output') gestures.scrub(event);
    else gestures.selectBox(event);
  }

  function onpointermove(event: PointerEvent) {
    const { lane, seconds } = event.buttons === 0 ? gestures.locate(event) : { lane: undefined, seconds: 0 };
    pointed =
      lane?.kind === 'output' && seconds >= axis.start && seconds <= shown.durationSec ? seconds : null;
  }

  function onwheel(event: WheelEvent) {
    const across = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY)
        ? event.deltaX
        : 0;
    if (event.ctrlKey || event.metaKey)
      axis.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 250), gestures.locate(event).seconds);
    else if (across !== 0) axis.show(axis.start + across / axis.scale);
    else return;
    event.preventDefault();
  }

  const endNudge = () => void (editor.isDragging || editor.commitDraft());

  function onkeydown(event: KeyboardEvent) {
    if (editor.isDragging || isComposing(event)) return;
    const keys = keysOf(event);
    if (!keys.includes('Arrow')) endNudge();
    const found = timelineActions.forKeys(editor, keys === 'Backspace' ? 'Delete' : keys);
    if (found) void (found.disabled || tryOrNotify(found.run));
    else if (keys === 'Escape' && editor.selected.length > 0) editor.select([]);
    else if (keys === 'Escape') [editor.playhead, editor.isPlaying] = [null, false];
    else if (!nudge(editor, keys)) return;
    event.preventDefault();
  }

  function onclipboard(event: ClipboardEvent) {
    if (!frame.contains(document.activeElement) || !event.clipboardData) return;
    event.preventDefault();
    const copied = event.clipboardData.getData('text/plain');
    if (event.type === 'paste') return void tryOrNotify(async () => paste(editor, copied));
    if (editor.selected.length > 0) event.clipboardData.setData('text/plain', copyItems(editor.selected));
    if (event.type === 'cut') void removeSelected(editor);
  }

  $effect(() => untrack(() => editor.focus?.()));
</script>

<svelte:document oncopy={onclipboard} oncut={onclipboard} onpaste={onclipboard} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="frame"
  role="application"
  tabindex="0"
  aria-label={t('timeline.editor', { name: editor.name })}
  bind:this={frame}
  {onkeydown}
  onkeyup={endNudge}
  onblur={endNudge}
  {onwheel}
  onmousedown={(event) => (event.preventDefault(), editor.focus?.())}
  oncontextmenu={(event) => (event.preventDefault(), (menu = { x: event.clientX, y: event.clientY }))}
>
  <div class="ruler"><Ruler {editor} {gestures} {live} /></div>
  <div class="scroller" bind:clientWidth={axis.width} bind:clientHeight={room}>
    <!-- svelte-ignore a11y_no_static_element_interactions -->
    <svg
      bind:this={surface}
      width={axis.width}
      {height}
      {onpointerdown}
      {onpointermove}
      onpointerleave={() => (pointed = null)}
      ondblclick={(event) => gestures.create(event)}
    >
      <clipPath id={clipId}><rect x={LABELS_WIDTH - 8} width={axis.width} {height} /></clipPath>
      {#each lanes as lane (`${lane.kind} ${lane.name}`)}
        <rect class={['back', lane.kind]} y={lane.top} width={axis.width} height={lane.height} />
        <path class={['rule', { strong: lane.startsGroup }]} d="M0 {lane.top - 0.5}H{axis.width}" />
        <svg y={lane.top} width={LABELS_WIDTH - 12} height={lane.height}>
          <text class={['name', lane.kind]} x="12" y={lane.height / 2}>{labelOf(lane)}</text>
        </svg>
      {/each}
      <g clip-path="url(#{clipId})">
        <path class="grid" d={lines(axis.ticks)} />
        <path class="boundary" d={lines(shown.phases.map(({ time }) => time))} />
        {#each shown.triggers.filter(({ isSpike }) => isSpike) as { row, time } (row)}
          <rect
            class="window"
            x={axis.x(time - shown.boostSec)}
            y={spawnTop}
            width={shown.boostSec * axis.scale}
            height={height - spawnTop}
          />
          <path class="spike" d={lines([time], spawnTop)} />
        {/each}
        <rect
          class="after"
          x={axis.x(shown.durationSec)}
          width={Math.max(0, axis.width - axis.x(shown.durationSec))}
          {height}
        />
        {#each lanes as lane (`${lane.kind} ${lane.name}`)}
          <g transform="translate(0 {lane.top})" role="group" aria-label={labelOf(lane)}>
            {#if lane.kind === 'output'}
              <OutputLane {editor} live={live!} {lane} {pointed} />
            {:else if lane.kind === 'curve'}
              <CurveLane {editor} {gestures} {lane} />
            {:else if lane.kind === 'phases' || (lane.kind === 'cue' && lane.name === 'music')}
              <PhaseLane {editor} {gestures} {lane} />
            {:else}
              <TriggerLane {editor} {gestures} {live} {lane} />
            {/if}
          </g>
        {/each}
        {#if gestures.guide !== null}<path class="guide" d={lines([gestures.guide])} />{/if}
        {#if editor.playhead !== null}<path class="playhead" d={lines([editor.playhead])} />{/if}
        {#if pointed !== null}<path class="boundary" d={lines([pointed])} />{/if}
        {#if gestures.box}<rect class="box" {...gestures.box} />{/if}
      </g>
    </svg>
  </div>
</div>
{#if menu}
  {#key menu}<Menu
      at={menu}
      label={t('timeline.edit')}
      groups={() => editMenu(editor)}
      onclosed={editor.focus}
    />{/key}
{/if}

<style>
  .frame {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
    outline: none;
    background: var(--surface);
    font-size: 11px;
    user-select: none;
  }
  .frame:focus-visible .ruler {
    box-shadow: inset 3px 0 var(--accent);
  }
  .ruler {
    border-bottom: 1px solid var(--line-strong);
    background: var(--page);
    overflow: hidden;
  }
  .scroller {
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  svg {
    display: block;
  }
  /* Without weight, so that each lane can say otherwise. */
  :where(.frame) :global(:where(text)) {
    fill: var(--muted);
    dominant-baseline: central;
    pointer-events: none;
  }
  .frame :global(:is(g, rect):focus) {
    outline: none;
  }
  .frame :global(.ghost) {
    fill: none;
    stroke: var(--muted);
    stroke-dasharray: 3 2;
    pointer-events: none;
  }
  .back {
    fill: transparent;
  }
  .back.output {
    fill: var(--page);
    cursor: ew-resize;
  }
  .name {
    font-size: var(--small);
  }
  .name:is(.enemy, .phases, .output) {
    fill: var(--text);
  }
  .rule,
  .grid {
    stroke: var(--line);
    opacity: 0.6;
  }
  .strong,
  .boundary {
    stroke: var(--line-strong);
    opacity: 0.8;
  }
  .window,
  .spike,
  .after,
  .grid,
  .boundary,
  .guide,
  .playhead {
    pointer-events: none;
  }
  .window {
    fill: var(--boost);
    opacity: 0.13;
  }
  .spike {
    stroke: var(--spike);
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
