<script lang="ts">
  import { untrack } from 'svelte';
  import type { Problem } from '../../../core/base/problems';
  import { undeclaredNames } from '../../../core/binding/undeclared';
  import { filterParams } from '../../../core/binding/row-filter';
  import { questionOf } from '../../../core/matching/tables';
  import { freeName } from '../../../core/tables/names';
  import { INPUTS } from '../../../core/timelines/reading/draft';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import Modal from '../../kit/Modal.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import TextField from '../../kit/TextField.svelte';
  import { app, refreshProject, type ScenarioInfo } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import { bindingDraft } from './draft.svelte';
  import InputBinding from './InputBinding.svelte';
  import ParamFields from './ParamFields.svelte';
  import Questions from './Questions.svelte';
  import { readingState, SAID_PARAMS } from './reading.svelte';
  import StagePicker from './StagePicker.svelte';
  import TimelineReading from './TimelineReading.svelte';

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
  /** What was made for it. */
  let notes = $state.raw<Problem[]>([]);
  let isBlank = $state(!start.binding);

  const draft = bindingDraft(() => model, start);
  const { binding, params, inputs } = $derived(draft);
  const ofTimeline = readingState(() => model, draft, !replaces && !untrack(() => start.binding));
  const reading = $derived(model.timeline && ofTimeline);
  const missing = $derived(inputs.filter(([input, { optional }]) => !optional && !binding[input]));
  const dropped = $derived(
    undeclaredNames(model, { binding: start.binding ?? {}, params: start.params ?? {} }),
  );
  /** The parameters that decide which tables are needed. They are asked for first. */
  const deciding = $derived(
    new Set(Object.values(model.inputs).flatMap(({ when = {} }) => Object.keys(when))),
  );

  async function createTables() {
    const made = await api.addStarterTables({
      model: model.name,
      ...draft.declared,
      language: words.language,
    });
    await refreshProject();
    [draft.binding, notes] = [made.binding, made.warnings];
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
        ...draft.declared,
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
    if (model.withheld) return;
    untrack(() => {
      // A field that the model has renamed may well fit the column that it had.
      const wanted = isBlank ? inputs.map(([input]) => input) : dropped.map((name) => name.split('.')[0]!);
      isBlank = false;
      if (wanted.length > 0) void draft.propose(wanted);
    });
  });
</script>

<Modal
  title={t(replaces ? 'scenario.editTitle' : 'scenario.newTitle')}
  width={960}
  {close}
  action={{
    label: t('scenario.saveAndRun'),
    run: save,
    disabled: !name.trim() || draft.isOpen || isBlank || reading?.isOpen,
  }}
>
  <div class="fields">
    <TextField label={t('common.name')} bind:value={name} />
    <TextField label={t('scenario.description')} bind:value={description} />
    <ParamFields
      {model}
      {binding}
      values={params}
      only={(param) => deciding.has(param)}
      onchange={draft.setParam}
    />
  </div>
  <ProblemList problems={model.withheld ?? []} />
  <ProblemList level="warning" problems={notes} />
  {#if dropped.length > 0}<p class="muted">{t('reading.dropped', { names: dropped.join(', ') })}</p>{/if}
  <Questions questions={reading?.otherQuestions ?? draft.questions} onanswer={draft.answer} />
  {#if missing.length > 0 && !draft.isProposing}
    <div class="card row">
      <p class="grow">
        {t('guide.missing', { names: missing.map(([, { label }]) => text(label)).join(', ') })}
      </p>
      <Button
        disabled={draft.questions.some(({ answers }) => answers.length > 0)}
        label={t('guide.create', { count: missing.length })}
        onclick={() => tryOrNotify(createTables)}
      />
    </div>
  {:else}
    <p class="muted">{t('scenario.bindingHint')}</p>
  {/if}
  {#if reading}
    <div class="fields"><StagePicker {model} {draft} /></div>
    <TimelineReading {reading} inColumns />
  {/if}
  <div class="inputs">
    {#each reading?.ownInputs ?? inputs as [inputName, input] (inputName)}
      <InputBinding
        {input}
        fieldsOnly={reading && inputName in INPUTS}
        canLink={app.project!.scenarios.some(({ id }) => id !== replaces)}
        {...draft.about(inputName)}
        onunbind={input.optional ? () => draft.bind(inputName) : undefined}
      />
    {/each}
  </div>
  <h3>{t('result.settings')}</h3>
  <div class="fields">
    <ParamFields
      {model}
      {binding}
      values={params}
      only={(param) =>
        !deciding.has(param) &&
        !filterParams(binding).has(param) &&
        !(reading && SAID_PARAMS.includes(param))}
      onchange={draft.setParam}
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
