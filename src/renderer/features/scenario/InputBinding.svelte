<script lang="ts">
  import type { UnitChoice } from '../../../core/binding/ask-numbers';
  import { describeUnit } from '../../../core/binding/describe-reading';
  import { unitsFor } from '../../../core/binding/units';
  import { isRequired } from '../../../core/binding/match-columns';
  import { ROW_FILTER, type BoundInput, type FieldSource, type Params } from '../../../core/project/settings';
  import { textOf, type Row } from '../../../core/tables/table';
  import { spellMeasure } from '../../../core/targets/measures';
  import type { Field, Input, ModelInfo } from '../../../sdk';
  import { api } from '../../backend/api';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import { optionsByName } from '../../kit/lists';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import LinkFields from './LinkFields.svelte';
  import RowFilter from './RowFilter.svelte';

  interface Props {
    input: Input;
    bound: BoundInput | undefined;
    /** For the fields whose columns hold bare numbers. */
    units?: UnitChoice[];
    /** With the scenario's parameters, which a row filter may name. */
    model: ModelInfo;
    params: Params;
    onparam(name: string, value: string): void;
    /** The table's columns that play no part. */
    unused?: string[];
    /** A table that has just been chosen comes with no fields. */
    onchange(bound: BoundInput): void;
    /** Lets the table be taken away. */
    onunbind?(): void;
    /** What taking it away means, if not that the input goes unused. */
    whenUnbound?: string;
    canLink?: boolean;
    /** Whether the table and its rows are chosen elsewhere, so that only the fields are shown. */
    fieldsOnly?: boolean;
  }

  const {
    input,
    bound,
    units = [],
    model,
    params,
    onparam,
    unused = [],
    onchange,
    onunbind,
    whenUnbound,
    canLink,
    fieldsOnly,
  }: Props = $props();
  const tables = $derived(app.project?.tables ?? []);
  const table = $derived(tables.find(({ name }) => name === bound?.table));
  let sample = $state.raw<Row[]>([]);

  /** With more fields than this, those that have their default are folded away. */
  const FOLDED_FROM = 8;
  let isUnfolded = $state(false);
  const fields = $derived(table && !input.settings ? Object.entries(input.fields) : []);
  const folded = $derived(
    isUnfolded || fields.length < FOLDED_FROM
      ? []
      : fields.filter(([name, field]) => !bound?.fields[name] && !isRequired(field)),
  );

  const hasFormula = $derived(
    Object.entries(bound?.fields ?? {}).some(
      ([name, source]) => name !== ROW_FILTER && typeof source === 'object' && 'formula' in source,
    ),
  );
  const linked = $derived(bound?.from?.scenario);
  const metrics = liveQuery(() => {
    const scenario = linked;
    return scenario !== undefined && (() => api.listMetrics({ scenario }));
  });
  const names = $derived(
    linked === undefined
      ? undefined
      : (metrics.answer ?? []).map(({ name: metric, label }) => {
          const insert = spellMeasure({ scenario: linked, metric, statistic: 'mean' });
          return { name: insert, insert, text: text(label) };
        }),
  );

  function chooseTable(name: string) {
    const chosen = tables.find((other) => other.name === name);
    if (chosen) onchange({ table: name, fields: {} });
    else onunbind?.();
  }

  function setSource(field: string, source: FieldSource | null) {
    const others = Object.entries(bound!.fields).filter(([name]) => name !== field);
    // The unit was that of the earlier column.
    const { [field]: earlier, ...kept } = bound!.units ?? {};
    const { [field]: was, ...defaults } = bound!.keepsDefault ?? {};
    if (source === null && !isRequired(input.fields[field]!)) defaults[field] = true;
    onchange({
      ...bound!,
      keepsDefault: Object.keys(defaults).length > 0 ? defaults : undefined,
      units: Object.keys(kept).length > 0 ? kept : undefined,
      fields: Object.fromEntries(source === null ? others : [...others, [field, source]]),
    });
  }

  function unboundLabel(field: Field): string {
    if (field.kind === 'number' && field.defaultFrom)
      return t('scenario.sameAs', { label: input.fields[field.defaultFrom]!.label });
    if (field.default === undefined) return t('scenario.chooseColumn');
    return field.default === ''
      ? t('scenario.notUsed')
      : t('scenario.usesDefault', { value: String(field.default) });
  }

  // A column's option is its name behind a colon, so that no name can pass for one of the others.
  const optionOf = (source?: FieldSource) =>
    source === undefined ? 'unbound' : typeof source === 'string' ? `:${source}` : Object.keys(source)[0]!;
  const sourceOf = (option: string) =>
    option.startsWith(':')
      ? option.slice(1)
      : ({ constant: { constant: '' }, formula: { formula: '' } }[option] ?? null);

  $effect(() => {
    if (table) void tryOrNotify(async () => (sample = await api.readRows({ table: table.id, end: 3 })));
  });
