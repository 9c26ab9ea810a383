<script lang="ts">
  import { untrack } from 'svelte';
  import { STATISTICS, type SavedTarget } from '../../../core/project/settings';
  import { targetProblems } from '../../../core/project/field-problems';
  import { freeName } from '../../../core/tables/names';
  import type { Wanted } from '../../../core/targets/band';
  import { describeCase } from '../../../core/targets/case';
  import { spellMeasure } from '../../../core/targets/measures';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import FormulaField from '../../kit/FormulaField.svelte';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import FormField from '../../kit/FormField.svelte';
  import { optionsByName, translatedOptions } from '../../kit/lists';
  import Modal from '../../kit/Modal.svelte';
  import NumberField from '../../kit/NumberField.svelte';
  import NumberInput from '../../kit/NumberInput.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import TextField from '../../kit/TextField.svelte';
  import Toggle from '../../kit/Toggle.svelte';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { withLabels } from '../../state/labels';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text } from '../../state/words.svelte';
  import ParamFields from '../scenario/ParamFields.svelte';
  import SegmentSelect from '../scenario/SegmentSelect.svelte';
  import CellsField from './CellsField.svelte';
  import { likelyCells } from './likely-cells';
  import WantedFields, { filledIn } from './WantedFields.svelte';

  /** `name` is the target to edit, and `given` has a new one's initial values. The dialog returns the saved name. */
  const { name, given, close }: Closable<string> & { name?: string; given?: Partial<SavedTarget> } = $props();
  const { scenarios, tables } = app.project!;
  const { id, ...saved } = app.project!.targets.find((other) => other.name === name) ?? { id: undefined };
  let target = $state<SavedTarget>(
    untrack(() => ({ name: '', statistic: 'mean', min: null, max: null, ...given, ...saved })),
  );
  let kind = $state<'metric' | 'formula' | 'cells'>(
    untrack(() => {
      if (target.formula !== undefined) return 'formula';
      return target.cells !== undefined || scenarios.length === 0 ? 'cells' : 'metric';
    }),
  );
  const isFormula = $derived(kind === 'formula');
  const cells = $derived(target.cells ?? likelyCells(tables));
  /** A new target on cells starts with one goal, and not with a band. */
  let wanted = $state.raw<Wanted>(
    untrack(() => ({
      ...target,
      goal: target.goal ?? ((target.min ?? target.max) === null ? '' : undefined),
    })),
  );
  const hasGoal = $derived(kind === 'cells' || (isFormula && target.goal !== undefined));

  const bounds = $derived<readonly ('min' | 'max')[]>(hasGoal ? [] : ['min', 'max']);
  const scenario = $derived(scenarios.find((other) => other.name === target.scenario) ?? scenarios[0]);
  const listed = liveQuery(() => {
    const played = { formula: scenarios, metric: [scenario!], cells: [] }[kind].map((other) => other.name);
    const metricsOf = async (of: string) =>
      (await api.listMetrics({ scenario: of })).map((found) => ({ ...found, scenario: of }));
    // One scenario that cannot run must not hide the others' metrics.
    return async () =>
      (
        await Promise.all(
          played.map((of) => (played.length > 1 ? metricsOf(of).catch(() => []) : metricsOf(of))),
        )
      ).flat();
  });
  const metrics = $derived(listed.answer ?? []);
  const metric = $derived(metrics.find((other) => other.name === target.metric) ?? metrics[0]);
  const unit = $derived(isFormula ? target.unit : metric?.unit);
  const problems = $derived(targetProblems(target, isFormula ? undefined : metric));
  const names = $derived(
    metrics.map((found) => {
      const insert = spellMeasure({ scenario: found.scenario, metric: found.name, statistic: 'mean' });
      return { name: insert, insert, text: text(found.label) };
    }),
  );
  const defaultName = $derived(
    freeName(
      kind === 'cells'
        ? cells
        : scenario
          ? t('target.defaultName', { scenario: scenario.name })
          : t('target.title'),
      (taken) => app.project!.targets.some((other) => other.name === taken),
    ),
  );

  async function save() {
    const [min, max] = [target.min, target.max].map((bound) => (bound === '' ? null : bound));
    const measured = isFormula
      ? { scenario: undefined, metric: undefined, statistic: 'mean' as const, formula: target.formula ?? '' }
      : { scenario: scenario?.name, metric: metric?.name, formula: undefined, unit: undefined };
    const own = target.name.trim() || defaultName;
    const band = hasGoal ? filledIn(wanted) : { min, max, goal: undefined, tolerance: undefined };
    const whole = kind === 'cells' ? { cells } : { ...target, ...measured, cells: undefined };
    await api.saveTarget({ id, target: { ...whole, ...band, name: own } });
    close(own);
  }

  function remove() {
    void tryOrNotify(() => api.deleteSetting({ kind: 'targets', id: id! }));
    close();
  }
