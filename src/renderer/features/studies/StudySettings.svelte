<script lang="ts">
  import { optionsByName } from '../../kit/lists';
  import NumberField from '../../kit/NumberField.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';
  import SegmentSelect from '../scenario/SegmentSelect.svelte';
  import CellsField from '../targets/CellsField.svelte';
  import { likelyCells } from '../targets/likely-cells';
  import CompareSettings from './CompareSettings.svelte';
  import type { StudyEditor } from './editor.svelte';
  import KnobList from './KnobList.svelte';
  import TuneSettings from './TuneSettings.svelte';

  const { editor, project }: { editor: StudyEditor; project: ProjectInfo } = $props();
  const study = $derived(editor.study);
  const scenario = $derived(project.scenarios.find(({ name }) => name === study.scenario));
  const isPlayed = $derived(
    study.kind === 'tune'
      ? project.targets.some(({ name, cells }) => cells === undefined && study.targets.includes(name))
      : study.cells === undefined,
  );

  /** No scenario has an empty name, so that stands for cells. */
  const choose = (name: string) =>
    Object.assign(study, {
      scenario: name || undefined,
      cells: name ? undefined : likelyCells(project.tables),
      segment: undefined,
    });
</script>

<aside class="pane stack" aria-label={t('study.settings')}>
  {#if study.kind === 'tune'}
    <TuneSettings {editor} {project} />
  {:else}
    {#if project.scenarios.length > 0}
      <SelectField
        label={t('study.scenario')}
        value={study.scenario ?? ''}
        options={[...optionsByName(project.scenarios), ['', t('study.ofCells')]]}
        onchange={choose}
      />
    {/if}
    {#if study.cells !== undefined}
      <CellsField value={study.cells} onchange={(cells) => (study.cells = cells)} />
    {/if}
    {#if (scenario ?? study.cells) && study.kind === 'compare'}
      <CompareSettings {editor} {project} {scenario} />
    {:else if scenario ?? study.cells}
      {#if scenario}<SegmentSelect
          {scenario}
          value={study.segment}
          onchange={(segment) => (study.segment = segment)}
        />{/if}
      <KnobList
        bind:knobs={study.knobs}
        scenarios={scenario ? [scenario.name] : []}
        cells={study.cells ? [study.cells] : []}
        most={study.kind === 'sweep' ? 2 : undefined}
        whenEmpty={t(
          study.kind === 'sweep' ? 'study.sweepHint' : scenario ? 'study.sensitivityHint' : 'study.cellsHint',
        )}
      />
    {/if}
  {/if}
  {#if isPlayed}
    <NumberField
      label={t(study.kind === 'tune' ? 'study.verifyTrials' : 'study.trials')}
      problem={editor.problems.trials}
      optional
      placeholder={t('study.automatic')}
      value={study.trials ?? null}
      onchange={(number) => (study.trials = number || undefined)}
    />
  {/if}
</aside>

<style>
  aside {
    padding: var(--s3) var(--s4);
    background: var(--surface);
  }
</style>
