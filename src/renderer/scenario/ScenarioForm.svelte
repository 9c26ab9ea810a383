<script lang="ts">
  import { untrack } from 'svelte';
  import { askedInputs, questionOf } from '../../core/matching/tables';
  import type { Problem } from '../../core/problems';
  import { type Binding, type Params } from '../../core/project/settings';
  import { freeName } from '../../core/tables/names';
  import { api } from '../backend/api';
  import Button from '../kit/Button.svelte';
  import Labelled from '../kit/Labelled.svelte';
  import Modal from '../kit/Modal.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../state/app.svelte';
  import { asked } from '../state/asked.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { attempt } from '../state/notices.svelte';
  import { openTab } from '../state/tabs.svelte';
  import { t, text, words } from '../state/words.svelte';
  import InputBinding from './InputBinding.svelte';
  import ParamFields from './ParamFields.svelte';

  /** A scenario without an `id` is the starting point for a new one. */
  const { scenario, close }: Closable<void> & { scenario: Partial<ScenarioInfo> & { model: string } } =
    $props();
  const { id: replaces, ...start } = untrack(() => scenario);
  const model = $derived(
    app.model(start.model) ?? { name: start.model, label: start.model, inputs: {}, params: {} },
  );
  const isTaken = (wanted: string) =>
    app.project!.scenarios.some((other) => other.name === wanted && other.id !== replaces);

  let name = $state(freeName(start.name ?? untrack(() => text(model.label)), isTaken));
  let description = $state(
    text(start.description ?? untrack(() => questionOf(model, start.params ?? {})?.label) ?? ''),
  );
  let binding = $state.raw<Binding>(start.binding ?? {});
  let params = $state.raw<Params>(start.params ?? {});
  /** What the last proposal could not tell, or changed, or made. */
  let notes = $state.raw<Problem[]>([]);
  let isProposing = $state(false);
  let isBlank = $state(!start.binding);

  const inputs = $derived(askedInputs(model, params));
  const missing = $derived(inputs.filter(([input, { optional }]) => !optional && !binding[input]));
  const review = asked(() => {
    const draft = { model: model.name, binding, params };
    return !model.withheld && (() => api.reviewBinding(draft));
  });
  /** The parameters that decide which tables are needed. They are asked for first. */
  const deciding = $derived(
    new Set(Object.values(model.inputs).flatMap(({ when = {} }) => Object.keys(when))),
  );
  const isOpen = ({ code, place = '' }: Problem) => {
    const [input = '', field] = place.split('.');
    return !code.startsWith('which') || !(field ? binding[input]?.fields[field] : binding[input]);
  };

  /** Takes the proposal for these inputs only, so that what was chosen or cleared by hand stays so. */
  async function propose(wanted: string[]) {
    [isProposing, isBlank] = [true, false];
    const proposed = await attempt(() => api.proposeBinding({ model: model.name, binding, params }));
    isProposing = false;
    if (!proposed) return;
    binding = {
      ...binding,
      ...Object.fromEntries(Object.entries(proposed.binding).filter(([input]) => wanted.includes(input))),
    };
    [params, notes] = [{ ...proposed.params, ...params }, [...proposed.doubts, ...proposed.conversions]];
  }

  function setParam(param: string, value: Params[string]) {
    const earlier = new Map(inputs);
    params = { ...params, [param]: value };
    const added = inputs.flatMap(([input]) => (earlier.has(input) || binding[input] ? [] : input));
    if (added.length > 0) void propose(added);
  }

  async function createTables() {
    const made = await api.addStarterTables({ model: model.name, binding, params, language: words.language });
    await refreshProject();
    [binding, notes] = [made.binding, made.warnings];
    // The result has to go on saying so, long after this dialog.
    description = `${description} ${t('guide.illustrative', { names: made.name })}`.trim();
  }

  function bind(input: string, bound?: Binding[string]) {
    const picksFromInput = (param: string) =>
      model.params[param]?.kind === 'rows' && model.params[param].input === input;
    // Keys of one table mean nothing in another.
    const isNewTable = bound?.table !== binding[input]?.table;
    if (isNewTable)
      params = Object.fromEntries(Object.entries(params).filter(([param]) => !picksFromInput(param)));
    const { [input]: old, ...others } = binding;
    binding = bound ? { ...binding, [input]: bound } : others;
    if (bound && isNewTable) void propose([input]);
  }

  async function save() {
    const described = description === text(start.description ?? '') ? start.description : description;
    await api.saveScenario({
      id: replaces,
      language: words.language,
      scenario: {
        trials: questionOf(model, params)?.trials,
        ...start,
        name,
        description: described,
        binding,
        params,
      },
    });
    await refreshProject();
    openTab({
      kind: 'scenarios',
      id: app.project!.scenarios.find((saved) => saved.name === name.trim())!.id,
    });
    close();
  }

  // A model that has to be trusted first has no inputs until then.
  $effect(() => {
    if (isBlank && !model.withheld) untrack(() => void propose(inputs.map(([input]) => input)));
  });
</script>

<Modal
  title={t(replaces ? 'scenario.editTitle' : 'scenario.newTitle')}
  width={960}
  {close}
  action={{ label: t('scenario.saveAndRun'), run: save, disabled: !name.trim() || isProposing || isBlank }}
>
  <div class="fields">
    <Labelled label={t('common.name')}>
      {#snippet children(id)}<input {id} bind:value={name} />{/snippet}
    </Labelled>
    <Labelled label={t('scenario.description')}>
      {#snippet children(id)}<input {id} bind:value={description} />{/snippet}
    </Labelled>
    <ParamFields
      {model}
      {binding}
      values={params}
      only={(param) => deciding.has(param)}
      onchange={setParam}
    />
  </div>
  <ProblemList problems={model.withheld ?? []} />
  <ProblemList level="warning" problems={notes.filter(isOpen)} />
  {#if missing.length > 0 && !isProposing}
    <div class="card row">
      <p class="grow">
        {t('guide.missing', { names: missing.map(([, { label }]) => text(label)).join(', ') })}
      </p>
      <Button label={t('guide.create', { count: missing.length })} onclick={() => attempt(createTables)} />
    </div>
  {:else}
    <p class="muted">{t('scenario.bindingHint')}</p>
  {/if}
  <div class="inputs">
    {#each inputs as [inputName, input] (inputName)}
      <InputBinding
        {input}
        canLink={app.project!.scenarios.some(({ id }) => id !== replaces)}
        bound={binding[inputName]}
        slips={review.answer?.slips.filter((slip) => slip.input === inputName)}
        unused={review.answer?.unused[inputName]}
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
