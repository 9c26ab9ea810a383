<script lang="ts">
  import { WORKING } from '../../../core/history/graph';
  import SelectField from '../../kit/SelectField.svelte';
  import { app, type ProjectInfo, type ScenarioInfo } from '../../state/app.svelte';
  import { versionHistory } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import { gitRevisions } from '../diff/revisions.svelte';
  import ParamFields from '../scenario/ParamFields.svelte';
  import SegmentSelect from '../scenario/SegmentSelect.svelte';
  import type { StudyEditor } from './editor.svelte';

  const {
    editor,
    project,
    scenario,
  }: { editor: StudyEditor; project: ProjectInfo; scenario?: ScenarioInfo } = $props();
  const states = versionHistory(() => project);
  const git = gitRevisions(() => project);
  const model = $derived(scenario && app.model(scenario.model));
  const sides = $derived(editor.study.sides ?? { before: {}, after: {} });
  const change = (which: 'before' | 'after', changes: (typeof sides)['before']) =>
    Object.assign(editor.study, { sides: { ...sides, [which]: { ...sides[which], ...changes } } });
</script>

{#each ['before', 'after'] as const as which (which)}
  {const { version = WORKING, segment, params = {} } = $derived(sides[which])}
  {const own = $derived(project.segments.find(({ name }) => name === (segment ?? scenario?.segment))?.params)}
  <fieldset class="stack tight">
    <legend>{t(`diff.${which}`)}</legend>
    <SelectField
      label={t('study.version')}
      {...git.picker(states.options, version, (chosen) => change(which, { version: chosen }))}
    />
    {#if scenario}<SegmentSelect
        {scenario}
        value={segment}
        onchange={(chosen) => change(which, { segment: chosen })}
      />{/if}
    {#if scenario && model}
      <details open={Object.keys(params).length > 0}>
        <summary class="small muted">{t('study.params')}</summary>
        <div class="stack tight">
          <ParamFields
            {model}
            binding={scenario.binding}
            values={{ ...scenario.params, ...own, ...params }}
            onchange={(name, value) => change(which, { params: { ...params, [name]: value } })}
          />
          {#if Object.keys(params).length > 0}<button
              class="link small"
              onclick={() => change(which, { params: {} })}
            >
              {t('result.reset')}
            </button>{/if}
        </div>
      </details>
    {/if}
  </fieldset>
{/each}
