<script lang="ts">
  import { untrack } from 'svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Split from '../../kit/Split.svelte';
  import type { ProjectInfo, ScenarioInfo } from '../../state/app.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { registerActiveScreen } from '../../state/screen.svelte';
  import { t } from '../../state/words.svelte';
  import { editMenu, timelineMenu } from './actions/actions';
  import Inspector from './Inspector.svelte';
  import type { Tune } from './inspector/tuning';
  import Lanes from './lanes/Lanes.svelte';
  import LanesFooter from './lanes/LanesFooter.svelte';
  import StageStrip from './stages/StageStrip.svelte';
  import { timelineEditorOf } from './state/editor.svelte';
  import { liveRun } from './state/live-run.svelte';
  import { chosenStageOf } from './state/shown-stage';
  import TimelineToolbar from './TimelineToolbar.svelte';

  const { project, scenario, ontune }: { project: ProjectInfo; scenario: ScenarioInfo; ontune: Tune } =
    $props();
  const editor = untrack(() => timelineEditorOf(project.file, scenario.id));
  const snapshot = $derived(project.snapshot);

  const chosen = byValue(() => chosenStageOf(editor.id));

  $effect.pre(() => void (editor.name = scenario.name));
  // The timeline is reloaded only when no edits are pending, and again after them, as the project may have changed.
  liveQuery(() => editor.unsaved.length === 0 && (void [snapshot, chosen()], () => editor.load()));
  liveQuery(() => editor.exactPreview());
  const live = liveRun(editor, () => project);

  registerActiveScreen({
    actions: () => (editor.saved ? [...editMenu(editor), ...timelineMenu(editor)].flat() : []),
    focus: () => editor.focus?.(),
  });
</script>

{#if editor.problems.length > 0}
  <div class="stack failure">
    <p>{t('timeline.cannotShow')}</p>
    <ProblemList problems={editor.problems} />
  </div>
{:else if editor.saved}
  <section aria-label={t('shell.timelineTab', { name: scenario.name })}>
    <h1 class="sr-only">{scenario.name}</h1>
    <TimelineToolbar {editor} {live} {project} {scenario} />
    <StageStrip {editor} {scenario} />
    <Split name="timeline" size={Math.max(76, 100 - 32_000 / window.innerWidth)}>
      {#snippet first()}<Lanes {editor} {live} />{/snippet}
      {#snippet second()}<Inspector {editor} {live} {ontune} />{/snippet}
    </Split>
    <LanesFooter {editor} {live} />
  </section>
{/if}

<style>
  section {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  .failure {
    padding: var(--s5);
  }
</style>
