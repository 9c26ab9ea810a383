<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import {
    numberOf,
    type CellChange,
    type ColumnChange,
    type RowChange,
    type TableChanges,
  } from '../../../core/diff/changes';
  import { describeDifference } from '../../../core/diff/describe';
  import { describeRow } from '../../../core/diff/nesting';
  import { t, words } from '../../state/words.svelte';
  import { shortenPair } from './shorten';

  const SIGNS = { added: '+', removed: '−', changed: '•', same: '' };

  interface Props {
    table: TableChanges;
    columns: ColumnChange[];
    /** The indices in `columns` of the columns to show. */
    shown: number[];
    rows: RowChange[];
    isSideBySide: boolean;
    onrestore?(row: RowChange, column?: string): void;
  }

  const { table, columns, shown, rows, isSideBySide, onrestore }: Props = $props();
  /** A side-by-side diff has a before half and an after half. An inline diff has one half, with no `side`. */
  const halves = $derived(
    (isSideBySide ? (['before', 'after'] as const) : ([undefined] as const)).map((side) => ({
      side,
      shown: shown.filter((at) => !side || columns[at]!.state !== (side === 'before' ? 'added' : 'removed')),
    })),
  );
  const stateOf = (row: RowChange) =>
    row.isMoved ? t('rowState.moved', { from: numberOf(row.before!) }) : t(`rowState.${row.state}`);
</script>

{#snippet restore(label: string, row: RowChange, column?: string)}
  <button
    type="button"
    class="restore"
    aria-label={label}
    title={label}
    onclick={() => onrestore!(row, column)}
  >
    <Undo size={13} />
  </button>
{/snippet}

{#snippet changed(
  row: RowChange,
  { column, numbers, isRespelled, isResult }: CellChange,
  side?: 'before' | 'after',
)}
  {const [before, after] = $derived(shortenPair(row.before!.texts[column]!, row.after!.texts[column]!))}
  {#if isResult}<i role="img" aria-label={t('diff.result')} title={t('diff.result')}>ƒ</i>{/if}
  {#if side !== 'after'}<del>{before || t('diff.empty')}</del>{/if}
  {#if !side}<span class="muted" aria-hidden="true">→</span>{/if}
  {#if side !== 'before'}
    <ins>{after || t('diff.empty')}</ins>
    {#if numbers}<span class="small muted">{describeDifference(numbers, words)}</span>{/if}
    {#if isRespelled}<span class="small muted">{t('rowState.respelled')}</span>{/if}
    {#if onrestore}
      {const { name } = $derived(columns[column]!)}
      {@render restore(t('versions.restoreCell', { column: name, key: describeRow(table, row) }), row, name)}
    {/if}
  {/if}
{/snippet}

<div class="scrolls">
  <table class="plain">
    <thead>
      {#if isSideBySide}
        <tr>
          <td></td>
          {#each halves as { side, shown } (side)}
            {#if shown.length > 0}<th class="first" colspan={shown.length} scope="colgroup">
                {t(`diff.${side!}`)}
              </th>{/if}
          {/each}
        </tr>
      {/if}
      <tr>
        <th class="gutter" scope="col">{t(table.nesting ? 'diffDocument.place' : 'table.rowNumber')}</th>
        {#each halves as { side, shown } (side)}
          {#each shown as at, nth (at)}
            {const { name, state } = $derived(columns[at]!)}
            <th class={[state, { first: nth === 0 }]} scope="col">{SIGNS[state]} {name}</th>
          {/each}
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, line (line)}
        <tr>
          <th
            class={['gutter', row.state, table.nesting ? 'path' : 'small']}
            scope="row"
            title={stateOf(row)}
          >
            <span role="img" aria-label={stateOf(row)}>{row.isMoved ? '↕' : SIGNS[row.state]}</span>
            {#if table.nesting}
              <div class="place">
                {describeRow(table, row)}
                {#if row.isMoved}({numberOf(row.before!)} → {numberOf(row.after!)}){/if}
              </div>
            {:else}
              {row.isMoved ? `${numberOf(row.before!)} → ` : ''}{numberOf((row.after ?? row.before)!)}
            {/if}
            {#if onrestore && row.state !== 'same'}{@render restore(
                t('versions.restoreRow', { key: describeRow(table, row) }),
                row,
              )}{/if}
          </th>
          {#each halves as { side, shown } (side)}
            {#each shown as at, nth (at)}
              {const cell = $derived(row.cells.find(({ column }) => column === at))}
              {const { state, isKey } = $derived(columns[at]!)}
              {const own = $derived(
                side ? row[side] : state === 'removed' ? row.before : (row.after ?? row.before),
              )}
              <td
                class={[
                  own &&
                    (cell
                      ? !cell.isRespelled && (cell.isResult ? 'result' : 'changed')
                      : row.before && row.after
                        ? state
                        : row.state),
                  { first: nth === 0, key: isKey },
                ]}
              >
                <div>
                  {#if cell}{@render changed(row, cell, side)}{:else}{own?.texts[at]?.slice(0, 300)}{/if}
                </div>
              </td>
            {/each}
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  table.plain {
    width: auto;
    min-width: min(100%, 420px);
  }
  table.plain thead th {
    position: static;
    white-space: nowrap;
  }
  td,
  th {
    vertical-align: baseline;
  }
  td div {
    width: max-content;
    max-width: 44ch;
    white-space: pre-line;
  }
  .gutter {
    width: 1%;
    color: var(--muted);
    white-space: nowrap;
  }
  table.plain .path {
    color: inherit;
    font-weight: 600;
  }
  /* A long path wraps, so that the values beside it stay in view. */
  .place {
    display: inline-block;
    width: max-content;
    max-width: 32ch;
    overflow-wrap: anywhere;
    white-space: normal;
    vertical-align: top;
  }
  .gutter span {
    display: inline-block;
    width: 1.2em;
    font-weight: 700;
  }
  .first {
    border-left: 1px solid var(--line-strong);
  }
  table.plain .key {
    font-weight: 600;
  }
  table.plain .added {
    background: var(--good-soft);
  }
  table.plain .removed {
    background: var(--bad-soft);
  }
  td.removed,
  del {
    text-decoration: line-through;
  }
  td.changed {
    background: var(--accent-soft);
  }
  td.result,
  del {
    color: var(--muted);
  }
  ins {
    font-weight: 600;
    text-decoration: none;
  }
  .result ins {
    font-weight: inherit;
  }
  .restore {
    color: var(--accent);
    vertical-align: -2px;
    opacity: 0;
  }
  tr:hover .restore,
  .restore:focus-visible {
    opacity: 1;
  }
</style>
