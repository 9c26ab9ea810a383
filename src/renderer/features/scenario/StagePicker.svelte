<!-- Picks the stage of a timeline that is being set up, and the values of any other parameters that choose its rows. -->
<script lang="ts">
  import { filterParams } from '../../../core/binding/row-filter';
  import { chosenPart } from '../../../core/timelines/reading/draft';
  import { nameStage } from '../../../core/timelines/view/stage-list';
  import type { ModelInfo } from '../../../sdk';
  import { api } from '../../backend/api';
  import SelectField from '../../kit/SelectField.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { t } from '../../state/words.svelte';
  import type { BindingDraft } from './draft.svelte';
  import ParamFields from './ParamFields.svelte';

  const { model, draft }: { model: ModelInfo; draft: BindingDraft } = $props();
  const { binding, params } = $derived(draft);
  const listed = liveQuery(() => {
    const unsaved = chosenPart(binding);
    return () => api.listStages({ scenario: '', unsaved });
  });
  const stages = $derived(listed.answer ?? []);
  const names = $derived(Object.keys(stages[0] ?? {}));
  const shownAt = $derived(
    stages.findIndex((stage) => names.every((name) => stage[name] === String(params[name]))),
  );
  const show = (at: number) => (draft.params = { ...params, ...stages[at] });

  // Rows cannot be chosen by an empty value, so the first stage stands in until another is picked.
  $effect(() => {
    if (listed.isCurrent && names.some((name) => (params[name] ?? '') === '')) show(0);
  });
</script>

{#if names.length > 0}
  <SelectField
    label={t('stageSwitch.label')}
    value={String(shownAt)}
    options={[
      ...(shownAt < 0 ? [['-1', t('reading.choose')] as const] : []),
      ...stages.map((stage, at) => [String(at), nameStage(stage)] as const),
    ]}
    onchange={(at) => show(Number(at))}
  />
{/if}
{#if listed.answer}
  <ParamFields
    {model}
    {binding}
    values={params}
    only={(name) =>
      !names.includes(name) &&
      (name === 'stage' ? Boolean(binding.stage?.table) : filterParams(binding).has(name))}
    onchange={draft.setParam}
  />
{/if}
