<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { filterParams } from '../../../core/binding/row-filter';
  import { nameStage } from '../../../core/timelines/view/stage-list';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { optionsByName } from '../../kit/lists';
  import Menu from '../../kit/Menu.svelte';
  import Select from '../../kit/Select.svelte';
  import type { ProjectInfo, ScenarioInfo } from '../../state/app.svelte';
  import { dialogs } from '../../state/dialogs.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { versionHistory } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import ValueSelect from '../scenario/ValueSelect.svelte';
  import { editMenu, isPlayed, timelineActions, timelineMenu } from './actions/actions';
  import { showStage } from './actions/stages';
  import { setupItem } from './setup/open';
  import type { TimelineEditor } from './state/editor.svelte';
  import type { LiveRun } from './state/live-run.svelte';

  const SNAPS = [0, 0.1, 0.5, 1, 5, 10, 15, 30];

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
  const snapshot = $derived(project.snapshot);
  liveQuery(() => {
    const request = { scenario: scenario.name };
    void snapshot;
    return async () => void (editor.stages = await api.listStages(request));
  });
  const { stages, stageIndex: shownAt } = $derived(editor);
  const otherStages = $derived(
    stages.length < 2
      ? []
      : stages.map(
          (params) =>
            [JSON.stringify({ params }), t('stageSwitch.overlay', { name: nameStage(params) })] as const,
        ),
  );
  /** The parameters that filters compare in other ways than by `=`, which list no stages. */
  const otherParams = $derived(
    [...filterParams(scenario.binding)].filter(([name]) => stages[0] && !Object.hasOwn(stages[0], name)),
  );
  const segments = $derived(project.segments.filter(({ model }) => model === scenario.model));

  const refocus = () => void (dialogs.open.length === 0 && editor.focus?.());
  const change = (changes: Partial<TimelineEditor>) => (Object.assign(editor, changes), refocus());
  const show = (stage: Record<string, string>) => tryOrNotify(() => showStage(editor, stage)).then(refocus);

  function buttonFor(name: 'zoomIn' | 'zoomOut' | 'openResults' | 'previousStage' | 'nextStage') {
    const { label, hint, disabled, run } = timelineActions.item(editor, name);
    const title = hint ? `${label} (${hint})` : label;
    return { label, title, disabled, onclick: () => (void tryOrNotify(run), refocus()) };
  }
</script>

<div class="row" role="toolbar" aria-label={t('timeline.tools')}>
  <Menu look="quiet" label={t('timeline.edit')} groups={() => editMenu(editor)} onclosed={refocus} />
  <Menu
    look="quiet"
    label={t('timeline.menu')}
    groups={() => [[setupItem(scenario)], ...timelineMenu(editor)]}
    onclosed={refocus}
  />
  <span>
    <Select
      aria-label={t('timeline.snap')}
      value={String(editor.snap)}
      options={[
        ['auto', t('stageSwitch.autoSnap')],
        ...SNAPS.map(
          (seconds) =>
            [String(seconds), t(seconds ? 'timeline.snapTo' : 'timeline.snapOff', { seconds })] as const,
        ),
      ]}
      onchange={(snap) => change({ snap: snap === 'auto' ? snap : Number(snap) })}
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
  {#if stages.length > 1 || (stages.length === 1 && shownAt < 0)}
    <label class="small muted" for="{id}-stages">{t('stageSwitch.label')}</label>
    <Button look="icon" icon={ChevronLeft} {...buttonFor('previousStage')} disabled={shownAt <= 0} />
    <span class="stage">
      <Select
        id="{id}-stages"
        aria-invalid={shownAt < 0}
        value={String(shownAt)}
        options={[
          ...(shownAt < 0 ? [['-1', t('reading.choose')] as const] : []),
          ...stages.map((stage, at) => [String(at), nameStage(stage)] as const),
        ]}
        onchange={(at) => at !== '-1' && show(stages[Number(at)]!)}
      />
    </span>
    <Button
      look="icon"
      icon={ChevronRight}
      {...buttonFor('nextStage')}
      disabled={shownAt === stages.length - 1}
    />
  {/if}
  {#each otherParams as [name, { table, column }] (name)}
    {#if column !== undefined}
      <label class="small muted" for="{id}-{name}">{column}</label>
      <span>
        <ValueSelect
          id="{id}-{name}"
          {table}
          {column}
          value={String(editor.stage[name] ?? scenario.params[name] ?? '')}
          onchange={(value) => show({ [name]: value })}
        />
      </span>
    {/if}
  {/each}
  {#if live.isTrying}
    <button class="link small" onclick={() => (run.whatIf = {})}>
      {t('result.tryingOut')}: {t('result.reset')}
    </button>
  {/if}
  <span>
    <Select
      aria-label={t('timeline.overlay')}
      value={JSON.stringify(editor.overlay)}
      options={[['null', t('timeline.noOverlay')], ...overlays, ...earlier, ...otherStages]}
      onchange={(option) => change({ overlay: JSON.parse(option) })}
    />
  </span>
  {#if isPlayed(editor) && segments.length > 0}<span>
      <Select
        aria-label={t('segment.label')}
        value={run.whatIf.segment ?? scenario.segment ?? ''}
        options={[['', t('segment.none')], ...optionsByName(segments)]}
        onchange={(segment) => ((run.whatIf = { ...run.whatIf, segment }), refocus())}
      />
    </span>{/if}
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
  span.stage {
    min-width: 64px;
    max-width: 140px;
  }
  label {
    white-space: nowrap;
  }
</style>
