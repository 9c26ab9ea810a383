<!-- A sheet as Excel shows it, with its regions outlined. Only what is in view is drawn. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { areaBetween, contains } from '../../../../core/excel/areas';
  import { columnLetters } from '../../../../core/tables/names';
  import { readTheme } from '../../../charts/theme';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import { app } from '../../../state/app.svelte';
  import { keyListener } from '../../../state/keys';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { t } from '../../../state/words.svelte';
  import { boxOf, fromTo, LETTERS_HEIGHT } from './axis';
  import type { Drawing } from './drawing.svelte';
  import type { Gestures } from './gestures.svelte';
  import RegionOutline from './RegionOutline.svelte';
  import type { DrawnRegion } from './regions';
  import SheetCells from './SheetCells.svelte';
  import { labelPlace, type Viewport } from './viewport.svelte';

  const LABEL_WIDTH = 300;

  interface Props {
    drawing: Drawing;
    view: Viewport;
    gestures: Gestures;
    /** The id of the line that says what the keys and the pointer do. */
    helpId: string;
  }

  const { drawing, view = $bindable(), gestures, helpId }: Props = $props();
  const cursorId = $props.id();
  const { axes, shown } = $derived(view);
  const { stroke, cursor } = $derived(gestures);
  const marked = $derived(stroke?.area ?? drawing.selected?.area);
  const theme = $derived((void app.isDark, readTheme()));
  const colourOf = (region: DrawnRegion) => theme.series(drawing.regions.indexOf(region));
  let grid: HTMLElement;

  const loading = liveQuery(() => {
    const [{ texts }, area] = [drawing, shown];
    return texts && (() => texts.load(area));
  });

  onMount(() => view.noteScroll());

  $effect(() => {
    const { selected } = drawing;
    if (view.height > 0) untrack(() => gestures.follow(selected));
  });

  /** A label may run on past a narrow region, but not into the next one. */
  function labelArea(region: DrawnRegion) {
    const { top, left, right } = labelPlace(region);
    const later = drawing.regions
      .map(labelPlace)
      .filter((other) => other.top <= top && other.bottom >= top && other.left > left);
    const end = Math.max(right, axes.columns.indexAt(axes.columns.start(left) + LABEL_WIDTH));
    return { top, bottom: top, left, right: Math.min(end, ...later.map((other) => other.left - 1)) };
  }
</script>

<ProblemList problems={loading.problems} />
<div
  class="scroller"
  tabindex="-1"
  style:--numbers-width="{view.numbersWidth}px"
  style:--row-height="{view.rowHeight}px"
  style:grid-template="{LETTERS_HEIGHT}px {axes.rows.start(axes.rows.count)}px / {view.numbersWidth}px {axes.columns.start(
    axes.columns.count,
  )}px"
  bind:this={view.element}
  bind:clientWidth={view.width}
  bind:clientHeight={view.height}
  onscroll={() => view.noteScroll()}
>
  <div class="corner"></div>
  <div class="letters" aria-hidden="true">
    {#each fromTo(shown.left, shown.right) as column (column)}
      <span
        class={{ isMarked: marked && column >= marked.left && column <= marked.right }}
        style:left="{axes.columns.start(column)}px"
        style:width="{axes.columns.span(column)}px"
      >
        {columnLetters(column)}
      </span>
    {/each}
  </div>
  <div class="numbers" aria-hidden="true">
    {#each fromTo(shown.top, shown.bottom) as row (row)}
      <span
        class={{ isMarked: marked && row >= marked.top && row <= marked.bottom }}
        style:top="{axes.rows.start(row)}px"
        style:height="{axes.rows.span(row)}px"
      >
        {row + 1}
      </span>
    {/each}
  </div>
  <div
    class="cells"
    role="presentation"
    onpointerdown={(event) => gestures.press(event)}
    onmousedown={(event) => (event.preventDefault(), grid.focus({ preventScroll: true }))}
  >
    <div
      role="grid"
      tabindex="0"
      aria-label={t('sheet.picture')}
      aria-describedby={helpId}
      aria-readonly="true"
      aria-rowcount={axes.rows.count}
      aria-colcount={axes.columns.count}
      aria-activedescendant={contains(shown, cursor) ? cursorId : undefined}
      style:font-size="{12 * view.zoom}px"
      bind:this={grid}
      onkeydown={keyListener((event) => gestures.key(event))}
    >
      <SheetCells {drawing} {axes} view={shown} {cursor} {cursorId} {colourOf} />
    </div>
    {#each drawing.regions as region (region.part)}
      <RegionOutline
        {region}
        {axes}
        labelArea={labelArea(region)}
        colour={colourOf(region)}
        isSelected={region === drawing.selected}
        select={() => gestures.select(region)}
        resize={(event, edges) => gestures.resize(event, region, edges)}
      />
    {/each}
    <div class="cursor" style={boxOf(axes, areaBetween(cursor, cursor))}></div>
    {#if stroke}<div
        class={['stroke', stroke.problem && 'isRefused']}
        style={boxOf(axes, stroke.area)}
      ></div>{/if}
  </div>
</div>

<style>
  .scroller {
    display: grid;
    flex: 1;
    min-height: 0;
    outline: none;
    overflow: auto;
    user-select: none;
    isolation: isolate;
    overflow-anchor: none;
  }
  .scroller:has([role='grid']:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 0;
  }
  .corner,
  .letters,
  .numbers {
    position: sticky;
    z-index: 3;
    background: var(--sunken);
    color: var(--muted);
    font-size: 11px;
  }
  .corner {
    z-index: 4;
    top: 0;
    left: 0;
  }
  .letters {
    top: 0;
  }
  .numbers {
    left: 0;
  }
  span {
    position: absolute;
    display: grid;
    width: 100%;
    height: 100%;
    box-shadow: inset -1px -1px var(--line);
    line-height: min(20px, var(--row-height));
    place-items: end center;
  }
  .isMarked {
    background: var(--accent-soft);
    color: var(--text);
  }
  .cells {
    position: relative;
    overflow: clip;
    cursor: cell;
  }
  [role='grid'] {
    height: 100%;
    outline: none;
  }
  .cursor,
  .stroke {
    position: absolute;
    z-index: 2;
    pointer-events: none;
  }
  [role='grid']:focus ~ .cursor {
    border: 2px solid var(--text);
  }
  .stroke {
    border: 2px dashed var(--accent);
    background: var(--selected);
  }
  .isRefused {
    border-color: var(--bad);
    background: color-mix(in srgb, var(--bad) 14%, transparent);
  }
</style>