</script>

<div class="binding">
  <h3 class={{ wide: fieldsOnly }} title={input.help && text(input.help)}>{text(input.label)}</h3>
  {#if !fieldsOnly}
    <Select
      aria-label={t('scenario.tableFor', { label: input.label })}
      value={table?.name ?? ''}
      options={[
        ...(table && !onunbind
          ? []
          : [['', whenUnbound ?? t(onunbind ? 'scenario.notUsed' : 'scenario.chooseTable')] as const]),
        ...optionsByName(tables),
      ]}
      onchange={chooseTable}
    />
    <span></span>
    {#if bound && table}<RowFilter
        label={input.label}
        {table}
        {bound}
        {model}
        {params}
        {onchange}
        {onparam}
      />{/if}
  {/if}
  {#if input.settings && table}<p class="small muted past-label">{t('scenario.settingsByName')}</p>{/if}
  {#each fields.filter((entry) => !folded.includes(entry)) as [name, field] (name)}
    {const source = $derived(bound?.fields[name])}
    {const column = $derived(table!.columns.find((other) => other.name === source))}
    {const label = $derived(`${text(input.label)}: ${text(field.label)}`)}
    {const isMissing = $derived(typeof source === 'string' ? !column : !source && isRequired(field))}
    <span class="small muted" title={field.help && text(field.help)}>{text(field.label)}</span>
    <Select
      aria-label={label}
      aria-invalid={isMissing}
      value={optionOf(source)}
      options={[
        ['unbound', unboundLabel(field)],
        ...table!.columns.map(({ name }) => [`:${name}`, name] as const),
        ['constant', t('scenario.constant')],
        ['formula', t('scenario.formula')],
      ]}
      onchange={(option) => setSource(name, sourceOf(option))}
    />
    {#if typeof source === 'object' && 'formula' in source}
      <div class="past-label">
        <FormulaInput
          label={t('scenario.formulaFor', { label })}
          table={table!.name}
          value={source.formula}
          {names}
          showsResults
          onchange={(formula) => setSource(name, { formula })}
        />
      </div>
    {:else if typeof source === 'object'}
      <input
        aria-label={t('scenario.constantFor', { label })}
        value={source.constant}
        oninput={({ currentTarget }) => setSource(name, { constant: currentTarget.value })}
      />
    {:else}
      <span class="small muted clip">
        {column ? sample.map((row) => textOf(row, column)).join(', ') : ''}
      </span>
    {/if}
    {const choice = $derived(units.find((other) => other.field === name))}
    {#if choice && field.kind === 'number'}
      <div class="unit past-label">
        <Select
          aria-label={t('reading.unitFor', { label })}
          aria-invalid={!choice.unit}
          value={choice.unit ?? ''}
          options={[
            ...(choice.unit ? [] : [['', t('reading.chooseUnit')] as const]),
            ...unitsFor(field).map(
              (unit) => [unit, describeUnit(field, unit, choice.example, words)] as const,
            ),
          ]}
          onchange={(unit) => unit && onchange({ ...bound!, units: { ...bound!.units, [name]: unit } })}
        />
      </div>
    {/if}
  {/each}
  {#if folded.length > 0}
    <p class="small muted wide">
      {t('guide.defaults', { names: folded.map(([, { label }]) => text(label)).join(', ') })}
      <button
        type="button"
        class="link"
        aria-label={t('guide.unfoldFor', { label: input.label })}
        onclick={() => (isUnfolded = true)}
      >
        {t('guide.unfold')}
      </button>
    </p>
  {/if}
  {#if unused.length > 0 && !fieldsOnly}<p class="small muted wide">
      {t('guide.unused', { names: unused.join(', ') })}
    </p>{/if}
  {#if canLink && (hasFormula || linked)}
    <LinkFields
      label={text(input.label)}
      link={bound!.from}
      onchange={(from) => onchange({ ...bound!, from })}
    />
  {/if}
</div>

<style>
  .binding {
    display: grid;
    grid-template-columns: 118px minmax(0, 1fr) 90px;
    align-content: start;
    align-items: center;
    gap: var(--s1) var(--s2);
  }
  .unit {
    display: grid;
  }
  /* This is global because `RowFilter` and `LinkFields` add their own lines to the grid. */
  .binding :global(.past-label) {
    grid-column: 2 / -1;
  }
</style>
