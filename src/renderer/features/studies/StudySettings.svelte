<script lang="ts">
  import FormField from '../../kit/FormField.svelte';
  import NumberInput from '../../kit/NumberInput.svelte';
  import Select from '../../kit/Select.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';
  import SegmentSelect from '../scenario/SegmentSelect.svelte';
  import CompareSettings from './CompareSettings.svelte';
  import type { StudyEditor } from './editor.svelte';
  import KnobList from './KnobList.svelte';
  import TuneSettings from './TuneSettings.svelte';

  const { editor, project }: { editor: StudyEditor; project: ProjectInfo } = $props();
  const study = $derived(editor.study);
  const scenario = $derived(project.scenarios.find(({ name }) => name === study.scenario));
</script>

<aside class="stack" aria-label={t('study.settings')}>
  {#if study.kind === 'tune'}
    <TuneSettings {editor} {project} />
  {:else}
    <FormField label={t('study.scenario')}>
      {#snippet children(id)}
        <Select
          {id}
          value={study.scenario ?? ''}
          options={project.scenarios.map(({ name }) => [name, name])}
          onchange={(name) => Object.assign(study, { scenario: name, segment: undefined })}
        />
      {/snippet}
    </FormField>
    {#if scenario && study.kind === 'compare'}
      <CompareSettings {editor} {project} {scenario} />
    {:else if scenario}
      <SegmentSelect {scenario} value={study.segment} onchange={(segment) => (study.segment = segment)} />
      <KnobList
        bind:knobs={study.knobs}
        scenarios={[scenario.name]}
        most={study.kind === 'sweep' ? 2 : undefined}
        whenEmpty={t(study.kind === 'sweep' ? 'study.sweepHint' : 'study.sensitivityHint')}
      />
    {/if}
  {/if}
  <FormField
    label={t(study.kind === 'tune' ? 'study.verifyTrials' : 'study.trials')}
    problem={editor.problems.trials}
  >
    {#snippet children(id)}
      <NumberInput
        {id}
        optional
        placeholder={t('study.automatic')}
        value={study.trials ?? null}
        onchange={(number) => (study.trials = number || undefined)}
      />
    {/snippet}
  </FormField>
</aside>

<style>
  aside {
    height: 100%;
    padding: var(--s3) var(--s4);
    overflow: auto;
    background: var(--surface);
  }
</style>
