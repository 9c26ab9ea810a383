<script lang="ts">
  import { untrack } from 'svelte';
  import { prefixType } from '../../../../core/sources/declared-types';
  import { withParentheses } from '../../../../core/syntax/parse';
  import { BARE_M_MEANINGS, COLUMN_TYPES, type Column, type ColumnType } from '../../../../core/tables/table';
  import { api } from '../../../backend/api';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import FormulaInput from '../../../kit/FormulaInput.svelte';
  import FormField from '../../../kit/FormField.svelte';
  import Modal from '../../../kit/Modal.svelte';
  import Select from '../../../kit/Select.svelte';
  import { applyEdit } from '../../../kit/edits';
  import { app } from '../../../state/app.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';

  /** Without a `column`, the form adds a new one. `formula` is the initial text of the formula field. */
  const props: Closable<void> & { editor: TableEditor; column?: Column; after?: number; formula?: string } =
    $props();
  const { editor, column, after, close } = untrack(() => props);
  const startingFormula = untrack(() => props.formula) ?? column?.formula;
  const KINDS = ['values', 'helper', 'filled'] as const;

  let name = $state(column?.name ?? '');
  let description = $state(column?.description ?? '');
  let chosenType = $state<ColumnType | undefined>(column?.helper ? undefined : column?.type);
  let references = $state(column?.references ?? '');
  let bareM = $state(column?.bareM);
  const hasBareM =
    column?.bareM !== undefined ||
    editor.quantities.some((found) => found.column === column?.id && found.question);
  let formula = $state(withParentheses(startingFormula ?? ''));
  let kind = $state<(typeof KINDS)[number]>(
    startingFormula === undefined ? 'values' : column && !column.helper ? 'filled' : 'helper',
  );
  let keepValues = $state(false);
  const type = $derived(
    chosenType ?? column?.type ?? prefixType(name) ?? (kind === 'values' ? 'text' : 'decimal'),
  );
  const targets = app.project!.tables.filter(({ key }) => key.length === 1);

  async function save() {
    const edit = {
      table: editor.id,
      name,
      description,
      // An unchanged type is not sent, so that it stays inferred. A formula column's type comes from its results.
      type:
        type === column?.type && !column.helper && kind !== 'helper'
          ? undefined
          : kind === 'values'
            ? type
            : chosenType,
      references: type === 'reference' || type === 'list' ? references : '',
      formula: kind === 'values' ? '' : formula,
      helper: kind === 'helper',
      keepValues,
      bareM,
    };
    const saved = await applyEdit(editor, () =>
      column ? api.editColumn({ ...edit, column: column.id }) : api.addColumn({ ...edit, after }),
    );
    close();
    if (!column) await editor.show({ column: saved?.column });
  }
</script>

<Modal
  title={column ? t('column.editTitle', { name: column.name }) : t('column.newTitle')}
  width={600}
  {close}
  action={{
    label: t('common.save'),
    run: save,
    disabled: !name.trim() || (kind !== 'values' && !formula.trim()),
  }}
>
  <div class="two-columns">
    <FormField label={t('common.name')}>
      {#snippet children(id)}<input {id} bind:value={name} />{/snippet}
    </FormField>
    <FormField label={t('scenario.description')}>
      {#snippet children(id)}<input {id} bind:value={description} />{/snippet}
    </FormField>
    <FormField label={t('column.type')}>
      {#snippet children(id)}
        <Select
          {id}
          value={type}
          options={COLUMN_TYPES.map((option) => [option, t(`type.${option}`)])}
          onchange={(option) => (chosenType = option)}
        />
      {/snippet}
    </FormField>
    {#if hasBareM}
      <FormField label={t('bareM.label')}>
        {#snippet children(id)}
          <Select
            {id}
            value={bareM ?? 'unsaid'}
            options={[...(column?.bareM ? [] : (['unsaid'] as const)), ...BARE_M_MEANINGS].map((option) => [
              option,
              t(`bareM.${option}`),
            ])}
            onchange={(option) => (bareM = option === 'unsaid' ? undefined : option)}
          />
        {/snippet}
      </FormField>
    {/if}
    {#if type === 'reference' || type === 'list'}
      <FormField label={t('column.references')}>
        {#snippet children(id)}
          <Select
            {id}
            value={references}
            options={[['', t('column.noTable')], ...targets.map(({ name }) => [name, name] as const)]}
            onchange={(option) => (references = option)}
          />
        {/snippet}
      </FormField>
    {/if}
  </div>
  <div class="stack kinds" role="radiogroup" aria-label={t('column.content')}>
    {#each KINDS as option (option)}
      <Checkbox
        type="radio"
        name="kind"
        label={t(`column.${option}`)}
        help={t(`column.${option}Help`)}
        checked={kind === option}
        onchange={() => (kind = option)}
      />
    {/each}
  </div>
  {#if kind !== 'values'}
    <FormField label={t('column.formula')}>
      {#snippet children(id)}
        <FormulaInput
          {id}
          table={editor.table.name}
          forColumn={name.trim()}
          value={formula}
          placeholder={t('formula.placeholder')}
          showsResults
          onchange={(text) => (formula = text)}
        />
      {/snippet}
    </FormField>
    {#if kind === 'filled' && column && !column.formula}
      <Checkbox label={t('column.keepValues')} help={t('column.keepValuesHelp')} bind:checked={keepValues} />
    {/if}
  {/if}
</Modal>

<style>
  .kinds {
    gap: 6px;
  }
</style>
