<script lang="ts">
  import { untrack } from 'svelte';
  import { matchMetrics } from '../../core/matching/metrics';
  import type { Input } from '../../core/model';
  import { OBSERVED, OBSERVED_ROWS, type Binding } from '../../core/project/settings';
  import { isHeadline } from '../../core/simulation/result';
  import { api } from '../backend/api';
  import { choosePaths } from '../files/choose';
  import FormulaInput from '../formula/FormulaInput.svelte';
  import ImportDialog from '../import/ImportDialog.svelte';
  import Button from '../kit/Button.svelte';
  import Labelled from '../kit/Labelled.svelte';
  import Modal from '../kit/Modal.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../state/app.svelte';
  import { asked } from '../state/asked.svelte';
  import { ask, type Closable } from '../state/dialogs.svelte';
  import { attempt } from '../state/notices.svelte';
  import { openTab } from '../state/tabs.svelte';
  import { t } from '../state/words.svelte';
  import InputBinding from './InputBinding.svelte';

  const { scenario, close }: Closable<void> & { scenario: ScenarioInfo } = $props();
  const { id, binding, ...rest } = untrack(() => scenario);
  const { [OBSERVED]: saved, ...inputs } = binding;
  const { [OBSERVED_ROWS]: filter, ...savedFields } = saved?.fields ?? {};
  let bound = $state.raw<Binding[string] | undefined>(saved && { table: saved.table, fields: savedFields });
  let where = $state(typeof filter === 'object' && 'formula' in filter ? filter.formula : '');

  const metrics = asked(() => () => api.listMetrics({ scenario: rest.name }));
  const input = $derived<Input>({
    label: t('observed.table'),
    fields: Object.fromEntries(
      (metrics.answer ?? [])
        .filter((metric) => isHeadline(metric) || metric.name in savedFields)
        .map(({ name, label }) => [name, { kind: 'text', label, default: '' }]),
    ),
  });

  function bind(next: Binding[string]) {
    const table = app.project!.tables.find(({ name }) => name === next.table)!;
    bound =
      next.table === bound?.table ? next : { ...next, fields: matchMetrics(metrics.answer ?? [], table) };
  }

  async function importPlays() {
    const known = app.project!.tables.map(({ name }) => name);
    const paths = await choosePaths({ kind: 'tables', title: t('import.title') });
    if (paths.length > 0) await ask(ImportDialog, { paths });
    await refreshProject();
    const added = app.project!.tables.find(({ name }) => !known.includes(name));
    if (added) bind({ table: added.name, fields: {} });
  }

  async function save() {
    const rows: Binding[string]['fields'] = where.trim() ? { [OBSERVED_ROWS]: { formula: where } } : {};
    const observed: Binding = bound
      ? { [OBSERVED]: { table: bound.table, fields: { ...bound.fields, ...rows } } }
      : {};
    await api.saveScenario({ id, scenario: { ...rest, binding: { ...inputs, ...observed } } });
    openTab({ kind: 'scenarios', id });
    close();
  }
</script>

<Modal
  title={t('observed.title')}
  width={620}
  {close}
  action={{
    label: t('scenario.saveAndRun'),
    run: save,
    disabled: bound && Object.keys(bound.fields).length === 0,
  }}
>
  <p class="muted">{t('observed.hint')}</p>
  <ProblemList problems={metrics.problems} />
  {#if metrics.answer}<InputBinding
      {input}
      {bound}
      onchange={bind}
      onunbind={() => (bound = undefined)}
    />{/if}
  {#if bound}
    <Labelled label={t('observed.where')}>
      {#snippet children(id)}
        <FormulaInput
          {id}
          table={bound!.table}
          value={where}
          placeholder={t('observed.allRows')}
          onchange={(formula) => (where = formula)}
        />
      {/snippet}
    </Labelled>
  {/if}
  {#snippet footer()}<Button label={t('observed.import')} onclick={() => attempt(importPlays)} />{/snippet}
</Modal>
