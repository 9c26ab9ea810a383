<script lang="ts">
  import { api } from '../../backend/api';
  import Badge from '../../kit/Badge.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, words } from '../../state/words.svelte';
  import type { TableEditor } from './state/editor.svelte';

  const { editor, staleCount, refocus }: { editor: TableEditor; staleCount: number; refocus(): void } =
    $props();
  const { table, rows, layout, selection } = $derived(editor);
  const hidden = $derived(table.columns.length - layout.columns.length);

  const summary = liveQuery(() => {
    const { selected } = editor;
    void rows.version;
    return !selection.isSingle && !rows.queue.isBusy && rows.count > 0 && (() => api.summarise(selected));
  });

  const format = (value: number) =>
    value.toLocaleString(
      words.language,
      // Such a large number is shown in scientific notation, because a double does not hold its last digits.
      Math.abs(value) > Number.MAX_SAFE_INTEGER
        ? { notation: 'scientific', maximumSignificantDigits: 15 }
        : Math.abs(value) < 1
          ? { maximumSignificantDigits: 3 }
          : { maximumFractionDigits: 2 },
    );
</script>

<footer class="row small muted">
  <span>
    {rows.count === table.rows
      ? t('table.rows', { count: table.rows })
      : t('table.someRows', { shown: rows.count, rows: table.rows })}
  </span>
  {#if !rows.isInTableOrder}
    <button
      class="link"
      title={t('table.viewOnly')}
      onclick={() => tryOrNotify(() => rows.setView().then(refocus))}
    >
      {t('action.resetView')}
    </button>
  {/if}
  {#if hidden > 0}<button class="link" onclick={() => (layout.change({ hidden: [] }), refocus())}>
      {t('table.showHidden', { count: hidden })}
    </button>{/if}
  {#if table.fileName}
    <span class="clip">· {table.fileName}</span>
    {#if table.edited}<Badge label={t('table.edited')} />{/if}
  {/if}
  {#if staleCount > 0}<Badge tone="warn" label={t('table.staleCells', { count: staleCount })} />{/if}
  {#if rows.queue.isBusy}<span class="working" role="status">
      <Badge tone="warn" label={t('table.working')} />
    </span>{/if}
  <span class="grow"></span>
  {#if selection.isSingle}
    <span class="clip">{t('table.keys')}</span>
  {:else if summary.answer}
    {const { figures, filled, unknown } = $derived(summary.answer)}
    <span class="row figures" role="status" aria-label={t('table.summary')} aria-busy={!summary.isCurrent}>
      {#if unknown > 0}<Badge tone="warn" label={t('table.leftOut', { cells: unknown })} />{/if}
      {#each figures ? (['sum', 'mean', 'min', 'max'] as const) : [] as name (name)}
        <span title={String(figures![name])}>{t(`figure.${name}`)} <b>{format(figures![name])}</b></span>
      {/each}
      <span>{t('figure.count')} <b>{format(filled)}</b></span>
    </span>
  {/if}
</footer>

<style>
  footer {
    height: 26px;
    padding: 0 var(--s3);
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
  /* Most changes are over before it would be read. */
  .working {
    transition: opacity 0s 200ms;
    @starting-style {
      opacity: 0;
    }
  }
  .figures {
    flex: none;
    gap: var(--s4);
  }
  [aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0s 150ms;
  }
  b {
    color: var(--text);
    user-select: all;
  }
</style>
