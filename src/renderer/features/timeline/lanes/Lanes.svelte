<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { itemsOfKind } from '../../../../core/timelines/view/items';
  import Menu from '../../../kit/Menu.svelte';
  import { app } from '../../../state/app.svelte';
  import { t } from '../../../state/words.svelte';
  import { editMenu } from '../actions/actions';
  import { amountLanesOf } from '../curves/amount-lanes';
  import AmountLane from '../curves/AmountLane.svelte';
  import FoldButton from '../curves/FoldButton.svelte';
  import { foldedIn } from '../curves/folds';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { laneIdOf } from '../state/contents';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { Gestures } from '../state/gestures.svelte';
  import { layOut, type Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import AddLane from './AddLane.svelte';
  import Backdrop from './Backdrop.svelte';
  import CurveLane from './CurveLane.svelte';
  import DragNote from './DragNote.svelte';
  import GroupLane from './GroupLane.svelte';
  import { endNudge, handleClipboard, handleKey } from './keyboard';
  import KeyLane from './KeyLane.svelte';
  import { isRepeating, labelOf } from './labels';
  import LaneName from './LaneName.svelte';
  import OutputLane from './OutputLane.svelte';
  import PhaseLane from './PhaseLane.svelte';
  import Ruler from './Ruler.svelte';
  import WaveLane from './WaveLane.svelte';

  /** Markers are sized as if one had at least this count, so that a lone enemy is not drawn as a swarm. */
  const LEAST_DENSEST = 20;

  /** Without `live` it is only a picture, with no simulation under it, and with the exact curves only if asked. */
  const props: { editor: TimelineEditor; live?: LiveRun; showsAmounts?: boolean } = $props();
  const { editor, live, showsAmounts } = untrack(() => props);
  const { axis } = editor;
  const clipId = $props.id();
  let frame: HTMLDivElement;
  let scroller: HTMLDivElement;
  let surface: SVGSVGElement;
  let room = $state(0);
  let pointed = $state<number | null>(null);
  let menu = $state.raw<{ x: number; y: number } | null>(null);

  const { shown, overlaid, addedEnemies } = $derived(editor);
  const saved = $derived(editor.saved!);
  const lanes = $derived(
    layOut(
      {
        timeline: saved,
        overlaid,
        model: app.model(saved.model),
        addedEnemies,
        outputs: live ? editor.outputs : [],
        amounts: live || showsAmounts ? amountLanesOf(saved) : [],
        folded: foldedIn(saved),
      },
      live ? room : 0,
    ),
  );
  const height = $derived(lanes.reduce((sum, lane) => sum + lane.height, 0));
  const spawnTop = $derived(lanes.find(({ kind }) => kind === 'enemy' || kind === 'cue')?.top ?? 0);
  const endX = $derived(shown.plan.lengthSec === null ? axis.width : axis.clampedX(shown.plan.lengthSec));
  const densest = $derived(
    [saved, overlaid]
      .flatMap((any) => (any ? itemsOfKind(any, 'group') : []))
      .reduce((most, item) => (isRepeating(item) ? most : Math.max(most, item.group.count)), LEAST_DENSEST),
  );
  const gestures = new Gestures(
    editor,
    () => lanes,
    () => surface,
  );
  editor.focus = () => frame?.focus({ preventScroll: true });

  const isReadOnly = (lane?: Lane) => ['output', 'amount', 'fold'].includes(lane?.kind ?? '');
  const lineAt = (seconds: number) => `M${axis.x(seconds).toFixed(1)} 0V${height}`;

  async function revealEnemy(name: string) {
    await tick();
    const added = lanes.find((lane) => lane.kind === 'enemy' && lane.name === name);
    if (added) scroller.scrollTo({ top: added.top - room / 2 });
    editor.focus?.();
  }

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

  const onclipboard = (event: ClipboardEvent) =>
    frame.contains(document.activeElement) && handleClipboard(editor, event);

  $effect.pre(() => saved && untrack(() => editor.fitView()));
  $effect(() => untrack(() => live && editor.focus?.()));
</script>

<svelte:document oncopy={onclipboard} oncut={onclipboard} onpaste={onclipboard} />

<div class="lanes">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class="frame"
    role="application"
    tabindex="0"
    aria-label={t('timeline.editor', { name: editor.name })}
    bind:this={frame}
    onkeydown={(event) => handleKey(editor, event)}
    onkeyup={() => endNudge(editor)}
    onblur={() => endNudge(editor)}
    {onwheel}
    onmousedown={(event) => (event.preventDefault(), editor.focus?.())}
    oncontextmenu={(event) => (event.preventDefault(), (menu = { x: event.clientX, y: event.clientY }))}
  >
    <div class="ruler"><Ruler {editor} {gestures} {live} /></div>
    <div class="scroller" bind:this={scroller} bind:clientWidth={axis.width} bind:clientHeight={room}>
      {#each lanes as lane (laneIdOf(lane))}{#if lane.kind === 'fold'}<FoldButton
            timeline={saved}
            {lane}
          />{:else}<LaneName {editor} {lane} />{/if}{/each}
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
        {#each lanes as lane (laneIdOf(lane))}
          <rect class={['back', lane.kind]} y={lane.top} width={axis.width} height={lane.height} />
          <path class={['rule', { strong: lane.startsGroup }]} d="M0 {lane.top - 0.5}H{axis.width}" />
        {/each}
        <g clip-path="url(#{clipId})">
          <rect class="after" x={endX} width={Math.max(0, axis.width - endX)} {height} />
          <Backdrop {editor} {height} {spawnTop} />
          {#each lanes as lane (laneIdOf(lane))}
            <g transform="translate(0 {lane.top})" role="group" aria-label={labelOf(saved, lane)}>
              {#if lane.kind === 'output'}
                <OutputLane {editor} live={live!} {lane} {pointed} />
              {:else if lane.kind === 'amount'}
                <AmountLane
                  {editor}
                  name={lane.name}
                  height={lane.height}
                  {pointed}
                  targets={live?.targets}
                />
              {:else if lane.kind === 'fold'}
                {#if lane.name === 'amounts' && !lane.isOpen}
                  <AmountLane
                    {editor}
                    name={saved.plan.has.hp ? 'damageNeeded' : 'enemiesPerSec'}
                    height={lane.height}
                    {pointed}
                    isBrief
                  />
                {/if}
              {:else if lane.kind === 'curve'}
                <CurveLane {editor} {gestures} {lane} />
              {:else if lane.kind === 'phases' || (lane.kind === 'cue' && lane.name === 'music')}
                <PhaseLane {editor} {gestures} {lane} />
              {:else if lane.kind === 'waves'}
                <WaveLane {gestures} {lane} />
              {:else if lane.kind === 'keys'}
                <KeyLane {gestures} {lane} />
              {:else}
                <GroupLane {gestures} {live} {lane} {densest} />
              {/if}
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
    </div>
  </div>
  {#if live}<AddLane {editor} {lanes} onadded={revealEnemy} />{/if}
  <!-- It keeps the cursor steady, and spares the browser from finding out what is under it on every move. -->
  {#if editor.isDragging}<div
      class="shield"
      style:cursor={gestures.note?.isRefusal ? 'not-allowed' : gestures.cursor}
    ></div>{/if}
  <DragNote note={gestures.note} />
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
  .lanes {
    position: relative;
    height: 100%;
  }
  .shield {
    position: fixed;
    z-index: 9;
    inset: 0;
  }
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
    position: relative;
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
  .frame :global(.gone) {
    stroke: var(--bad);
    stroke-width: 2;
    pointer-events: none;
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
