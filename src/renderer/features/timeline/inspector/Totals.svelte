<!-- The figures of the stage or of the selection. One that is also a metric offers a target. -->
<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import type { CellRef } from '../../../../core/base/cell-ref';
  import { formatBand } from '../../../../core/i18n/figures';
  import { freeName } from '../../../../core/tables/names';
  import { explain } from '../../../../core/i18n/explain';
  import { hasEstimatedTimes } from '../../../../sdk';
  import Badge from '../../../kit/Badge.svelte';
  import { app } from '../../../state/app.svelte';
  import { showDialog } from '../../../state/dialogs.svelte';
  import { t, words } from '../../../state/words.svelte';
  import TargetForm from '../../targets/TargetForm.svelte';
  import Verdict from '../../targets/Verdict.svelte';
  import { openTimelineSetup } from '../setup/open';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';
  import type { TimelineFigure } from '../state/figures';
  import type { Tune } from './tuning';

  const STAGE_METRICS: Record<string, string> = {
    length: 'lengthSec',
    count: 'spawned',
    hp: 'spawnedHp',
    exp: 'spawnedExp',
    gold: 'spawnedGold',
  };

  /** A wave’s metrics of EXP and gold are running totals, and so are not the figures shown here. */
  const WAVE_METRICS: Record<string, string> = { start: 'start', count: 'spawned', hp: 'hp' };

  interface Props {
    editor: TimelineEditor;
    live: LiveRun;
    title: string;
    figures: TimelineFigure[];
    /** The number of the wave whose figures these are. It is missing for the stage's, and null for any others. */
    wave?: number | null;
    /** The cells that hold the wave's counts. */
    countCells?(): CellRef[];
    ontune: Tune;
  }

  const { editor, live, title, figures, wave, countCells, ontune }: Props = $props();
  const metrics = $derived(new Map(live.result?.metrics.map((metric) => [metric.name, metric])));
  const metricOf = (name: string) =>
    wave === undefined
      ? STAGE_METRICS[name]
      : wave && WAVE_METRICS[name] && `wave${wave}.${WAVE_METRICS[name]}`;

  // The target keeps to this stage, whichever the timeline shows later.
  function setTarget(metric: string, label: string) {
    const params = { ...(editor.stages.length > 1 && editor.stages[editor.stageIndex]), ...editor.stage };
    const name = freeName(`${wave ? title : editor.name} · ${label}`, (taken) =>
      app.project!.targets.some((other) => other.name === taken),
    );
    void showDialog(TargetForm, {
      given: { name, scenario: editor.name, metric, ...(Object.keys(params).length > 0 && { params }) },
    });
  }

  // When a wave starts does not depend on its own counts.
  const tune = (target: string, figure: string) =>
    ontune({
      target,
      scenario: editor.name,
      params: editor.stage,
      cells: (figure !== 'start' && countCells?.()) || [],
    });
</script>

<div role="group" aria-label={title}>
  <header class="row">
    <h2 class="grow">{title}</h2>
    {#if editor.shown.problems.length > 0}
      <span title={t('timelineTotal.incompleteHelp')}>
        <Badge tone="warn" label={t('timelineTotal.incomplete')} />
      </span>
    {/if}
    {#each editor.shown.illustrative as notice (notice.code)}
      <span title={explain(notice, words)}>
        <Badge tone="warn" label={t('timelineTotal.illustrative')} />
      </span>
    {/each}
  </header>
  <dl class="small">
    {#each figures as { name, label, value } (name)}
      {const metric = $derived(metricOf(name))}
      <div class="row">
        <dt class="muted">{label}</dt>
        <dd class="row">
          {#if metric && metrics.has(metric)}
            {const hint = $derived(t('inspector.setTarget', { name: label }))}
            <button class="set" aria-label={hint} title={hint} onclick={() => setTarget(metric, label)}>
              <Target size={13} />
            </button>
          {/if}
          <b class={{ lost: name === 'cutOff' }}>{value}</b>
        </dd>
      </div>
      {#each live.targets?.filter((own) => metric && own.metric === metric) ?? [] as target (target.name)}
        <div class="row target">
          <dt>
            <button
              class="link"
              title={t('target.edit')}
              onclick={() => showDialog(TargetForm, { name: target.name })}
            >
              {t('target.wanted', { band: formatBand(target, metrics.get(metric || '')?.unit, words) })}
            </button>
          </dt>
          <dd class="row">
            <Verdict verdict={target.verdict} />
            <button
              class="link"
              title={t('target.tuneFor', { name: target.name })}
              onclick={() => tune(target.name, name)}
            >
              {t('inspector.tune')}
            </button>
          </dd>
        </div>
      {/each}
    {/each}
  </dl>
  {#if editor.shown.hpDoubts.length > 0}
    <p class="small doubt">
      {t('timelineTotal.hpDoubt', { names: editor.shown.hpDoubts.join(', ') })}
      <button
        class="link"
        onclick={() => openTimelineSetup(app.project!.scenarios.find(({ id }) => id === editor.id)!)}
      >
        {t('timelineTotal.hpCheck')}
      </button>
    </p>
  {/if}
  {#if hasEstimatedTimes(editor.shown.plan)}<p class="small muted">{t('timelineTotal.estimated')}</p>{/if}
</div>

<style>
  .doubt {
    color: var(--warn);
    overflow-wrap: anywhere;
  }
  header {
    margin-bottom: var(--s1);
  }
  dl > div {
    justify-content: space-between;
    min-height: 20px;
  }
  .lost {
    color: var(--warn);
  }
  .target {
    flex-wrap: wrap;
    padding-left: var(--s2);
  }
  .set {
    display: grid;
    color: var(--muted);
    opacity: 0.5;
  }
  dl > div:hover .set,
  .set:focus-visible {
    color: var(--accent);
    opacity: 1;
  }
</style>
