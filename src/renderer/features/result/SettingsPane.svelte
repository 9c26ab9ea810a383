<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { pickEntries } from '../../../core/base/records';
  import { MAX_TRIALS } from '../../../core/project/settings';
  import type { ModelInfo } from '../../../sdk';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import FormField from '../../kit/FormField.svelte';
  import { optionsByName } from '../../kit/lists';
  import Menu from '../../kit/Menu.svelte';
  import NumberField from '../../kit/NumberField.svelte';
  import Select from '../../kit/Select.svelte';
  import { refreshProject, type ProjectInfo, type ScenarioInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import type { Run, WhatIf } from '../../state/runs.svelte';
  import { t, text } from '../../state/words.svelte';
  import ParamFields from '../scenario/ParamFields.svelte';
  import SegmentForm from '../scenario/SegmentForm.svelte';

  const {
    project,
    scenario,
    model,
    run,
  }: { project: ProjectInfo; scenario: ScenarioInfo; model: ModelInfo; run: Run } = $props();
  const segments = $derived(project.segments.filter((other) => other.model === model.name));
  const segment = $derived(segments.find(({ name }) => name === (run.whatIf.segment ?? scenario.segment)));
  const tried = $derived(run.whatIf.params ?? {});
  // A segment can hold only the model's own parameters, since a row filter's parameter belongs to one scenario.
  const forSegment = $derived(pickEntries(tried, (name) => name in model.params));
  const hasTried = $derived(Object.keys(forSegment).length > 0);
  const values = $derived({ ...scenario.params, ...segment?.params, ...tried });
  const trials = $derived(run.whatIf.trials ?? scenario.trials);
  const seed = $derived(run.whatIf.seed ?? scenario.seed);
  const tryOut = (changes: WhatIf) => (run.whatIf = { ...run.whatIf, ...changes });

  function chooseSegment(name: string) {
    const own = segments.find((other) => other.name === name)?.params ?? {};
    tryOut({ segment: name, params: pickEntries(tried, (param) => !(param in own)) });
  }

  async function keep() {
    const { id, ...saved } = scenario;
    // The segment would override the new values, so the scenario copies the segment's values and drops the segment.
    const overridden = Object.keys(tried).some((param) => segment && param in segment.params);
    const settings = overridden
      ? { params: values, segment: undefined }
      : { params: { ...saved.params, ...tried }, segment: segment?.name };
    await api.saveScenario({ id, scenario: { ...saved, ...settings, trials, seed } });
    await refreshProject();
    run.whatIf = {};
  }

  async function saveSegment() {
    const name = await showDialog(SegmentForm, { model, params: { ...segment?.params, ...forSegment } });
    if (name) tryOut({ segment: name, params: pickEntries(tried, (param) => !(param in forSegment)) });
  }

  async function deleteSegment() {
    const { id } = segment!;
    tryOut({ segment: '' });
    await api.deleteSetting({ kind: 'segments', id });
  }

  const segmentActions = $derived([
    { label: t(hasTried ? 'segment.save' : 'segment.saveFirst'), disabled: !hasTried, run: saveSegment },
    { label: t('segment.delete'), disabled: !segment, run: deleteSegment },
  ]);
</script>

<header class="row">
  <h2 class="grow clip">{t(run.isTrying ? 'result.tryingOut' : 'result.settings')}</h2>
  {#if run.isTrying}
    <Button look="quiet" label={t('result.reset')} onclick={() => (run.whatIf = {})} />
    <Button look="primary" label={t('result.keep')} onclick={() => tryOrNotify(keep)} />
  {/if}
</header>
<FormField label={t('segment.label')} help={segment?.description && text(segment.description)}>
  {#snippet children(id)}
    <div class="row">
      <Select
        {id}
        value={segment?.name ?? ''}
        options={[['', t('segment.none')], ...optionsByName(segments)]}
        onchange={chooseSegment}
      />
      <Menu look="icon" icon={Ellipsis} label={t('segment.actions')} groups={[segmentActions]} />
    </div>
  {/snippet}
</FormField>
<ParamFields
  {model}
  binding={scenario.binding}
  {values}
  onchange={(name, value) => tryOut({ params: { ...tried, [name]: value } })}
/>
{#if !run.result?.isExact}
  <div class="pair">
    <NumberField
      label={t('result.trials')}
      value={trials}
      onchange={(count) => tryOut({ trials: Math.min(MAX_TRIALS, Math.max(1, Math.round(count!))) })}
    />
    <NumberField
      label={t('result.seed')}
      help={t('result.seedHelp')}
      value={seed}
      onchange={(number) => tryOut({ seed: Math.round(number!) })}
    />
  </div>
{/if}

<style>
  header {
    position: sticky;
    z-index: 1;
    top: 0;
    flex: none;
    gap: var(--s1);
    height: 44px;
    margin-bottom: -8px;
    background: var(--surface);
  }
  .pair {
    display: grid;
    grid-template-columns: 3fr 2fr;
    gap: var(--s2);
  }
</style>
