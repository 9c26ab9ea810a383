<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Column, Row } from '../../../../core/tables/table';
  import Menu from '../../../kit/Menu.svelte';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t } from '../../../state/words.svelte';
  import { tableAction, contextMenu } from '../actions/actions';
  import type { TableEditor } from '../state/editor.svelte';
  import { GROUP_HEIGHT, GUTTER_WIDTH, ROW_HEIGHT, type Position } from '../state/geometry';
  import type { CellDisplay } from './cell-display.svelte';
  import CellInput from './CellInput.svelte';
  import { Gestures } from './gestures.svelte';
  import GridHeader from './GridHeader.svelte';
  import GridRow from './GridRow.svelte';
  import Overlay from './Overlay.svelte';

  const SPARE_ROWS = 3;
  const FETCHED_AHEAD = 96;
  /** The set of rendered columns is updated only once in this many pixels of scrolling. */
  const COLUMN_STRIDE = 200;

  const { editor, display, refocus }: { editor: TableEditor; display: CellDisplay; refocus(): void } =
    $props();
  const { rows, layout, selection } = untrack(() => editor);
  let viewport: HTMLDivElement;
  let input: CellInput;
  let scrollTop = $state(0);
  let scrollLeft = $state(0);
  /** The scroll position to keep showing after a jump until the new rows arrive, so that the grid is never blank. */
  let heldTop = $state<number | null>(null);
  let width = $state(0);
  let height = $state(0);
  let menu = $state.raw<{ x: number; y: number; on: 'cells' | 'rows' | 'columns' } | null>(null);
  const gestures = untrack(() => new Gestures(editor, () => viewport));

  const pageRows = $derived(Math.max(1, Math.floor((height - layout.headerHeight) / ROW_HEIGHT)));
  const drawn = $derived(rows.lines);
  const lineCount = $derived(Math.min(drawn, pageRows + 1 + SPARE_ROWS * 2));
  const firstAt = (top: number) =>
    Math.max(0, Math.min(drawn - lineCount, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS));
  const first = $derived(firstAt(heldTop ?? scrollTop));
  const shownIn = (line: number) => first + ((((line - first) % lineCount) + lineCount) % lineCount);

  const stride = $derived(Math.floor(scrollLeft / COLUMN_STRIDE));
  const columns = $derived.by(() => {
    const [from, to] = [stride * COLUMN_STRIDE, (stride + 1) * COLUMN_STRIDE + width];
    let reached = GUTTER_WIDTH;
    return layout.columns
      .filter(({ left, width, frozenAt }) => left < to && (frozenAt !== undefined || left + width > from))
      .map((shown) => {
        const frozen = shown.frozenAt === undefined ? '' : `;left:${shown.frozenAt}px`;
        const style = `width:${shown.width}px;margin-left:${shown.left - reached}px${frozen}`;
        reached = shown.left + shown.width;
        return { ...shown, style };
      });
  });

  export const visibleRows = (): Row[] =>
    Array.from({ length: lineCount }, (_, at) => rows.at(first + at)?.row ?? []).flat();

  const aroundCursor = (): [number, number] => [selection.cursor.row - 1, selection.cursor.row + 1];

  function reveal({ row, column }: Partial<Position>) {
    const nearest = (now: number, least: number, most: number) => Math.min(most, Math.max(now, least));
    if (row !== undefined)
      viewport.scrollTop = nearest(
        viewport.scrollTop,
        (row + 1) * ROW_HEIGHT + layout.headerHeight + 4 - viewport.clientHeight,
        row * ROW_HEIGHT,
      );
    const shown = layout.columns[column ?? -1];
    const frozen = layout.columns.slice(0, column).findLast(({ frozenAt }) => frozenAt !== undefined);
    const covered = frozen ? frozen.frozenAt! + frozen.width : GUTTER_WIDTH;
    if (shown)
      viewport.scrollLeft = nearest(
        viewport.scrollLeft,
        shown.left + shown.width + 4 - viewport.clientWidth,
        shown.left - covered,
      );
    onscroll();
  }

  async function catchUp() {
    for (let top; heldTop !== null && top !== scrollTop;) {
      const wanted = firstAt((top = scrollTop));
      await tryOrNotify(() =>
        rows.keepLoaded([first, first + lineCount], [wanted, wanted + lineCount], aroundCursor()),
      );
      heldTop = top;
      await new Promise(requestAnimationFrame);
    }
    heldTop = null;
  }

  function onscroll() {
    const isJump =
      Math.abs(viewport.scrollTop - scrollTop) > height && !rows.at(firstAt(viewport.scrollTop) + SPARE_ROWS);
    const startsHold = isJump && heldTop === null;
    if (startsHold) heldTop = scrollTop;
    ({ scrollTop, scrollLeft } = viewport);
    Object.assign(editor.scroll, { top: scrollTop, left: scrollLeft });
    if (startsHold) void catchUp();
  }

  function onpointerdown(event: PointerEvent) {
    const { zone, ...at } = gestures.locate(event);
    input.leave();
    if (zone && event.button === 0) gestures.press(event, at, zone);
  }

  function ondblclick(event: MouseEvent) {
    const { zone } = gestures.locate(event);
    if (zone === 'cells') input.edit();
    else if (zone === 'columns') tableAction(editor, 'editColumn').run();
  }

  function openMenu(event: MouseEvent) {
    const isOnInput = event.target instanceof HTMLTextAreaElement;
    if (isOnInput && !('idle' in event.target.dataset)) return;
    event.preventDefault();
    // The keyboard's menu key fires on the input, so the menu is for the cursor's cell and not the pointer's.
    const { zone, ...at } = isOnInput
      ? { ...selection.cursor, zone: 'cells' as const }
      : gestures.locate(event);
    if (!zone || zone === 'corner') return;
    gestures.selectForMenu(at, zone);
    menu = { x: event.clientX, y: event.clientY, on: zone };
  }

  const fit = (column: Column) =>
    layout.change({ widths: { ...layout.widths, [column.id]: layout.fittingWidth(column, visibleRows()) } });

  $effect(() => {
    void [rows.version, rows.count];
    const ahead: [number, number] = [first - FETCHED_AHEAD, first + lineCount + FETCHED_AHEAD];
    const cursor = aroundCursor();
    if (heldTop === null) untrack(() => void tryOrNotify(() => rows.keepLoaded(ahead, cursor)));
  });

  // A pane that opens takes room from the grid, and must not cover the cell that it is about.
  let sizedFor = untrack(() => editor.side);
  $effect(() => {
    void [width, height];
    untrack(() => {
      if (editor.side && editor.side !== sizedFor) reveal(selection.cursor);
      sizedFor = editor.side;
    });
  });

  onMount(() => {
    editor.grid = { focus: () => input.leave(), reveal, pageRows: () => pageRows };
    viewport.scrollTo(editor.scroll);
    // The grid does not take the focus from an input, because stepping through search results opens tables.
    if (!document.activeElement?.matches('input')) input.focus();
    if (layout.sample.length === 0)
      void tryOrNotify(
        async () => (layout.sample = (await rows.read(0, 60)).flatMap((placed) => placed?.row ?? [])),
      );
    return () => (editor.grid = undefined);
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  class="viewport"
  style:--row="{ROW_HEIGHT}px"
  style:--header="{layout.headerHeight}px"
  style:--group="{layout.groups.length > 0 ? GROUP_HEIGHT : 0}px"
  style:--gutter="{GUTTER_WIDTH}px"
  bind:this={viewport}
  bind:clientWidth={width}
  bind:clientHeight={height}
  {onscroll}
  {onpointerdown}
  onmousedown={(event) => event.target instanceof HTMLTextAreaElement || event.preventDefault()}
  {ondblclick}
  oncontextmenu={openMenu}
>
  <div
    role="grid"
    aria-label={editor.table.name}
    aria-multiselectable="true"
    aria-busy={rows.queue.isBusy || undefined}
    aria-rowcount={drawn + 1}
    aria-colcount={layout.columns.length + 1}
    style:width="{layout.width}px"
    style:height="{layout.headerHeight + drawn * ROW_HEIGHT}px"
  >
    <GridHeader
      {editor}
      headings={display.headings}
      {columns}
      resize={(event, column) => gestures.resize(event, column)}
      {fit}
      {openMenu}
    />
    <div
      role="rowgroup"
      class={{ held: heldTop !== null }}
      style:translate={heldTop === null ? undefined : `0 ${-heldTop - layout.headerHeight}px`}
    >
      {#each { length: lineCount }, line (line)}
        <GridRow {editor} {display} shown={shownIn(line)} {columns} />
      {/each}
    </div>
  </div>
  <Overlay {editor} {gestures} {scrollLeft}><CellInput bind:this={input} {editor} /></Overlay>
  <div class="below" style:width="{layout.width + 24}px">
    {#if rows.count === 0}<span class="muted">
        {t(rows.isInTableOrder ? 'table.noRows' : 'table.noMatches')}
      </span>{/if}
  </div>
</div>
{#if menu}
  {#key menu}
    <Menu
      at={menu}
      label={t(`tableMenu.${menu.on}`)}
      groups={() => contextMenu(editor, menu!.on)}
      onclosed={refocus}
    />
  {/key}
{/if}

<style>
  .viewport {
    position: relative;
    height: 100%;
    overflow: auto;
    background: var(--surface);
    user-select: none;
    contain: strict;
    overflow-anchor: none;
  }
  [role='grid'] {
    position: relative;
    cursor: cell;
  }
  .held {
    position: sticky;
    top: var(--header);
  }
  .below {
    padding: var(--s2) var(--s3) var(--s5);
    white-space: nowrap;
  }
</style>
