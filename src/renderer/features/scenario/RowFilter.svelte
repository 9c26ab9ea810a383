<!-- Which rows of a table count: all, one value of a column at a time, or those that a formula picks. -->
<script lang="ts">
  import { paramNameFor } from '../../../core/binding/ask-rows';
  import {
    ALL_ROWS,
    filterOf,
    filterByParams,
    paramsInFilter,
    withFilter,
  } from '../../../core/binding/row-filter';
  import type { BoundInput, Params } from '../../../core/project/settings';
  import type { ModelInfo, Text } from '../../../sdk';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import Select from '../../kit/Select.svelte';
  import type { TableInfo } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';
  import ValueSelect from './ValueSelect.svelte';

  interface Props {
    label: Text;
    table: TableInfo;
    bound: BoundInput;
    model: ModelInfo;
    params: Params;
    onchange(bound: BoundInput): void;
    onparam(name: string, value: string): void;
  }

  const { label, table, bound, model, params: values, onchange, onparam }: Props = $props();
  const id = $props.id();
  const filter = $derived(filterOf(bound));
  const params = $derived(paramsInFilter(bound));
  const picked = $derived(
    params.find(({ name, column }) => column && filter === filterByParams([[column, name]])),
  );
  /** The field stays while its formula is being typed, whatever that looks like. */
  let isTyping = $state(false);
  // A column's option is its name behind a colon, so that no name can pass for one of the others.
  const option = $derived(
    isTyping
      ? 'formula'
      : picked
        ? `:${picked.column}`
        : (filter ?? ALL_ROWS) === ALL_ROWS
          ? 'all'
          : 'formula',
  );
  const columns = $derived(table.columns.filter(({ type }) => !['decimal', 'list', 'nested'].includes(type)));

  function choose(chosen: string) {
    isTyping = chosen === 'formula';
    const column = chosen.slice(1);
    if (!isTyping)
      onchange(
        withFilter(
          bound,
          chosen === 'all' ? ALL_ROWS : filterByParams([[column, paramNameFor(model, column)]]),
        ),
      );
  }
</script>

<span class="small muted">{t('rowFilter.label')}</span>
<Select
  aria-label={t('rowFilter.labelFor', { label })}
  value={option}
  options={[
    ['all', t('rowFilter.all')],
    ...columns.map(({ name }) => [`:${name}`, t('rowFilter.oneAtATime', { column: name })] as const),
    ['formula', t('rowFilter.formula')],
  ]}
  onchange={choose}
/>
<span></span>
{#if option === 'formula'}
  <div class="past-label">
    <FormulaInput
      label={t('rowFilter.formulaFor', { label })}
      table={table.name}
      value={filter === ALL_ROWS ? '' : (filter ?? '')}
      names={params.length > 0 ? [] : undefined}
      placeholder={t('rowFilter.formulaHint')}
      onchange={(formula) => {
        isTyping = true;
        onchange(withFilter(bound, formula.trim() ? formula : undefined));
      }}
    />
  </div>
{/if}
{#each new Map(params.map(({ name, column }) => [name, column])) as [name, column] (name)}
  {const value = $derived(String(values[name] ?? ''))}
  <label class="small muted clip" for="{id}-{name}">{picked ? column : `@${name}`}</label>
  {#if table.columns.some((other) => other.name === column)}
    <ValueSelect
      id="{id}-{name}"
      table={table.name}
      column={column!}
      {value}
      onchange={(chosen) => onparam(name, chosen)}
    />
  {:else}
    <input id="{id}-{name}" {value} oninput={({ currentTarget }) => onparam(name, currentTarget.value)} />
  {/if}
  <span></span>
{/each}
