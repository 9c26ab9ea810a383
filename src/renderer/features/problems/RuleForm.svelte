<script lang="ts">
  import type { en } from '../../../locales/en';
  import { untrack } from 'svelte';
  import {
    OPERANDS,
    rangeProblem,
    RULE_KINDS,
    SEVERITIES,
    takes,
    type Rule,
  } from '../../../core/project/rule';
  import type { Stored } from '../../../core/project/snapshot';
  import { spellName } from '../../../core/syntax/tokens';
  import { freeName } from '../../../core/tables/names';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import FormField from '../../kit/FormField.svelte';
  import FormulaField from '../../kit/FormulaField.svelte';
  import { optionsByName, translatedOptions } from '../../kit/lists';
  import Modal from '../../kit/Modal.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import TextField from '../../kit/TextField.svelte';
  import { app } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { openDock } from '../../state/screen.svelte';
  import { tabs } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';

  type FormulaPart = 'value' | 'where' | 'per' | 'min' | 'max' | 'amount';
  type Measured = keyof (typeof en)['ruleAmount'];

  /** Without a `rule`, the form creates a new one, which starts with `table` and `column` if they are given. */
  const props: Closable<void> & { rule?: Stored<Rule>; table?: string; column?: string } = $props();
  const { rule: saved, column, close } = untrack(() => props);
  const { tables, rules } = app.project!;
  const activeTable =
    tables.find(({ id }) => tabs.active?.kind === 'tables' && id === tabs.active.id) ?? tables[0]!;
  const { id, ...start } = saved ?? {
    id: undefined,
    ...({
      name: '',
      kind: 'range',
      severity: 'error',
      table: untrack(() => props.table) ?? activeTable.name,
      value: column ? spellName(column) : '',
    } as Rule),
  };
  let rule = $state<Rule>(start);
  let listed = $state(start.values?.join('\n') ?? '');
  let other = $state({ table: start.table, value: '', ...start.other });

  const defaultName = $derived(
    freeName([rule.value.slice(0, 60), t(`rule.${rule.kind}`)].filter(Boolean).join(': '), (name) =>
      rules.some((known) => known.name === name && known.id !== id),
    ),
  );
  const parts = $derived({
    values: listed.trim()
      ? listed.split(listed.trim().includes('\n') ? '\n' : ',').flatMap((value) => value.trim() || [])
      : undefined,
    other: other.value.trim() ? other : undefined,
    pattern: rule.pattern || undefined,
  });
  const whole = $derived({ ...rule, ...parts, name: rule.name.trim() || defaultName });
  const needs = $derived<(keyof Rule)[]>(OPERANDS[rule.kind].needs);
  const isComplete = $derived(
    Boolean(rule.value) && (needs.length === 0 || needs.some((part) => whole[part] !== undefined)),
  );

  async function save() {
    await api.saveRule({ id, rule: whole });
    close();
    if (!saved) openDock('problems');
  }

  function remove() {
    void tryOrNotify(() => api.deleteRule({ id: id! }));
    close();
  }
</script>

{#snippet formula(part: FormulaPart, label: string, placeholder?: string)}
  <FormulaField
    {label}
    problem={part === 'max' ? rangeProblem(rule) : undefined}
    {placeholder}
    table={rule.table}
    value={rule[part] ?? ''}
    onchange={(text) => Object.assign(rule, { [part]: text.trim() || part === 'value' ? text : undefined })}
  />
{/snippet}

<Modal
  title={t(saved ? 'rules.editTitle' : 'rules.newTitle')}
  width={620}
  {close}
  action={{ label: t('common.save'), run: save, disabled: !isComplete || rangeProblem(rule) !== undefined }}
>
  <div class="two-columns">
    <SelectField
      label={t('rules.kind')}
      bind:value={rule.kind}
      options={translatedOptions('rule', RULE_KINDS)}
    />
    <SelectField label={t('rules.table')} bind:value={rule.table} options={optionsByName(tables)} />
  </div>
  <p class="small muted">{t(`ruleHelp.${rule.kind}`)}</p>
  {@render formula('value', t(rule.kind === 'formula' ? 'rules.condition' : 'rules.value'))}
  <div class="two-columns">
    {#if takes(rule.kind, 'min')}{@render formula('min', t('target.min'))}{@render formula(
        'max',
        t('target.max'),
      )}{/if}
    {#if takes(rule.kind, 'amount')}
      {@render formula(
        'amount',
        t(`ruleAmount.${rule.kind as Measured}`),
        { gaps: '1', outlier: '3.5' }[rule.kind as string],
      )}
    {/if}
    {#if takes(rule.kind, 'pattern')}
      <TextField label={t('rules.pattern')} bind:value={rule.pattern} />
    {/if}
    {#if takes(rule.kind, 'other')}
      <SelectField label={t('rules.otherTable')} bind:value={other.table} options={optionsByName(tables)} />
      <FormulaField
        label={t('rules.otherValue')}
        table={other.table}
        value={other.value}
        onchange={(text) => (other.value = text)}
      />
    {/if}
    {#if takes(rule.kind, 'values')}
      <FormField label={t('rules.values')}>
        {#snippet children(id)}<textarea {id} class="prose" rows="3" bind:value={listed}></textarea>{/snippet}
      </FormField>
    {/if}
    {#if takes(rule.kind, 'per')}{@render formula('per', t('rules.per'), t('rules.perHint'))}{/if}
    {@render formula('where', t('rules.where'), t('rules.whereHint'))}
  </div>
  {#if takes(rule.kind, 'strict')}<Checkbox
      label={t('rules.strict')}
      checked={Boolean(rule.strict)}
      onchange={(strict) => (rule.strict = strict)}
    />{/if}
  <div class="two-columns">
    <TextField label={t('common.name')} placeholder={defaultName} bind:value={rule.name} />
    <SelectField
      label={t('rules.severity')}
      bind:value={rule.severity}
      options={translatedOptions('severity', SEVERITIES)}
    />
  </div>
  {#snippet footer()}
    {#if saved}<Button look="quiet" label={t('common.delete')} onclick={remove} />{/if}
  {/snippet}
</Modal>
