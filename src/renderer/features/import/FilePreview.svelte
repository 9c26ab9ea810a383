<script lang="ts">
  import { mergeChoices, type Choices, type PartChoices } from '../../../core/sources/choices';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/import';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import { baseName } from '../../kit/choose-paths';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';
  import ReadingChoices from './ReadingChoices.svelte';
  import SampleTable from './SampleTable.svelte';

  interface Props {
    file: ImportedFile;
    table?: ImportedTable;
    choices: Choices;
    choose(choices: Choices): void;
  }

  const { file, table, choices, choose }: Props = $props();
  const remarks = $derived(file.remarks.filter(({ part }) => part === undefined || part === table?.part));
  const hasChoices = $derived(Object.keys(choices).length > 0);
  const forFile = (changes: Choices) => choose(mergeChoices(choices, changes));
  const forTable = (changes: Omit<PartChoices, 'part'>) =>
    forFile({ parts: [{ part: table?.part ?? '', ...changes }] });
</script>

<div class="grow stack">
  <header class="row">
    <h3 class="clip" title={file.file}>{[baseName(file.file), table?.part].filter(Boolean).join(' › ')}</h3>
    {#if table}
      <span class="muted">{t('table.rows', { count: table.rows })}</span>
      {#if table.updates}<Badge label={t(table.merges ? 'import.updates' : 'import.replaces')} />{/if}
    {/if}
    <span class="grow"></span>
    {#if hasChoices}<Button look="quiet" label={t('import.detectAgain')} onclick={() => choose({})} />{/if}
    {#if table}
      <label class="row">
        <input
          type="checkbox"
          checked={!table.skipped}
          onchange={({ currentTarget }) => forTable({ skip: !currentTarget.checked })}
        />
        {t('import.include')}
      </label>
    {/if}
  </header>
  <ReadingChoices {file} {table} {remarks} {forFile} {forTable} />
  <ProblemList problems={file.problems} />
  {#if remarks.length > 0}<div class="remarks"><ProblemList level="warning" problems={remarks} /></div>{/if}
  {#if table && !table.skipped && file.problems.length === 0}<SampleTable {table} choose={forTable} />{/if}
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
