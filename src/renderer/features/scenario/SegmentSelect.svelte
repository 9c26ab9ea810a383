<script lang="ts">
  import { optionsByName } from '../../kit/lists';
  import SelectField from '../../kit/SelectField.svelte';
  import { app, type ScenarioInfo } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';

  interface Props {
    /** Without one, every model's segments are offered. */
    scenario?: ScenarioInfo;
    value: string | undefined;
    /** What it means to choose none. */
    none?: string;
    onchange(segment: string | undefined): void;
  }

  const { scenario, value, none, onchange }: Props = $props();
  const segments = $derived(
    app.project!.segments.filter(({ model }) => !scenario || model === scenario.model),
  );
</script>

{#if segments.length > 0}
  <SelectField
    label={t('segment.label')}
    value={value ?? ''}
    options={[['', none ?? t('study.ownSegment')], ...optionsByName(segments)]}
    onchange={(segment) => onchange(segment || undefined)}
  />
{/if}
