<script lang="ts">
  import type { Problem } from '../../../../core/base/problems';
  import Badge from '../../../kit/Badge.svelte';
  import Button from '../../../kit/Button.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t } from '../../../state/words.svelte';
  import { findings } from '../../problems/findings.svelte';
  import CellHistory from '../../versions/CellHistory.svelte';
  import { tableAction } from '../actions/actions';
  import type { TableEditor } from '../state/editor.svelte';
  import TraceTree from './TraceTree.svelte';
  import Usages from './Usages.svelte';

  const TONES = { confirmed: 'good', estimated: 'plain', recheck: 'warn', illustrative: 'warn' } as const;

  const { editor, stale }: { editor: TableEditor; stale?: Problem } = $props();
  const { cell, column, table } = $derived(editor);
  const tag = $derived(cell && editor.placed?.row.tags?.[cell.column]);
  const found = $derived((cell && findings.at(cell.table, cell.row, cell.column)) ?? []);
  const buttonFor = (name: 'note' | 'goToReferenced') => {
    const { label, disabled, run } = tableAction(editor, name);
    return { label, disabled, onclick: () => tryOrNotify(run) };
  };
</script>

<aside class="pane stack" aria-label={t('table.details')}>
  <div>
    <h2 class="clip" title={editor.address}>{editor.address}</h2>
    <p class="value">{editor.text?.slice(0, 2000)}</p>
    {#if stale}<ProblemList level="warning" problems={[stale]} />{/if}
  </div>
  {#each ['error', 'warning'] as const as level (level)}
    <ProblemList
      {level}
      problems={found
        .filter(({ severity }) => severity === level)
        .map(({ problem }) => ({ ...problem, place: undefined, cell: undefined }))}
    />
  {/each}
  {#if tag?.mark}<div><Badge tone={TONES[tag.mark]} label={t(`mark.${tag.mark}`)} /></div>{/if}
  {#if tag?.note}<p class="note">{tag.note}</p>{/if}
  <div class="row wrap">
    <Button {...buttonFor('note')} />
    {#if column?.references}<Button {...buttonFor('goToReferenced')} />{/if}
  </div>
  {#if cell && (column?.formula || editor.placed?.row.tags?.[cell.column]?.calculated)}
    <section aria-label={t('details.inputs')}>
      <h3 class="small muted">{t('details.inputs')}</h3>
      <TraceTree {cell} />
    </section>
  {/if}
  {#if cell && column}<CellHistory {cell} table={table.name} column={column.name} />{/if}
  {#if cell && table.key.length > 0}<Usages
      title={t('details.rowUsages')}
      table={table.id}
      row={cell.row}
    />{/if}
  {#if column}<Usages title={t('details.columnUsages')} table={table.id} column={column.id} />{/if}
</aside>

<style>
  aside {
    padding: var(--s3);
  }
  .value {
    font-size: var(--heading);
    overflow-wrap: anywhere;
  }
  .note {
    padding-left: var(--s2);
    border-left: 2px solid var(--accent);
    white-space: pre-wrap;
  }
</style>
