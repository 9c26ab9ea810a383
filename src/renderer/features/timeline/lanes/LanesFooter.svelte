<!-- Under the lanes: what could not be read, what the marks mean, and a hint. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { nameStage } from '../../../../core/timelines/view/stage-list';
  import { WAVES_MODEL } from '../../../../core/timelines/view/timeline';
  import Badge from '../../../kit/Badge.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import { t } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';

  const { editor, live }: { editor: TimelineEditor; live: LiveRun } = $props();
  const { problems, plan, tables, model } = $derived(editor.saved!);
  const hasOutputs = $derived(editor.outputs.length > 0);
  let isOpen = $state(false);

  const legends = $derived([
    hasOutputs &&
      t(model === WAVES_MODEL && tables.triggers?.columns.isSpike ? 'timeline.legend' : 'lanes.legendBands'),
    editor.overlay?.version
      ? t('versions.timelineLegend')
      : editor.overlaid
        ? t('timeline.legendOverlay', {
            name: editor.overlay?.params
              ? t('stageSwitch.overlay', { name: nameStage(editor.overlay.params) })
              : editor.overlaid.scenario,
          })
        : hasOutputs && live.ghost && t('timeline.legendBefore'),
  ]);
</script>

<footer>
  {#if isOpen && problems.length > 0}<div class="problems">
      <ProblemList {problems} level="warning" />
    </div>{/if}
  <div class="row small muted">
    {#if problems.length > 0}
      <button type="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
        <Badge tone="warn" icon={TriangleAlert} label={t('lanes.problems', { count: problems.length })} />
      </button>
    {/if}
    {#if tables.phases && plan.phases.length === 0}<Badge tone="warn" label={t('timeline.noPhases')} />{/if}
    <span class="grow clip">{legends.filter(Boolean).join(' ')}</span>
    <span class="clip">{t('timeline.hint')}</span>
  </div>
</footer>

<style>
  footer {
    border-top: 1px solid var(--line);
  }
  .row {
    height: 21px;
    padding: 0 var(--s3);
    font-size: 11px;
  }
  .problems {
    max-height: 30vh;
    padding: var(--s2) var(--s3);
    overflow: auto;
  }
  button {
    display: flex;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }
</style>
