<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import { tick, untrack } from 'svelte';
  import { explain } from '../../../core/i18n/explain';
  import { api } from '../../backend/api';
  import AskAboutM from '../../kit/AskAboutM.svelte';
  import Banner from '../../kit/Banner.svelte';
  import Split from '../../kit/Split.svelte';
  import type { ProjectInfo, TableInfo } from '../../state/app.svelte';
  import { asked } from '../../state/asked.svelte';
  import { dialogs } from '../../state/dialogs.svelte';
  import { attempt } from '../../state/notices.svelte';
  import { standInFront } from '../../state/screen.svelte';
  import { tabs } from '../../state/tabs.svelte';
  import { words } from '../../state/words.svelte';
  import { menu, MENUS } from './actions/actions';
  import FormulaBar from './FormulaBar.svelte';
  import { cellLooks } from './grid/cell-looks.svelte';
  import Grid from './grid/Grid.svelte';
  import CellPane from './side/CellPane.svelte';
  import ChartPane from './side/ChartPane.svelte';
  import { editorOf } from './state/editor.svelte';
  import StatusBar from './StatusBar.svelte';
  import Toolbar from './Toolbar.svelte';

  const { project, table }: { project: ProjectInfo; table: TableInfo } = $props();
  const editor = untrack(() => editorOf(project.file, table));
  let grid = $state<Grid>();
  const looks = cellLooks(editor, () => grid?.visibleRows() ?? []);

  const quantities = asked(
    () => (void editor.table.revision, () => api.quantityColumns({ table: editor.id })),
  );
  $effect(() => {
    if (quantities.answer) editor.quantities = quantities.answer;
  });
  const question = $derived(editor.quantities.find((found) => found.question)?.question);

  /** After a menu or a dialog, the keys are the grid's again. */
  const refocus = () => void (dialogs.open.length === 0 && editor.grid?.focus());

  standInFront({
    actions: () => MENUS.flatMap((name) => menu(editor, name).flat()),
    selection: () => editor.selected,
    focus: refocus,
  });

  $effect(() => {
    const wanted = tabs.reveal;
    if (wanted?.table !== editor.id) return;
    tabs.reveal = null;
    void attempt(async () => {
      await tick();
      await editor.show(wanted);
      if (!wanted.keepsFocus) refocus();
    });
  });
</script>

{#snippet details()}<CellPane {editor} />{/snippet}
{#snippet chart()}<ChartPane {editor} />{/snippet}

{#snippet cells()}
  <Split name="table" size={64} second={editor.side === 'cell' ? details : undefined}>
    {#snippet first()}<Grid bind:this={grid} {editor} {looks} {refocus} />{/snippet}
  </Split>
{/snippet}

<section aria-label={table.name}>
  <h1 class="spoken">{table.name}</h1>
  <Toolbar {editor} {refocus} />
  <FormulaBar
    {editor}
    excelFormula={editor.cell && looks.excelFormulaAt(editor.cell.row, editor.cell.column)}
  />
  <Split
    name="chart"
    direction="vertical"
    size={46}
    first={cells}
    second={editor.side === 'chart' ? chart : undefined}
  />
  <div>
    {#if question}
      <Banner icon={CircleHelp} message={explain(question, words)}>
        <AskAboutM problem={question} onanswer={refocus} />
      </Banner>
    {/if}
  </div>
  <StatusBar {editor} {refocus} staleCount={looks.staleCount} />
</section>

<style>
  section {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto auto / minmax(0, 1fr);
  }
</style>
