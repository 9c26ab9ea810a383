<!-- A region's outline, with its label and, once it is selected, the handles that resize it. -->
<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import Scattered from '@lucide/svelte/icons/grip';
  import Pairs from '@lucide/svelte/icons/layout-list';
  import Rows from '@lucide/svelte/icons/rows-3';
  import type { Area } from '../../../../core/excel/cells';
  import { t } from '../../../state/words.svelte';
  import { boxOf, LABEL_HEIGHT, type Axes } from './axis';
  import { nameOf } from './drawing.svelte';
  import type { Edge } from './gestures.svelte';
  import type { DrawnRegion } from './regions';

  /** A narrow region's label has no room for its layout in words. */
  const ICONS = { rows: Rows, columns: Columns, pairs: Pairs, cells: Scattered };
  const HANDLES: Edge[][] = [
    ['top'],
    ['bottom'],
    ['left'],
    ['right'],
    ['top', 'left'],
    ['top', 'right'],
    ['bottom', 'left'],
    ['bottom', 'right'],
  ];

  interface Props {
    region: DrawnRegion;
    axes: Axes;
    /** The cells of one row that the label may lie over. */
    labelArea: Area;
    colour: string;
    isSelected: boolean;
    select(): void;
    resize(event: PointerEvent, edges: Edge[]): void;
  }

  const { region, axes, labelArea, colour, isSelected, select, resize }: Props = $props();
  const Icon = $derived(ICONS[region.layout]);
  const words = $derived(region.isSkipped ? t('importState.skipped') : t(`regionLayout.${region.layout}`));
</script>

<div
  class={{ isSelected, isSkipped: region.isSkipped }}
  style:--region={region.isSkipped ? 'var(--muted)' : colour}
>
  {#if region.layout !== 'cells' || isSelected}
    <div
      class={['outline', region.layout]}
      style={boxOf(axes, region.area, region.layout === 'cells' ? 0 : LABEL_HEIGHT)}
    >
      {#each HANDLES as edges (edges)}
        <div
          role="presentation"
          class={['handle', edges, edges.length > 1 && 'corner']}
          onpointerdown={(event) => (select(), resize(event, edges))}
        ></div>
      {/each}
    </div>
  {/if}
  <div class="track" style={boxOf(axes, labelArea)} style:height="{LABEL_HEIGHT}px">
    <button
      type="button"
      class="clip"
      tabindex="-1"
      aria-pressed={isSelected}
      onpointerdown={(event) => event.stopPropagation()}
      onclick={select}
    >
      <Icon size={13} /><b>{nameOf(region)}</b> · {words}
    </button>
  </div>
</div>

<style>
  .outline,
  .track {
    position: absolute;
    pointer-events: none;
  }
  .outline {
    box-shadow: inset 0 0 0 1.5px var(--region);
  }
  .isSelected .outline {
    z-index: 1;
    box-shadow:
      inset 0 0 0 1.5px var(--region),
      0 0 0 1.5px var(--region);
  }
  .isSkipped .outline,
  .isSelected .outline.cells {
    outline: 1.5px dashed var(--region);
    outline-offset: -1px;
    box-shadow: none;
  }
  .track {
    display: flex;
  }
  button {
    position: sticky;
    left: var(--numbers-width);
    padding: 0 6px;
    border: 1.5px solid var(--region);
    margin-top: 2px;
    border-bottom: 0;
    border-radius: var(--radius) var(--radius) 0 0;
    line-height: 1;
    background: var(--surface);
    font-size: var(--small);
    pointer-events: auto;
  }
  button :global(svg) {
    margin-right: var(--s1);
    vertical-align: -2px;
  }
  .isSelected button {
    background: color-mix(in srgb, var(--region) 40%, var(--surface));
  }
  .handle {
    position: absolute;
    inset: 0;
    pointer-events: auto;
  }
  .top {
    inset: -3px 0 auto;
  }
  .bottom {
    inset: auto 0 -3px;
  }
  .left {
    inset: 0 auto 0 -3px;
  }
  .right {
    inset: 0 -3px 0 auto;
  }
  .top,
  .bottom {
    height: 7px;
    cursor: ns-resize;
  }
  .left,
  .right {
    width: 7px;
    cursor: ew-resize;
  }
  .corner {
    inset: auto;
    width: 9px;
    height: 9px;
    cursor: nwse-resize;
  }
  .corner.top {
    top: -4px;
  }
  .corner.bottom {
    bottom: -4px;
  }
  .corner.left {
    left: -4px;
  }
  .corner.right {
    right: -4px;
  }
  .top.right,
  .bottom.left {
    cursor: nesw-resize;
  }
  .isSelected .corner {
    border: 1.5px solid var(--region);
    border-radius: 2px;
    background: var(--surface);
  }
</style>
