<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { filterParams } from '../../../core/binding/row-filter';
  import { isTimeline } from '../../../core/timelines/view/timeline';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { optionsByName } from '../../kit/lists';
  import Menu from '../../kit/Menu.svelte';
  import Select from '../../kit/Select.svelte';
  import type { ProjectInfo, ScenarioInfo } from '../../state/app.svelte';
  import { dialogs } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { versionHistory } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import ValueSelect from '../scenario/ValueSelect.svelte';
  import { editMenu, timelineActions, timelineMenu } from './actions/actions';
  import type { TimelineEditor } from './state/editor.svelte';
  import type { LiveRun } from './state/live-run.svelte';

  const SNAPS = [0, 1, 5, 10, 15, 30];

  const {
    editor,
    live,
    project,
    scenario,
  }: { editor: TimelineEditor; live: LiveRun; project: ProjectInfo; scenario: ScenarioInfo } = $props();
  const id = $props.id();
  const { run } = $derived(live);
  const overlays = $derived(
    project.timelines
      .filter(({ id }) => id !== editor.id)
      .flatMap(({ id, name }) =>
        [false, true].map(
          (byShare) =>
            [
              JSON.stringify({ id, byShare }),
              t(byShare ? 'timeline.byShare' : 'timeline.byTime', { name }),
            ] as const,
        ),
      ),
  );
  const states = versionHistory(() => project);
  const earlier = $derived(
    states.entries
      .filter(({ kind, id }) => kind === 'saved' || kind === 'variant' || id === project.baseline.id)
      .map(
        ({ id, title }) =>
          [JSON.stringify({ version: id }), t('versions.changesSince', { name: title })] as const,
      ),
  );
  const refocus = () => void (dialogs.open.length === 0 && editor.focus?.());
  const change = (changes: Partial<TimelineEditor>) => (Object.assign(editor, changes), refocus());

  async function show(param: string, value: string) {
    await api.assign({ values: [{ address: `@${param}`, value, scenario: scenario.name }] });
    change({ selection: [] });
  }

  function buttonFor(name: 'zoomIn' | 'zoomOut' | 'openResults') {
    const { label, disabled, run } = timelineActions.item(editor, name);
    return { label, disabled, onclick: () => (run(), refocus()) };
  }
</script>

<div class="row" role="toolbar" aria-label={t('timeline.tools')}>
  <Menu look="quiet" label={t('timeline.edit')} groups={() => editMenu(editor)} onclosed={refocus} />
  <Menu look="quiet" label={t('timeline.menu')} groups={() => timelineMenu(editor)} onclosed={refocus} />
  <span>
    <Select
      aria-label={t('timeline.snap')}
      value={String(editor.snap)}
      options={SNAPS.map((seconds) => [
        String(seconds),
        t(seconds ? 'timeline.snapTo' : 'timeline.snapOff', { seconds }),
      ])}
      onchange={(seconds) => change({ snap: Number(seconds) })}
    />
  </span>
  <Button
    look="quiet"
    icon={ChevronsRight}
    label={t('timeline.ripple')}
    title={t('timeline.rippleHelp')}
    aria-pressed={editor.ripple}
    onclick={() => change({ ripple: !editor.ripple })}
  />
  <Button look="icon" icon={ZoomOut} {...buttonFor('zoomOut')} />
  <Button look="icon" icon={ZoomIn} {...buttonFor('zoomIn')} />
  <span class="grow"></span>
  {#each filterParams(scenario.binding) as [name, { table, column }] (name)}
    {#if column !== undefined}
      <label class="small muted" for="{id}-{name}">{column}</label>
      <span>
        <ValueSelect
          id="{id}-{name}"
          {table}
          {column}
          value={String(scenario.params[name] ?? '')}
          onchange={(value) => tryOrNotify(() => show(name, value))}
        />
      </span>
    {/if}
  {/each}
  {#if Object.keys(run.whatIf.params ?? {}).length > 0}
    <button class="link small" onclick={() => (run.whatIf = {})}>
      {t('result.tryingOut')}: {t('result.reset')}
    </button>
  {/if}
  <span>
    <Select
      aria-label={t('timeline.overlay')}
      value={JSON.stringify(editor.overlay)}
      options={[['null', t('timeline.noOverlay')], ...overlays, ...earlier]}
      onchange={(option) => change({ overlay: JSON.parse(option) })}
    />
  </span>
  <span>
    <Select
      aria-label={t('segment.label')}
      value={run.whatIf.segment ?? scenario.segment ?? ''}
      options={[
        ['', t('segment.none')],
        ...optionsByName(project.segments.filter(({ model }) => model === scenario.model)),
      ]}
      onchange={(segment) => ((run.whatIf = { ...run.whatIf, segment }), refocus())}
    />
  </span>
  <Button look="icon" icon={ChartColumn} {...buttonFor('openResults')} />
</div>

<style>
  div {
    gap: var(--s1);
    padding: 3px var(--s1);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  span:not(.grow) {
    min-width: 0;
    max-width: 200px;
  }
</style>
