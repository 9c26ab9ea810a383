<script lang="ts">
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import Sheet from '@lucide/svelte/icons/sheet';
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { Snippet } from 'svelte';
  import type { Problem } from '../../../core/base/problems';
  import { mergeChoices, type Choices, type PartChoices } from '../../../core/sources/choices';
  import { isAboutAbsentParents } from '../../../core/sources/absent-parents';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/imported-file';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import { folderOf, shownFrom } from '../../kit/paths';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { keyListener, keysOf } from '../../state/keys';
  import { t } from '../../state/words.svelte';
  import { hasSheets, isAboutUnlinking } from './found-tree';
  import type { ImportPlan } from './import-plan.svelte';
  import NestedFields from './NestedFields.svelte';
  import ReadingChoices from './ReadingChoices.svelte';
  import SampleTable from './SampleTable.svelte';
  import SheetPreview from './SheetPreview.svelte';

  interface Props {
    file: ImportedFile;
    table?: ImportedTable;
    plan: ImportPlan;
    showsSheet: boolean;
    select(table: ImportedTable): void;
  }

  let { file, table, plan, showsSheet = $bindable(), select }: Props = $props();
  const choices = $derived(plan.choicesOf(file));
  const parent = $derived(file.tables.find(({ part }) => part === table?.parent?.part));
  const place = $derived(shownFrom(plan.paths, file.members ? folderOf(file.file) : file.file));
  const remarks = $derived(
    file.remarks.filter(
      (remark) =>
        (remark.part ?? table?.part) === table?.part &&
        !isAboutAbsentParents(remark) &&
        !isAboutUnlinking(remark),
    ),
  );
  // The importer itself puts two choices there: the files that a set goes without, and nested values as tables.
  const hasChoices = $derived(
    Object.entries(choices).some(([name, value]) => name !== 'without' && value !== 'tables'),
  );
  const forFile = (changes: Choices) => plan.choose(file, mergeChoices(choices, changes));
  const forTable = (changes: Omit<PartChoices, 'part'>) =>
    forFile({ parts: [{ part: table?.part ?? '', ...changes }] });

  /** The heading names the file, so a problem's place need not repeat its whole path. */
  const shortened = (problems: Problem[]) =>
    problems.map((found) => ({ ...found, place: found.place?.replace(file.file, place) }));

  function undoByKeys(event: KeyboardEvent): boolean {
    const isUndo =
      keysOf(event) === 'Ctrl+Z' && !(event.target instanceof HTMLInputElement) && plan.canUndo(file);
    if (isUndo) plan.undo();
    return isUndo;
  }
</script>

{#snippet fields(more?: Snippet)}
  <ReadingChoices {file} {table} {remarks} {plan} {forFile} {forTable} {more} />
{/snippet}

{#snippet notes()}
  <ProblemList problems={shortened(file.problems)} />
  {#if remarks.length > 0}<div class={{ remarks: !showsSheet }}>
      <ProblemList level="warning" problems={shortened(remarks)} />
    </div>{/if}
{/snippet}

{#snippet sample()}
  {#if table && !table.skipped && file.problems.length === 0}
    <SampleTable {table} choose={forTable} showsHead={!showsSheet} />
  {/if}
{/snippet}

<div class={['grow stack', { tight: showsSheet }]} role="presentation" onkeydown={keyListener(undoByKeys)}>
  <header class="row">
    <h3 class="clip" title={file.file}>
      {[place, parent || table?.region ? table?.name : table?.part].filter(Boolean).join(' › ')}
    </h3>
    {#if table}
      <span class="muted">
        {file.members && !parent
          ? t('import.members', { count: file.members })
          : t('table.rows', { count: table.rows })}
      </span>
      {#if table.updates}<Badge label={t(table.merges ? 'import.updates' : 'import.replaces')} />{/if}
    {/if}
    <span class="grow"></span>
    {#if showsSheet}
      <Button
        look="icon"
        icon={Undo}
        label={t('sheet.undo')}
        disabled={!plan.canUndo(file)}
        onclick={() => plan.undo()}
      />
    {/if}
    {#if hasChoices}<Button
        look="quiet"
        label={t('import.detectAgain')}
        onclick={() => plan.choose(file, { without: choices.without })}
      />{/if}
    {#if hasSheets(file)}
      <Button
        look="quiet"
        icon={Sheet}
        label={t('sheet.show')}
        aria-pressed={showsSheet}
        onclick={() => (showsSheet = !showsSheet)}
      />
    {/if}
    {#if table}
      <label class="row">
        <input
          type="checkbox"
          checked={!table.skipped}
          disabled={parent?.skipped}
          onchange={({ currentTarget }) => forTable({ skip: !currentTarget.checked })}
        />
        {t('import.include')}
      </label>
    {/if}
    {#if plan.canExclude(file)}
      <Button
        look="icon"
        icon={CircleMinus}
        label={t('import.leaveOutFile')}
        onclick={() => plan.leaveOut(file.file)}
      />
    {/if}
  </header>
  {#if showsSheet}
    {#key file.file}<SheetPreview {file} {table} {plan} {select} {fields} {notes} {sample} />{/key}
  {:else}
    {@render fields()}
    {#if table && !table.skipped}<NestedFields {file} {table} {choices} {forFile} />{/if}
    {@render notes()}
    {@render sample()}
  {/if}
</div>

<style>
  header {
    flex: none;
    height: var(--control);
    white-space: nowrap;
  }
  .remarks {
    flex: none;
    max-height: 120px;
    overflow: auto;
  }
</style>
