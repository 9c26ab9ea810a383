<script lang="ts">
  import { untrack } from 'svelte';
  import { prefixType } from '../../../../core/sources/declared-types';
  import { withParentheses } from '../../../../core/syntax/parse';
  import { BARE_M_MEANINGS, COLUMN_TYPES, type Column, type ColumnType } from '../../../../core/tables/table';
  import { api } from '../../../backend/api';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import FormulaField from '../../../kit/FormulaField.svelte';
  import { optionsByName, translatedOptions } from '../../../kit/lists';
  import Modal from '../../../kit/Modal.svelte';
  import { applyEdit } from '../../../kit/edits';
  import SelectField from '../../../kit/SelectField.svelte';
  import TextField from '../../../kit/TextField.svelte';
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
    <TextField label={t('common.name')} bind:value={name} />
    <TextField label={t('scenario.description')} bind:value={description} />
    <SelectField
      label={t('column.type')}
      value={type}
      options={translatedOptions('type', COLUMN_TYPES)}
      onchange={(option) => (chosenType = option)}
    />
    {#if hasBareM}
      <SelectField
        label={t('bareM.label')}
        value={bareM ?? 'unsaid'}
        options={[...(column?.bareM ? [] : (['unsaid'] as const)), ...BARE_M_MEANINGS].map((option) => [
          option,
          t(`bareM.${option}`),
        ])}
        onchange={(option) => (bareM = option === 'unsaid' ? undefined : option)}
      />
    {/if}
    {#if type === 'reference' || type === 'list'}
      <SelectField
        label={t('column.references')}
        bind:value={references}
        options={[['', t('column.noTable')], ...optionsByName(targets)]}
      />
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
    <FormulaField
      label={t('column.formula')}
      table={editor.table.name}
      forColumn={name.trim()}
      value={formula}
      placeholder={t('formula.placeholder')}
      showsResults
      onchange={(text) => (formula = text)}
    />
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
