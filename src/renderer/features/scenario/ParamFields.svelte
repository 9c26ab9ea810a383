<script lang="ts">
  import { applicable } from '../../../core/binding/models';
  import { choiceColumnOf, modelAsBound } from '../../../core/binding/row-filter';
  import type { Binding, Params } from '../../../core/project/settings';
  import type { ModelInfo } from '../../../sdk';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import FormField from '../../kit/FormField.svelte';
  import NumberInput from '../../kit/NumberInput.svelte';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { t, text } from '../../state/words.svelte';
  import FileParam from './FileParam.svelte';
  import RowPicker from './RowPicker.svelte';
  import ValueSelect from './ValueSelect.svelte';

  interface Props {
    model: ModelInfo;
    binding: Binding;
    values: Params;
    only?(name: string): boolean;
    onchange(name: string, value: Params[string]): void;
  }

  const { model: declared, binding, values, only, onchange }: Props = $props();
  const model = $derived(modelAsBound(declared, binding));
  const tableOf = (input: string) => app.project?.tables.find(({ name }) => name === binding[input]?.table);
  const hasNoGroups = (param: string) =>
    model.params[param]!.kind === 'text' &&
    !values[param] &&
    !choiceColumnOf(model, binding, param) &&
    Object.entries(model.inputs).some(
      ([input, { fields }]) => 'isGroup' in (fields[param] ?? {}) && !binding[input]?.fields[param],
    );
  const shown = $derived(
    applicable(model, model.params, values).filter(
      ([name, param]) =>
        (only?.(name) ?? true) &&
        !hasNoGroups(name) &&
        (param.kind !== 'rows' || binding[param.input] || !model.inputs[param.input]!.optional),
    ),
  );
</script>

{#each shown as [name, param], at (name)}
  {#if !only && param.group && text(param.group) !== text(shown[at - 1]?.[1].group ?? '')}
    <h3>{text(param.group)}</h3>
  {/if}
  {const value = $derived(values[name] ?? param.default ?? '')}
  {const table = $derived(param.kind === 'rows' ? tableOf(param.input) : undefined)}
  {const choices = $derived(param.kind === 'text' ? choiceColumnOf(model, binding, name) : undefined)}
  <FormField label={text(param.label)} help={param.help && text(param.help)}>
    {#snippet children(id)}
      {#if param.kind === 'rows' && table}
        <RowPicker
          {id}
          {table}
          value={String(value)}
          whenEmpty={param.keepsAll ? text(param.whenEmpty ?? t('scenario.noRows')) : undefined}
          single={param.max === 1}
          nameColumn={binding[param.input]?.fields.name}
          onchange={(keys) => onchange(name, keys)}
        />
      {:else if choices}
        <ValueSelect
          {id}
          table={choices.table}
          column={choices.column}
          value={String(value)}
          whenEmpty={choices.isGroup ? t('rowFilter.firstGroup') : undefined}
          onchange={(chosen) => onchange(name, chosen)}
        />
      {:else if param.kind === 'number'}
        <div class={{ slider: param.unit === 'share' }}>
          {#if param.unit === 'share'}
            <input
              type="range"
              aria-label={text(param.label)}
              min={param.min ?? 0}
              max={param.max ?? 1}
              step="0.01"
              {value}
              oninput={({ currentTarget }) => onchange(name, currentTarget.valueAsNumber)}
            />
          {/if}
          <NumberInput
            {id}
            value={value === '' ? null : Number(value)}
            unit={param.unit}
            onchange={(number) => onchange(name, number!)}
          />
        </div>
        <!-- A count of 0 often means something else, such as all. -->
        {#if param.whole && value === 0 && param.help}<p class="small muted">{text(param.help)}</p>{/if}
      {:else if param.kind === 'choice'}
        {const options = $derived(
          Object.entries(param.options).map(([option, label]) => [option, text(label)] as const),
        )}
        <Select {id} value={String(value)} {options} onchange={(option) => onchange(name, option)} />
      {:else if param.kind === 'formula'}
        {const names = $derived(
          Object.entries(param.variables).map(([name, about]) => ({ name, text: text(about) })),
        )}
        <FormulaInput
          {id}
          {names}
          namesOnly
          value={String(value)}
          onchange={(formula) => onchange(name, formula)}
        />
      {:else if param.kind === 'text' && param.isFile}
        <FileParam {id} value={String(value)} onchange={(content) => onchange(name, content)} />
      {:else if param.kind === 'boolean'}
        <span>
          <input
            {id}
            type="checkbox"
            checked={value === true}
            onchange={({ currentTarget }) => onchange(name, currentTarget.checked)}
          />
        </span>
      {:else}
        <input
          {id}
          {value}
          placeholder={param.help && text(param.help)}
          disabled={param.kind === 'rows'}
          onchange={({ currentTarget }) => onchange(name, currentTarget.value)}
        />
      {/if}
    {/snippet}
  </FormField>
{/each}

<style>
  h3 {
    grid-column: 1 / -1;
    margin-top: var(--s2);
    padding-top: var(--s3);
    border-top: 1px solid var(--line);
  }
  .slider {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 84px;
    gap: var(--s2);
  }
  [type='range'] {
    margin: 0;
  }
</style>
