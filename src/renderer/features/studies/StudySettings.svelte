<script lang="ts">
  import { optionsByName } from '../../kit/lists';
  import NumberField from '../../kit/NumberField.svelte';
  import SelectField from '../../kit/SelectField.svelte';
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

<aside class="pane stack" aria-label={t('study.settings')}>
  {#if study.kind === 'tune'}
    <TuneSettings {editor} {project} />
  {:else}
    <SelectField
      label={t('study.scenario')}
      value={study.scenario ?? ''}
      options={optionsByName(project.scenarios)}
      onchange={(name) => Object.assign(study, { scenario: name, segment: undefined })}
    />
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
  <NumberField
    label={t(study.kind === 'tune' ? 'study.verifyTrials' : 'study.trials')}
    problem={editor.problems.trials}
    optional
    placeholder={t('study.automatic')}
    value={study.trials ?? null}
    onchange={(number) => (study.trials = number || undefined)}
  />
</aside>

<style>
  aside {
    padding: var(--s3) var(--s4);
    background: var(--surface);
  }
</style>
