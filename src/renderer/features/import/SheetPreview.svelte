<!-- A file's sheets with their regions to redraw, above the table that the selected region gives. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/imported-file';
  import Button from '../../kit/Button.svelte';
  import { t } from '../../state/words.svelte';
  import type { ImportPlan } from './import-plan.svelte';
  import { createDrawing } from './sheet/drawing.svelte';
  import RangeField from './sheet/RangeField.svelte';
  import RegionFields from './sheet/RegionFields.svelte';
  import SheetPicture from './sheet/SheetPicture.svelte';

  interface Props {
    file: ImportedFile;
    table?: ImportedTable;
    plan: ImportPlan;
    select(table: ImportedTable): void;
    /** The table's choices, with a place for more of them after its name. */
    fields: Snippet<[Snippet]>;
    notes: Snippet;
    sample: Snippet;
  }

  const { file, table, plan, select, fields, notes, sample }: Props = $props();
  const drawing = createDrawing({
    get file() {
      return file;
    },
    get table() {
      return table;
    },
    get choices() {
      return plan.choicesOf(file);
    },
    choose: (choices) => plan.choose(file, choices),
    select: (other) => select(other),
  });
  const { selected, sheet } = $derived(drawing);
  /** Until a region that was just drawn has been read, `table` is still the one before it. */
  const isRead = $derived(!sheet || (selected !== undefined && selected.part === table?.part));
</script>

{#snippet regionFields()}
  {#if selected}<RegionFields {drawing} region={selected} />{/if}
  {#if isRead || file.problems.length > 0}<div class="notes wide stack tight small">
      {@render notes()}
    </div>{/if}
{/snippet}

<div class="both">
  <div class="grow stack tight">
    <SheetPicture {drawing} />
    <div class="sample stack">
      {#if isRead}{@render sample()}{:else if !selected}<p class="muted">{t('sheet.noneSelected')}</p>{/if}
    </div>
  </div>
  <div class="side stack tight">
    <div class="chosen stack tight">
      {#if isRead}{@render fields(regionFields)}{:else}{@render regionFields()}{/if}
    </div>
    {#if sheet}
      <div class="sheet stack tight" role="group" aria-label={t('sheet.thisSheet')}>
        {#key sheet}<RangeField label={t('sheet.add')} take={(area) => drawing.draw(area)} />{/key}
        <Button label={t('sheet.whole')} onclick={drawing.takeWholeSheet} />
        <Button label={t('sheet.detect')} onclick={drawing.detectAgain} />
      </div>
    {/if}
  </div>
</div>

<style>
  .both {
    display: flex;
    flex: 1;
    gap: var(--s3);
    min-height: 0;
  }
  .sample {
    flex: 2.6 1 0;
    min-height: 0;
  }
  .side {
    flex: none;
    width: clamp(240px, 18vw, 320px);
    --choice-columns: 2;
  }
  .chosen {
    flex: 1;
    overflow: auto;
  }
  .notes:not(:global(:has(p))) {
    display: none;
  }
  .sheet {
    padding-top: var(--s2);
    border-top: 1px solid var(--line);
  }
</style>
