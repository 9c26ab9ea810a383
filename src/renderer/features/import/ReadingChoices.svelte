<script lang="ts">
  import type { Snippet } from 'svelte';
  import { choicesFor, type ChoiceName, type Choices, type PartChoices } from '../../../core/sources/choices';
  import { ENCODINGS } from '../../../core/sources/encodings';
  import type { Remark } from '../../../formats/common/format';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/import';
  import Badge from '../../kit/Badge.svelte';
  import FormField from '../../kit/FormField.svelte';
  import Select from '../../kit/Select.svelte';
  import { t } from '../../state/words.svelte';

  interface Props {
    file: ImportedFile;
    table?: ImportedTable;
    remarks: Remark[];
    forFile(changes: Choices): void;
    forTable(changes: Omit<PartChoices, 'part'>): void;
  }

  const { file, table, remarks, forFile, forTable }: Props = $props();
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
</script>

{#snippet choice(name: Exclude<ChoiceName, 'key' | 'types'>, control: Snippet<[string]>)}
  <FormField label={t(`choice.${name}`)} children={control}>
    {#snippet mark()}
      {#if remarks.some((remark) => remark.choice === name)}<Badge
          tone="warn"
          label={t('import.guess')}
        />{/if}
    {/snippet}
  </FormField>
{/snippet}

{#snippet nameControl(id: string)}
  <input
    {id}
    value={table?.name}
    onchange={({ currentTarget: { value } }) => value.trim() && forTable({ name: value })}
  />
{/snippet}
{#snippet encodingControl(id: string)}
  {const options = $derived(ENCODINGS.map((name) => [name, t(`encoding.${name}`)] as const))}
  <Select
    {id}
    value={encoding!}
    options={including(options, encoding!)}
    onchange={(name) => forFile({ encoding: name })}
  />
{/snippet}
{#snippet delimiterControl(id: string)}
  <Select
    {id}
    value={delimiter!}
    options={including(delimiters, delimiter!)}
    onchange={(mark) => forFile({ delimiter: mark })}
  />
{/snippet}
{#snippet decimalControl(id: string)}
  <Select
    {id}
    value={decimal}
    options={[
      ['point', '1,234.5'],
      ['comma', '1.234,5'],
    ] as const}
    onchange={(mark) => forFile({ decimal: mark })}
  />
{/snippet}
{#snippet apostropheControl(id: string)}
  <Select
    {id}
    value={file.reading.apostrophes ? 'off' : 'kept'}
    options={[
      ['off', t('import.apostrophesOff')],
      ['kept', t('import.apostrophesKept')],
    ] as const}
    onchange={(option) => forFile({ apostrophes: option === 'off' })}
  />
{/snippet}
{#snippet headerControl(id: string)}
  <input
    {id}
    type="number"
    min="0"
    title={t('import.headerHelp')}
    value={chosen.headerRow ?? table?.layout.headerRow}
    onchange={({ currentTarget: input }) =>
      input.value && input.checkValidity() && forTable({ headerRow: input.valueAsNumber })}
  />
{/snippet}
{#snippet dataControl(id: string)}
  <input
    {id}
    type="number"
    min="1"
    value={chosen.dataRow ?? table?.layout.dataRow}
    onchange={({ currentTarget: input }) =>
      input.value && input.checkValidity() && forTable({ dataRow: input.valueAsNumber })}
  />
{/snippet}
{#snippet commentControl(id: string)}
  <input
    {id}
    maxlength="8"
    placeholder={t('import.noComments')}
    value={table?.layout.comment}
    onchange={({ currentTarget }) => forTable({ comment: currentTarget.value })}
  />
{/snippet}

<div>
  {#if table}{@render choice('name', nameControl)}{/if}
  {#if encoding !== undefined}{@render choice('encoding', encodingControl)}{/if}
  {#if delimiter !== undefined}{@render choice('delimiter', delimiterControl)}{/if}
  {#if table?.layout.headerRow !== undefined}
    {@render choice('decimal', decimalControl)}
    {@render choice('headerRow', headerControl)}
    {@render choice('dataRow', dataControl)}
    {@render choice('comment', commentControl)}
  {/if}
  {#if file.reading.apostrophes || chosen.apostrophes !== undefined}{@render choice(
      'apostrophes',
      apostropheControl,
    )}{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--s2) var(--s3);
  }
</style>
