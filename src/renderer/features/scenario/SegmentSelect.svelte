<script lang="ts">
  import FormField from '../../kit/FormField.svelte';
  import Select from '../../kit/Select.svelte';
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
  <FormField label={t('segment.label')}>
    {#snippet children(id)}
      <Select
        {id}
        value={value ?? ''}
        options={[['', none ?? t('study.ownSegment')], ...segments.map(({ name }) => [name, name] as const)]}
        onchange={(segment) => onchange(segment || undefined)}
      />
    {/snippet}
  </FormField>
{/if}
