<!-- Draws what lies over the cells: the selection's frame and fill handle, the cursor, and where a drag would drop. -->
<script lang="ts">
  import { areaBetween } from '../../../../core/excel/areas';
  import type { Snippet } from 'svelte';
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';
  import { GUTTER_WIDTH, heightOf, ROW_HEIGHT, type Range } from '../state/geometry';
  import type { Gestures } from './gestures.svelte';

  const {
    editor,
    gestures,
    scrollLeft,
    children,
  }: { editor: TableEditor; gestures: Gestures; scrollLeft: number; children: Snippet } = $props();
  const { layout, selection, rows } = $derived(editor);

  function styleOf(range: Range): string {
    const [first, last] = [layout.columns[range.left], layout.columns[range.right]];
    if (!first || !last) return '';
    const left = layout.leftOf(first, scrollLeft);
    const width = Math.max(first.width, layout.leftOf(last, scrollLeft) + last.width - left);
    const top = layout.headerHeight + range.top * ROW_HEIGHT;
    const box = `top:${top - 1}px;left:${left - 1}px;width:${width + 1}px;height:${heightOf(range) * ROW_HEIGHT + 1}px`;
    // Frames pass under the frozen columns as they scroll, unless they start in a frozen column.
    return `${box};z-index:${first.frozenAt === undefined ? 1 : 3}`;
  }

  const dropLine = $derived.by(() => {
    const { row, column } = gestures.dropping ?? {};
    if (row !== undefined)
      return `top:${layout.headerHeight + row * ROW_HEIGHT - 2}px;left:${GUTTER_WIDTH}px;width:${layout.width - GUTTER_WIDTH}px;height:3px`;
    const left = layout.columns[column ?? 0]?.left ?? layout.width;
    return (
      column !== undefined &&
      `top:0;left:${left - 2}px;width:3px;height:${layout.headerHeight + rows.count * ROW_HEIGHT}px`
    );
  });
</script>

<div class={{ unseen: rows.lines === 0 }} style={styleOf(areaBetween(selection.cursor, selection.cursor))}>
  {@render children()}
</div>
{#if selection.last.top < rows.count}
  <div class={{ frame: !selection.isSingle }} style={styleOf(selection.last)}>
    {#if selection.ranges.length === 1}
      <button
        tabindex="-1"
        aria-label={t('table.fillHandle')}
        title={t('table.fillHint')}
        onpointerdown={(event) => (
          event.stopPropagation(),
          editor.grid?.focus(),
          gestures.dragFillHandle(event)
        )}
        ondblclick={(event) => (
          event.stopPropagation(),
          gestures.fillTo({ ...selection.last, bottom: rows.count - 1 })
        )}
      ></button>
    {/if}
  </div>
{/if}
{#if gestures.filling}<div class="filling" style={styleOf(gestures.filling)}></div>{/if}
{#if dropLine}<div class="drop" style={dropLine}></div>{/if}

<style>
  div {
    position: absolute;
    pointer-events: none;
  }
  .unseen {
    opacity: 0;
  }
  .frame {
    border: 1px solid var(--accent);
  }
  .filling {
    border: 1px dashed var(--accent);
  }
  .drop {
    z-index: 6;
    background: var(--accent);
  }
  button {
    position: absolute;
    right: -4px;
    bottom: -4px;
    width: 9px;
    height: 9px;
    border: 1px solid var(--surface);
    background: var(--accent);
    cursor: crosshair;
    pointer-events: auto;
  }
</style>
