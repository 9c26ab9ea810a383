<!-- The cells of a sheet that are in view, each marked with what it is to its table. -->
<script lang="ts">
  import { cellName } from '../../../../core/excel/addresses';
  import { overlaps, type Place } from '../../../../core/excel/areas';
  import type { Area } from '../../../../core/excel/cells';
  import { parseNumber } from '../../../../core/tables/numbers';
  import { fromTo, LABEL_HEIGHT, type Axes } from './axis';
  import type { Drawing } from './drawing.svelte';
  import { regionAt, roleOf, type DrawnRegion } from './regions';

  /** How many blank cells a text may run on over. */
  const MAX_RUN = 12;

  interface Props {
    drawing: Drawing;
    axes: Axes;
    view: Area;
    cursor: Place;
    cursorId: string;
    colourOf(region: DrawnRegion): string;
  }

  const { drawing, axes, view, cursor, cursorId, colourOf }: Props = $props();
  const texts = $derived(drawing.texts!);
  const regions = $derived(drawing.regions.filter(({ area }) => overlaps(area, view)));

  function roomFor(row: number, column: number): number {
    let last = column;
    while (last < Math.min(column + MAX_RUN, axes.columns.count - 1) && !texts.at(row, last + 1)) last++;
    return axes.columns.span(column, last);
  }
</script>

{#each fromTo(view.top, view.bottom) as row (row)}
  <div
    role="row"
    aria-rowindex={row + 1}
    style:top="{axes.rows.start(row)}px"
    style:left="{axes.columns.start(view.left)}px"
    style:height="{axes.rows.span(row)}px"
  >
    {#each fromTo(view.left, view.right) as column (column)}
      {const text = $derived(texts.at(row, column))}
      {const region = $derived(regionAt(regions, { row, column }, cellName(row, column)))}
      {const role = $derived(roleOf(region, { row, column }))}
      {const isNumber = $derived(parseNumber(text.replace(/%$/, '')) !== null)}
      <div
        role="gridcell"
        id={row === cursor.row && column === cursor.column ? cursorId : undefined}
        aria-colindex={column + 1}
        data-cell-role={text || role !== 'unused' ? role : undefined}
        style:width="{axes.columns.span(column)}px"
        style:border-top-width={region?.area.top === row && role !== 'loose'
          ? `${LABEL_HEIGHT}px`
          : undefined}
        style:--region={region && colourOf(region)}
      >
        {#if text}
          <span
            class={['clip', { isNumber }]}
            style:max-width="{isNumber ? axes.columns.span(column) : roomFor(row, column)}px"
          >
            {text}
          </span>
        {/if}
      </div>
    {/each}
  </div>
{/each}

<style>
  [role='row'] {
    position: absolute;
    display: flex;
  }
  [role='gridcell'] {
    display: flex;
    flex: none;
    align-items: flex-end;
    /* A region's tint starts under its label. */
    border-top: 0 solid transparent;
    background-clip: padding-box;
    box-shadow: inset -1px -1px var(--line);
  }
  span {
    position: relative;
    flex: none;
    padding: 0 0.35em;
    line-height: var(--row-height);
  }
  .isNumber {
    margin-left: auto;
  }
</style>
