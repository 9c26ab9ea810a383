<script lang="ts">
  import { untrack } from 'svelte';
  import type { Binding, Params } from '../../core/project/settings';
  import { applying } from '../../core/simulation/applies';
  import { suggestBinding } from '../../core/simulation/suggest';
  import { freeName } from '../../core/tables/names';
  import { api } from '../backend/api';
  import Labelled from '../kit/Labelled.svelte';
  import Modal from '../kit/Modal.svelte';
  import Select from '../kit/Select.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../state/app.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { openTab } from '../state/tabs.svelte';
  import { t, text, words } from '../state/words.svelte';
  import InputBinding from './InputBinding.svelte';
  import ParamFields from './ParamFields.svelte';

  /** With `copy`, the scenario given is only the starting point for a new one. */
  const {
    scenario,
    copy = false,
    close,
  }: Closable<void> & { scenario?: ScenarioInfo; copy?: boolean } = $props();
  const { id, ...start } = untrack(() => scenario) ?? ({} as Partial<ScenarioInfo>);
  const replaces = untrack(() => (copy ? undefined : id));
  const { models } = app.info!;
  const { tables, scenarios } = app.project!;
  const firstModel = app.model(start.model ?? '') ?? models[0]!;
  const isTaken = (wanted: string) =>
    scenarios.some((other) => other.name === wanted && other.id !== replaces);

  let name = $state(freeName(start.name ?? text(firstModel.label), isTaken));
  let description = $state(text(start.description ?? ''));
  let model = $state.raw(firstModel);
  let binding = $state.raw<Binding>(start.binding ?? suggestBinding(firstModel, tables));
  let params = $state.raw<Params>(start.params ?? {});

  function chooseModel(chosen: string) {
    model = app.model(chosen)!;
    [binding, params] = [suggestBinding(model, tables), {}];
  }

  /** The parameters that decide which tables are needed. They are asked for first. */
  const deciding = $derived(
    new Set(Object.values(model.inputs).flatMap(({ when = {} }) => Object.keys(when))),
  );

  function setParam(param: string, value: Params[string]) {
    const asked = new Map(applying(model, model.inputs, params));
    params = { ...params, [param]: value };
    const proposed = Object.entries(suggestBinding(model, tables, {}, params)).filter(
      ([input]) => !asked.has(input),
    );
    binding = { ...Object.fromEntries(proposed), ...binding };
  }

  function bind(input: string, bound?: Binding[string]) {
    const picksFromInput = (param: string) =>
      model.params[param]?.kind === 'rows' && model.params[param].input === input;
    // Keys of one table mean nothing in another.
    if (bound?.table !== binding[input]?.table)
      params = Object.fromEntries(Object.entries(params).filter(([param]) => !picksFromInput(param)));
    const { [input]: old, ...others } = binding;
    binding = bound ? { ...binding, [input]: bound } : others;
  }

  async function save() {
    const described = description === text(start.description ?? '') ? start.description : description;
    await api.saveScenario({
      id: replaces,
      language: words.language,
      scenario: { ...start, name, description: described, model: model.name, binding, params },
    });
    await refreshProject();
    openTab({
      kind: 'scenarios',
      id: app.project!.scenarios.find((saved) => saved.name === name.trim())!.id,
    });
    close();
  }
</script>

<Modal
  title={t(replaces ? 'scenario.editTitle' : 'scenario.newTitle')}
  width={960}
  {close}
  action={{ label: t('scenario.saveAndRun'), run: save, disabled: !name.trim() }}
>
  <div class="fields">
    <Labelled label={t('common.name')}>
      {#snippet children(id)}<input {id} bind:value={name} />{/snippet}
    </Labelled>
    <Labelled label={t('scenario.description')}>
      {#snippet children(id)}<input {id} bind:value={description} />{/snippet}
    </Labelled>
    <Labelled label={t('scenario.model')}>
      {#snippet children(id)}
        <Select
          {id}
          value={model.name}
          options={models.map((known) => [known.name, text(known.label)])}
          onchange={chooseModel}
        />
      {/snippet}
    </Labelled>
    <ParamFields
      {model}
      {binding}
      values={params}
      only={(param) => deciding.has(param)}
      onchange={setParam}
    />
  </div>
  <p class="muted">{t('scenario.bindingHint')}</p>
  <div class="inputs">
    {#each applying(model, model.inputs, params) as [inputName, input] (inputName)}
      <InputBinding
        {input}
        bound={binding[inputName]}
        fields={applying(model, input.fields, params)}
        onchange={(bound) => bind(inputName, bound)}
        onunbind={input.optional ? () => bind(inputName) : undefined}
      />
    {/each}
  </div>
  <h3>{t('result.settings')}</h3>
  <div class="fields">
    <ParamFields
      {model}
      {binding}
      values={params}
      only={(param) => !deciding.has(param)}
      onchange={setParam}
    />
  </div>
</Modal>

<style>
  .fields,
  .inputs {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--s2) var(--s5);
  }
  .inputs {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    padding-bottom: var(--s4);
    border-bottom: 1px solid var(--line);
  }
</style>
