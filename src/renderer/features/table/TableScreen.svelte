<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import { tick, untrack } from 'svelte';
  import { explain } from '../../../core/i18n/explain';
  import BareMQuestion from '../../kit/BareMQuestion.svelte';
  import Banner from '../../kit/Banner.svelte';
  import Split from '../../kit/Split.svelte';
  import type { ProjectInfo, TableInfo } from '../../state/app.svelte';
  import { dialogs } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { registerActiveScreen } from '../../state/screen.svelte';
  import { tabs } from '../../state/tabs.svelte';
  import { words } from '../../state/words.svelte';
  import { tableMenu, MENUS } from './actions/actions';
  import FormulaBar from './FormulaBar.svelte';
  import { createCellDisplay } from './grid/cell-display.svelte';
  import Grid from './grid/Grid.svelte';
  import RecordPane from './record/RecordPane.svelte';
  import CellPane from './side/CellPane.svelte';
  import ChartPane from './side/ChartPane.svelte';
  import { tableEditorOf, trackQuantities } from './state/editor.svelte';
  import StatusBar from './StatusBar.svelte';
  import Toolbar from './Toolbar.svelte';

  const { project, table }: { project: ProjectInfo; table: TableInfo } = $props();
  const editor = untrack(() => tableEditorOf(project.file, table));
  let grid = $state<Grid>();
  const display = createCellDisplay(editor, () => grid?.visibleRows() ?? []);

  trackQuantities(editor);
  const question = $derived(editor.quantities.find((found) => found.question)?.question);

  /** Gives the focus back to the grid after a menu or a dialog closes, unless the form has it. */
  function refocus() {
    if (dialogs.open.length === 0 && !document.activeElement?.closest('[data-form]')) editor.grid?.focus();
  }

  registerActiveScreen({
    actions: () => MENUS.flatMap((name) => tableMenu(editor, name).flat()),
    selection: () => editor.selected,
    focus: refocus,
    showsTable: ({ parent }) => editor.side === 'record' && parent?.table === editor.id,
  });

  $effect(() => {
    const wanted = tabs.reveal;
    if (wanted?.table !== editor.id) return;
    tabs.reveal = null;
    void tryOrNotify(async () => {
      await tick();
      await editor.show(wanted);
      if (!wanted.keepsFocus) refocus();
    });
  });
</script>

{#snippet details()}<CellPane
    {editor}
    stale={editor.cell && display.whyStale(editor.cell.row, editor.cell.column)}
  />{/snippet}
{#snippet chart()}<ChartPane {editor} />{/snippet}

{#snippet form()}<RecordPane {project} {editor} />{/snippet}

{#snippet cells()}
  <Split name="table" size={64} second={editor.side === 'cell' ? details : undefined}>
    {#snippet first()}<Grid bind:this={grid} {editor} {display} {refocus} />{/snippet}
  </Split>
{/snippet}

{#snippet cellsAndForm()}
  <Split name="record" size={42} first={cells} second={editor.side === 'record' ? form : undefined} />
{/snippet}

<section aria-label={table.name}>
  <h1 class="sr-only">{table.name}</h1>
  <Toolbar {editor} {refocus} />
  <FormulaBar
    {editor}
    excelFormula={editor.cell && display.excelFormulaAt(editor.cell.row, editor.cell.column)}
  />
  <Split
    name="chart"
    direction="vertical"
    size={46}
    first={cellsAndForm}
    second={editor.side === 'chart' ? chart : undefined}
  />
  <div>
    {#if question}
      <Banner icon={CircleHelp} message={explain(question, words)}>
        <BareMQuestion problem={question} onanswer={refocus} />
      </Banner>
    {/if}
  </div>
  <StatusBar {editor} {refocus} staleCount={display.staleCount} />
</section>

<style>
  section {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto auto / minmax(0, 1fr);
  }
</style>
