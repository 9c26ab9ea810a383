<script lang="ts">
  import ProblemList from '../../kit/ProblemList.svelte';
  import { app } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';
  import { hasSpikes, isPlayed } from './actions/actions';
  import { stageFigures } from './state/figures';
  import KeepingUp from './inspector/KeepingUp.svelte';
  import Outcome from './inspector/Outcome.svelte';
  import ReplayPanel from './inspector/ReplayPanel.svelte';
  import Selection from './inspector/Selection.svelte';
  import Spikes from './inspector/Spikes.svelte';
  import Totals from './inspector/Totals.svelte';
  import type { Tune } from './inspector/tuning';
  import { openTimelineSetup } from './setup/open';
  import type { TimelineEditor } from './state/editor.svelte';
  import type { LiveRun } from './state/live-run.svelte';

  const { editor, live, ontune }: { editor: TimelineEditor; live: LiveRun; ontune: Tune } = $props();
  const { shown, selected } = $derived(editor.inspected);
  const scenario = $derived(app.project!.scenarios.find(({ id }) => id === editor.id)!);
  const canReplay = $derived(isPlayed(editor) && live.result?.replays);
</script>

<aside class="pane stack" aria-label={t('timeline.inspector')}>
  <!-- Rows that cannot be read stop the run too, and the footer lists them. -->
  {#if shown.problems.length === 0}<ProblemList problems={live.problems} />{/if}
  {#if isPlayed(editor)}<Outcome {editor} {live} />{/if}
  {#if hasSpikes(editor)}<Spikes {editor} {live} />{/if}
  {#if selected.length > 0}<Selection {editor} {live} {ontune} />{/if}
  {#if isPlayed(editor) && editor.playhead !== null && live.replay}<ReplayPanel {editor} {live} />{/if}
  {#if canReplay && editor.playhead === null}<p class="small muted">{t('timeline.replayHint')}</p>{/if}
  {#if selected.length === 0}
    <Totals {editor} {live} {ontune} title={t('inspector.wholeStage')} figures={stageFigures(shown)} />
    <p class="small muted">{t('inspector.selectHint')}</p>
    <p class="small">
      <button class="link" onclick={() => openTimelineSetup(scenario)}>{t('setup.open')}</button>
    </p>
    {#if shown.plan.has.hp}<KeepingUp {editor} />{/if}
  {/if}
</aside>

<style>
  aside {
    padding: var(--s3);
    scrollbar-width: thin;
  }
</style>
