<script lang="ts" module>
  // This state is in the module, so that the last search is still there when the pane is opened again.
  const form = $state({ by: '', matchCase: false, wholeCell: false });
</script>

<script lang="ts">
  import type { Selection } from '../../../core/project/areas';
  import { api } from '../../backend/api';
  import { byValue } from '../../state/by-value.svelte';
  import { shownRows } from '../table/state/editor.svelte';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import Select from '../../kit/Select.svelte';
  import { tryEdit } from '../../kit/edits';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { isComposing } from '../../state/keys';
  import { notify } from '../../state/notices.svelte';
  import { dock, activeScreen } from '../../state/screen.svelte';
  import { revealCell, tabs } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';

  const { project }: { project: ProjectInfo } = $props();
  let field: HTMLInputElement;
  const activeTable = $derived(tabs.active?.kind === 'tables' ? tabs.active.id : undefined);
  const isEverywhere = $derived(dock.findEverywhere || activeTable === undefined);
  const tables = $derived(isEverywhere ? project.tables.map(({ id }) => id) : [activeTable!]);
  const shown = $derived(shownRows(project.file, tables));
  const search = byValue(() => ({
    text: dock.findText,
    matchCase: form.matchCase,
    wholeCell: form.wholeCell,
    tables,
    shown,
  }));
  const found = liveQuery(() => {
    const request = search();
    void project.snapshot;
    return dock.findText !== '' && (() => api.search(request));
  });
  const hits = $derived(found.answer?.hits ?? []);
  let current = $derived((void search(), -1));

  /** The keyboard keeps its place, so that it can go on to the next match. A click hands the focus to the cell. */
  function goTo(index: number, keepsFocus = true) {
    if (hits.length === 0) return;
    current = (index + hits.length) % hits.length;
    revealCell({ ...hits[current]!.cell, keepsFocus });
    document.getElementById(`hit-${current}`)?.scrollIntoView({ block: 'nearest' });
  }

  async function replace(where?: Selection) {
    const scope = where && { tables: [where.table], areas: where.areas };
    const done = await tryEdit(undefined, (consent) =>
      api.replaceText({ ...search(), by: form.by, ...scope, ...consent }),
    );
    if (done) notify({ level: 'done', message: t('find.replaced', { count: done.changed }) });
    // The focus is moved because the clicked button becomes disabled once there are no matches left.
    if (activeScreen()?.focus) activeScreen()!.focus!();
    else field?.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === 'Enter') goTo(event.shiftKey ? Math.max(current, 0) - 1 : current + 1);
    if (event.key !== 'Escape') return;
    dock.pane = null;
    activeScreen()?.focus?.();
  }

  $effect(() => {
    void dock.openCount;
    field.focus();
    field.select();
  });
</script>

<div class="row wrap form">
  <input
    bind:this={field}
    aria-label={t('find.text')}
    placeholder={t('find.text')}
    bind:value={dock.findText}
    {onkeydown}
  />
  <span class="scope">
    <Select
      aria-label={t('find.scope')}
      value={isEverywhere ? 'all' : 'table'}
      options={[
        ['table', t('find.inTable')],
        ['all', t('find.everywhere')],
      ]}
      disabled={activeTable === undefined}
      onchange={(scope) => (dock.findEverywhere = scope === 'all')}
    />
  </span>
  <Checkbox label={t('find.matchCase')} bind:checked={form.matchCase} />
  <Checkbox label={t('find.wholeCell')} bind:checked={form.wholeCell} />
  <input aria-label={t('find.by')} placeholder={t('find.by')} bind:value={form.by} />
  <Button
    label={t('find.replaceSelected')}
    disabled={hits.length === 0 || !activeScreen()?.selection}
    onclick={() => replace(activeScreen()!.selection!())}
  />
  <Button label={t('find.replaceAll')} disabled={hits.length === 0} onclick={() => replace()} />
</div>
<p class="small muted" role="status">
  {found.answer ? t('find.found', { count: found.answer.count }) : t('find.hint')}
  {#if shown.length > 0}· {t('find.onlyShown')}{/if}
</p>
<ul aria-label={t('find.results')}>
  {#each hits as { address, text, inNote }, index (index)}
    <li>
      <!-- A click that a key made has a `detail` of 0. -->
      <button
        id="hit-{index}"
        class="item"
        aria-current={index === current}
        onclick={({ detail }) => goTo(index, detail === 0)}
      >
        <span class="place clip">{address}</span><span class="grow clip">{text}</span>
        {#if inNote}<span class="small muted">{t('note.note')}</span>{/if}
      </button>
    </li>
  {/each}
  {#if found.answer && found.answer.count > hits.length}<li class="item muted">
      {t('common.andMore', { count: found.answer.count - hits.length })}
    </li>{/if}
</ul>

<style>
  .form {
    position: sticky;
    top: -4px;
    padding: var(--s1);
    background: var(--surface);
    white-space: nowrap;
  }
  .form > input {
    flex: 1 1 110px;
    width: 0;
  }
  .scope {
    flex: none;
  }
  p {
    padding: 0 var(--s2);
  }
  .item {
    min-height: 24px;
    scroll-margin-top: 40px;
  }
  .place {
    min-width: min(280px, 40%);
    max-width: 60%;
    color: var(--accent);
  }
</style>
