<script lang="ts">
  import { untrack } from 'svelte';
  import { withoutUndeclared } from '../../../core/binding/undeclared';
  import { matchMetrics } from '../../../core/matching/metrics';
  import { OBSERVED, ROW_FILTER, type Binding, type BoundInput } from '../../../core/project/settings';
  import { isHeadline } from '../../../core/runner/result';
  import type { Input } from '../../../sdk';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { choosePaths } from '../../kit/choose-paths';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { showDialog, type Closable } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t } from '../../state/words.svelte';
  import ImportDialog from '../import/ImportDialog.svelte';
  import InputBinding from '../scenario/InputBinding.svelte';

  const { scenario, close }: Closable<void> & { scenario: ScenarioInfo } = $props();
  const { id, binding, ...rest } = untrack(() => scenario);
  const { [OBSERVED]: saved, ...inputs } = binding;
  const model = app.model(rest.model)!;
  let bound = $state.raw(saved);
  let params = $state.raw(rest.params);

  const metrics = liveQuery(() => () => api.listMetrics({ scenario: rest.name }));
  const input = $derived<Input>({
    label: t('observed.table'),
    fields: Object.fromEntries(
      (metrics.answer ?? [])
        .filter((metric) => isHeadline(metric) || saved?.fields[metric.name])
        .map(({ name, label }) => [name, { kind: 'text', label, default: '' }]),
    ),
  });

  function bind(next: BoundInput) {
    const table = app.project!.tables.find(({ name }) => name === next.table)!;
    bound =
      next.table === bound?.table ? next : { ...next, fields: matchMetrics(metrics.answer ?? [], table) };
  }

  async function importPlays() {
    const known = app.project!.tables.map(({ name }) => name);
    const paths = await choosePaths({ kind: 'tables', title: t('import.title') });
    if (paths.length > 0) await showDialog(ImportDialog, { paths });
    await refreshProject();
    const added = app.project!.tables.find(({ name }) => !known.includes(name));
    if (added) bind({ table: added.name, fields: {} });
  }

  async function save() {
    const observed: Binding = bound ? { [OBSERVED]: bound } : {};
    const changed = withoutUndeclared(model, { binding: { ...inputs, ...observed }, params });
    await api.saveScenario({ id, scenario: { ...rest, ...changed } });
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
    disabled: bound && Object.keys(bound.fields).every((name) => name === ROW_FILTER),
  }}
>
  <p class="muted">{t('observed.hint')}</p>
  <ProblemList problems={metrics.problems} />
  {#if metrics.answer}<InputBinding
      {input}
      {bound}
      {model}
      {params}
      onchange={bind}
      onparam={(name, value) => (params = { ...params, [name]: value })}
      onunbind={() => (bound = undefined)}
    />{/if}
  {#snippet footer()}<Button
      label={t('observed.import')}
      onclick={() => tryOrNotify(importPlays)}
    />{/snippet}
</Modal>
