<script lang="ts">
  import type { Snippet } from 'svelte';
  import { choicesFor, type ChoiceName, type Choices, type PartChoices } from '../../../core/sources/choices';
  import { ENCODINGS } from '../../../core/sources/encodings';
  import type { Remark } from '../../../formats/common/format';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/imported-file';
  import Badge from '../../kit/Badge.svelte';
  import FormField from '../../kit/FormField.svelte';
  import { translatedOptions } from '../../kit/lists';
  import SelectField from '../../kit/SelectField.svelte';
  import { t } from '../../state/words.svelte';
  import type { ImportPlan } from './import-plan.svelte';
  import RegionHead from './sheet/RegionHead.svelte';

  interface Props {
    file: ImportedFile;
    table?: ImportedTable;
    remarks: Remark[];
    plan: ImportPlan;
    forFile(changes: Choices): void;
    forTable(changes: Omit<PartChoices, 'part'>): void;
    /** More fields, which follow the table's name. */
    more?: Snippet;
  }

  const { file, table, remarks, plan, forFile, forTable, more }: Props = $props();
  const set = $derived(plan.setOf(file));
  const nested = $derived(plan.choicesOf(file).nested ?? file.reading.nested);
  const chosen = $derived(choicesFor(file.choices, table?.part ?? ''));
  // After these errors the file has no reading, but the controls are still offered, as they may fix it.
  const mayNeedChoices = $derived(
    file.problems.some(({ code }) => ['notText', 'unclosedQuote', 'tooManyColumns'].includes(code)),
  );
  const encoding = $derived(
    (file.problems.length > 0 ? chosen.encoding : undefined) ??
      file.reading.encoding ??
      (mayNeedChoices ? '' : undefined),
  );
  const delimiter = $derived(chosen.delimiter ?? file.reading.delimiter ?? (mayNeedChoices ? '' : undefined));
  const decimal = $derived(
    chosen.decimal ?? (table?.columns.some(({ decimalComma }) => decimalComma) ? 'comma' : 'point'),
  );
  const hasHead = $derived(table?.layout.headerRow !== undefined && table.region?.layout !== 'cells');
  const delimiters = $derived([
    [',', t('import.comma')],
    ['\t', t('import.tab')],
    [';', t('import.semicolon')],
    ['|', t('import.bar')],
    [' ', t('import.space')],
  ] as const);

  /** Adds the current value to the options if it is missing, as it can be when it was set on the command line. */
  const including = (options: readonly (readonly [string, string])[], value: string) =>
    options.some(([option]) => option === value) ? options : [[value, value] as const, ...options];

  /** Returns the label of a choice's field, with a badge if the importer had to guess that choice. */
  const field = (name: Exclude<ChoiceName, 'key' | 'types' | 'nested' | 'shapes' | 'whole'>) => ({
    label: t(`choice.${name}`),
    mark: remarks.some(({ choice }) => choice === name) ? guess : undefined,
  });
</script>

{#snippet guess()}<Badge tone="warn" label={t('import.guess')} />{/snippet}

{#snippet rowNumber(name: 'headerRow' | 'dataRow', min: number, title?: string)}
  <FormField {...field(name)}>
    {#snippet children(id)}
      <input
        {id}
        type="number"
        {min}
        {title}
        value={chosen[name] ?? table?.layout[name]}
        onchange={({ currentTarget: input }) =>
          input.value && input.checkValidity() && forTable({ [name]: input.valueAsNumber })}
      />
    {/snippet}
  </FormField>
{/snippet}

<div class="fields">
  {#if table}
    <div class={{ wide: more }}>
      <FormField {...field('name')}>
        {#snippet children(id)}
          <input
            {id}
            value={table?.name}
            onchange={({ currentTarget: { value } }) => value.trim() && forTable({ name: value })}
          />
        {/snippet}
      </FormField>
    </div>
  {/if}
  {@render more?.()}
  {#if encoding !== undefined}
    <SelectField
      {...field('encoding')}
      value={encoding}
      options={including(translatedOptions('encoding', ENCODINGS), encoding)}
      onchange={(name) => forFile({ encoding: name })}
    />
  {/if}
  {#if table && nested}
    <SelectField
      label={t('import.nested')}
      value={nested}
      options={translatedOptions('nestedAs', ['tables', 'cells'])}
      onchange={(option) => forFile({ nested: option })}
    />
  {/if}
  {#if set}
    <SelectField
      label={t('import.alikeFiles')}
      value={file.members ? 'together' : 'separate'}
      options={translatedOptions('alikeFiles', ['together', 'separate'])}
      onchange={(option) => plan.separate(set, option === 'separate')}
    />
  {/if}
  {#if delimiter !== undefined}
    <SelectField
      {...field('delimiter')}
      value={delimiter}
      options={including(delimiters, delimiter)}
      onchange={(mark) => forFile({ delimiter: mark })}
    />
  {/if}
  {#if table && hasHead}
    {#if table.region}
      <RegionHead {table} {field} choose={forTable} />
    {:else}
      {@render rowNumber('headerRow', 0, t('import.headerHelp'))}
      {@render rowNumber('dataRow', 1)}
    {/if}
  {/if}
  {#if table?.layout.headerRow !== undefined}
    <SelectField
      {...field('decimal')}
      value={decimal}
      options={[
        ['point', '1,234.5'],
        ['comma', '1.234,5'],
      ] as const}
      onchange={(mark) => forFile({ decimal: mark })}
    />
  {/if}
  {#if table && hasHead}
    <FormField {...field('comment')}>
      {#snippet children(id)}
        <input
          {id}
          maxlength="8"
          placeholder={t('import.noComments')}
          value={table.layout.comment}
          onchange={({ currentTarget }) => forTable({ comment: currentTarget.value })}
        />
      {/snippet}
    </FormField>
  {/if}
  {#if file.reading.apostrophes || chosen.apostrophes !== undefined}
    <SelectField
      {...field('apostrophes')}
      value={file.reading.apostrophes ? 'off' : 'kept'}
      options={[
        ['off', t('import.apostrophesOff')],
        ['kept', t('import.apostrophesKept')],
      ] as const}
      onchange={(option) => forFile({ apostrophes: option === 'off' })}
    />
  {/if}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(var(--choice-columns, 4), minmax(0, 1fr));
    gap: var(--s2) var(--s3);
    align-items: end;
  }
</style>
