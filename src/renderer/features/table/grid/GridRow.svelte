<!-- One line of the grid. A fixed set of these is reused to show different rows as the grid scrolls. -->
<script lang="ts">
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';
  import { ROW_HEIGHT } from '../state/geometry';
  import { isNumbered } from '../state/headings';
  import type { ShownColumn } from '../state/layout.svelte';
  import type { CellDisplay } from './cell-display.svelte';

  interface Props {
    editor: TableEditor;
    display: CellDisplay;
    shown: number;
    columns: (ShownColumn & { style: string })[];
  }

  const { editor, display, shown, columns }: Props = $props();
  const placed = $derived(shown < editor.rows.count ? editor.rows.drawnAt(shown) : undefined);
  const cells = $derived(columns.map(({ column }) => placed && display.of(placed.row, column)));
  const ranges = $derived(
    editor.selection.ranges.filter(({ top, bottom }) => shown >= top && shown <= bottom),
  );
</script>

<div
  class="line"
  role="row"
  aria-rowindex={shown + 2}
  style:top="{editor.layout.headerHeight + shown * ROW_HEIGHT}px"
>
  <div
    role="rowheader"
    title={shown < editor.rows.count ? undefined : t('table.addRow')}
    class={['small', { current: ranges.length > 0, moved: !editor.rows.isInTableOrder }]}
  >
    {shown < editor.rows.count ? (placed?.index ?? shown) + 1 : '+'}
  </div>
  {#each columns as { column, index, style, frozenAt }, at (column.id)}
    {const cell = $derived(cells[at])}
    <div
      role="gridcell"
      class="{cell?.classes} {frozenAt === undefined ? '' : 'frozen'}"
      style={cell?.heat === undefined
        ? style
        : `${style};--fill:color-mix(in oklab,var(--heat) ${Math.round(cell.heat * 100)}%,var(--surface))`}
      aria-colindex={index + 2}
      aria-selected={ranges.some(({ left, right }) => index >= left && index <= right)}
      aria-invalid={cell?.isInvalid}
      aria-readonly={isNumbered(column) || undefined}
      title={cell?.tooltip}
      data-sign={cell?.sign}
      data-label={cell?.label || undefined}
    >
      {cell?.text}
    </div>
  {/each}
</div>

<style>
  .line {
    position: absolute;
    display: flex;
    width: 100%;
    height: var(--row);
  }
  .line > div {
    flex: none;
    height: var(--row);
    padding: 0 var(--s2);
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    overflow: clip;
    line-height: calc(var(--row) - 1px);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .line > [role='rowheader'] {
    position: sticky;
    z-index: 4;
    left: 0;
    width: var(--gutter);
    padding-left: 0;
    background: var(--page);
    color: var(--muted);
    text-align: end;
    cursor: default;
  }
  .line > .moved {
    color: var(--accent);
  }
  .line > .current {
    background: var(--accent-soft);
    color: var(--text);
  }
  [role='gridcell'] {
    background: var(--corner, none), var(--flag, none), var(--fill, var(--surface));
  }
  [role='gridcell'][aria-selected='true'] {
    background:
      var(--corner, none), var(--flag, none), linear-gradient(var(--selected) 0 0),
      var(--fill, var(--surface));
  }
  .line > .frozen {
    border-right-color: var(--line-strong);
    position: sticky;
    z-index: 2;
  }
  .number {
    text-align: end;
  }
  .result,
  .computed {
    --fill: var(--page);
  }
  .numbered,
  .ancestor {
    color: var(--muted);
  }
  .numbered {
    --fill: var(--page);
    cursor: default;
  }
  .ancestor {
    text-align: start;
  }
  .unsaved {
    --fill: color-mix(in oklab, var(--accent) 9%, var(--surface));
    --flag: linear-gradient(45deg, var(--accent) 5px, transparent 0);
  }
  .inherited {
    color: var(--muted);
    font-style: italic;
  }
  .override {
    box-shadow: inset 3px 0 var(--accent);
    color: var(--accent);
    font-weight: 600;
  }
  .noted {
    --corner: linear-gradient(225deg, var(--accent) 6px, transparent 0);
  }
  [data-sign]::before,
  .computed::before {
    float: left;
    margin: 0 var(--s1) 0 -3px;
    color: var(--muted);
    font-size: 11px;
    content: attr(data-sign) / '';
  }
  .computed:not([data-sign])::before {
    font-style: italic;
    content: 'ƒ' / '';
  }
  [data-label]::after {
    margin-left: var(--s2);
    color: var(--muted);
    content: attr(data-label) / '';
  }
  .tbd,
  .warning,
  .stale {
    --fill: var(--warn-soft);
    color: var(--warn);
  }
  .tbd {
    font-style: italic;
  }
  .warning {
    text-decoration: underline dotted;
  }
  .stale {
    text-decoration: line-through;
  }
  .invalid,
  .error {
    --fill: var(--bad-soft);
    box-shadow: inset 0 -2px var(--bad);
    color: var(--bad);
  }
</style>