</script>

<Modal
  title={t('target.title')}
  {close}
  action={{
    label: t('common.save'),
    disabled: !listed.isCurrent || (hasGoal ? !filledIn(wanted) : Object.values(problems).some(Boolean)),
    run: save,
  }}
>
  <div>
    <Toggle
      label={t('target.measures')}
      bind:value={kind}
      options={[
        ...(tables.length > 0 ? [['cells', t('target.cells')] as const] : []),
        ...(scenario ? [['metric', t('target.oneMetric')] as const] : []),
        ['formula', t('target.formula')],
      ]}
    />
  </div>
  {#if kind === 'cells'}
    <CellsField value={cells} onchange={(address) => (target.cells = address)} />
  {:else if isFormula}
    <FormulaField
      label={t('target.formula')}
      value={target.formula ?? ''}
      {names}
      onchange={(formula) => (target.formula = formula)}
    />
    <p class="small muted">{t('target.formulaHelp')}</p>
  {:else if scenario}
    <SelectField
      label={t('study.scenario')}
      value={scenario.name}
      options={optionsByName(scenarios)}
      onchange={(chosen) => (target = { ...target, scenario: chosen, segment: undefined, params: undefined })}
    />
    <ProblemList problems={listed.problems} />
  {/if}
  {#if hasGoal}<WantedFields {cells} {wanted} onchange={(changed) => (wanted = changed)} />{/if}
  <div class="two-columns">
    {#if isFormula}
      <SelectField
        label={t('target.unit')}
        value={target.unit ?? 'plain'}
        options={translatedOptions('target', ['plain', 'share', 'seconds'])}
        onchange={(option) => (target.unit = option === 'plain' ? undefined : option)}
      />
      <span></span>
    {:else if kind === 'metric'}
      <SelectField
        label={t('target.metric')}
        value={metric?.name ?? ''}
        options={metrics.map((known) => [known.name, text(known.label)])}
        onchange={(chosen) =>
          (target = { ...target, metric: chosen, statistic: 'mean', min: null, max: null })}
      />
      <SelectField
        label={t('target.statistic')}
        disabled={!metric?.hasPercentiles}
        bind:value={target.statistic}
        options={translatedOptions('statistic', STATISTICS)}
      />
    {/if}
    {#each bounds as bound (bound)}
      <FormField label={t(`target.${bound}`)} problem={problems[bound]}>
        {#snippet children(id)}
          {const value = $derived(target[bound])}
          {#if typeof value === 'string'}
            <FormulaInput {id} {value} showsResults onchange={(text) => (target[bound] = text)} />
          {:else}
            <NumberInput
              {id}
              optional
              isLive
              {value}
              {unit}
              onchange={(number) => (target[bound] = number)}
            />
          {/if}
        {/snippet}
        {#snippet mark()}
          {const isWritten = $derived(typeof target[bound] === 'string')}
          <button
            type="button"
            class="link small"
            onclick={() => (target[bound] = isWritten ? null : String(target[bound] ?? ''))}
          >
            {t(isWritten ? 'formula.useNumber' : 'formula.useFormula')}
          </button>
        {/snippet}
      </FormField>
    {/each}
    {#if kind !== 'cells' && scenario}
      <SegmentSelect
        scenario={isFormula ? undefined : scenario}
        value={target.segment}
        none={t('segment.any')}
        onchange={(segment) => (target.segment = segment)}
      />
      <NumberField
        label={t('target.precision')}
        help={t('target.precisionHelp')}
        problem={problems.precision}
        optional
        isLive
        value={target.precision ?? null}
        {unit}
        onchange={(precision) => (target.precision = precision ?? undefined)}
      />
    {/if}
    <TextField label={t('common.name')} placeholder={defaultName} bind:value={target.name} />
  </div>
  {#if kind === 'metric' && scenario && app.model(scenario.model)}
    <details>
      <summary class="small muted">
        {t('target.params')}
        {describeCase({ params: withLabels(target).params })}
      </summary>
      <div class="two-columns">
        <ParamFields
          model={app.model(scenario.model)!}
          binding={scenario.binding}
          values={{ ...scenario.params, ...target.params }}
          onchange={(param, value) => (target.params = { ...target.params, [param]: value })}
        />
      </div>
      {#if target.params}<button type="button" class="link small" onclick={() => (target.params = undefined)}>
          {t('result.reset')}
        </button>{/if}
    </details>
  {/if}
  {#snippet footer()}
    {#if id}<Button look="quiet" label={t('common.delete')} onclick={remove} />{/if}
  {/snippet}
</Modal>
