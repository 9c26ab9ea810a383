<script lang="ts">
  import { tick, untrack } from 'svelte';
  import Menu from '../../../kit/Menu.svelte';
  import { app } from '../../../state/app.svelte';
  import { t } from '../../../state/words.svelte';
  import { editMenu } from '../actions/actions';
  import { amountLanesOf } from '../curves/amount-lanes';
  import { foldedIn } from '../state/folds';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { Gestures } from '../state/gestures.svelte';
  import { heightOf, isReadOnly, layOut } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import AddLane from './AddLane.svelte';
  import DragNote from './DragNote.svelte';
  import { endNudge, handleClipboard, handleKey } from './keyboard';
  import LaneStack from './LaneStack.svelte';
  import Ruler from './Ruler.svelte';

  /** The curves stay in view while the other lanes scroll, unless they would take more than this share of the room. */
  const MOST_PINNED = 0.55;

  /** Without `live` it is only a picture, with no simulation under it, and with the exact curves only if asked. */
  const props: { editor: TimelineEditor; live?: LiveRun; showsAmounts?: boolean } = $props();
  const { editor, live, showsAmounts } = untrack(() => props);
  const { axis } = editor;
  let frame: HTMLDivElement;
  let scroller: HTMLDivElement;
  let upper: HTMLDivElement;
  let lower: HTMLDivElement;
  let room = $state(0);
  let menu = $state.raw<{ x: number; y: number } | null>(null);

  const { overlaid, addedEnemies } = $derived(editor);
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
  const edited = $derived(lanes.filter((lane) => !isReadOnly(lane)));
  const curves = $derived(lanes.filter(isReadOnly));
  const pinned = $derived(live && heightOf(curves) <= room * MOST_PINNED ? heightOf(curves) : 0);
  const gestures = new Gestures(
    editor,
    () => lanes,
    (clientY) => {
      const { left, top } = lower.getBoundingClientRect();
      return clientY >= top ? { left, top: top - heightOf(edited) } : upper.getBoundingClientRect();
    },
  );
  editor.focus = () => frame?.focus({ preventScroll: true });

  async function revealEnemy(name: string) {
    await tick();
    const added = lanes.find((lane) => lane.kind === 'enemy' && lane.name === name);
    if (added) scroller.scrollTo({ top: added.top - (room - pinned) / 2 });
    editor.focus?.();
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
    <div
      class="scroller"
      style:scroll-padding-bottom="{pinned}px"
      bind:this={scroller}
      bind:clientWidth={axis.width}
      bind:clientHeight={room}
    >
      <div class="part" bind:this={upper}><LaneStack {gestures} {live} lanes={edited} /></div>
      <div class={['part', { isPinned: pinned > 0 }]} bind:this={lower}>
        {#if curves.length > 0}<LaneStack {gestures} {live} lanes={curves} />{/if}
      </div>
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
    contain: content;
  }
  .scroller {
    position: relative;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  /* Each is laid out and painted by itself, apart from the rest of the window. */
  .part {
    position: relative;
    contain: content;
    background: var(--surface);
  }
  .isPinned {
    position: sticky;
    bottom: 0;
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
</style>
