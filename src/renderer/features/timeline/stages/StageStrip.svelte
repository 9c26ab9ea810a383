<!-- All of a timeline's stages side by side. A click opens one. -->
<script lang="ts">
  import Enlarge from '@lucide/svelte/icons/chevrons-up-down';
  import Shrink from '@lucide/svelte/icons/chevrons-down-up';
  import { formatExact } from '../../../../core/i18n/figures';
  import { explain } from '../../../../core/i18n/explain';
  import { SLICES } from '../../../../core/timelines/view/stages';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { api } from '../../../backend/api';
  import Button from '../../../kit/Button.svelte';
  import Select from '../../../kit/Select.svelte';
  import { app, type ScenarioInfo } from '../../../state/app.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t, words } from '../../../state/words.svelte';
  import { showStage, stepStage } from '../actions/stages';
  import { keep, recall } from '../state/folds';
  import { spellShort } from '../curves/spell-short';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import StagePlot from './StagePlot.svelte';
  import { scaleFor } from './strip-scale';

  const WIDEST_COLUMN = 110;

  const { editor, scenario }: { editor: TimelineEditor; scenario: ScenarioInfo } = $props();
  const [hasMany, name, snapshot] = $derived([
    editor.stages.length > 1,
    scenario.name,
    app.project?.snapshot,
  ]);
  const read = liveQuery(() => {
    const request = { scenario: name };
    return hasMany && (void snapshot, () => api.readStages(request));
  });
  const { figures, stages } = $derived(read.answer ?? { figures: [], stages: [] });
  const figure = $derived(figures.find((own) => own === recall('figure')) ?? figures[0] ?? 'count');
  const isLarge = $derived(recall('stages') === 'open');
  const [barsHeight, heatHeight] = $derived(isLarge ? [76, 5 * SLICES] : [46, 0]);
  const scale = $derived(scaleFor(stages.map(({ amounts }) => amounts[figure]?.value ?? 0)));
  const heat = $derived(
    scaleFor(isLarge ? stages.flatMap(({ amounts }) => amounts[figure]?.slices ?? []) : []),
  );
  let width = $state(0);
  const column = $derived(Math.min(WIDEST_COLUMN, width / stages.length));
  let pointed = $state.raw<{ at: number; slice: number }>();

  function locate({ offsetX, offsetY }: MouseEvent) {
    const at = Math.floor(offsetX / column);
    const slice = isLarge ? Math.floor(((offsetY - barsHeight) / heatHeight) * SLICES) : -1;
    return stages[at] && { at, slice };
  }

  /** A stage's name, its figure, and what is remarkable about it. */
  function describe(at: number, slice = -1): string[] {
    if (!stages[at]) return [];
    const { name: own, amounts, problems, lengthSec = 0 } = stages[at];
    const [title, amount] = [t('stageStrip.stage', { name: own }), amounts[figure]];
    if (!amount) return [title, problems[0] ? explain(problems[0], words) : ''];
    const { value, outlier, isStep, slices } = amount;
    const before = stages[at - 1]?.amounts[figure]?.value;
    const [from, to] = [slice, slice + 1].map((edge) => formatClock(Math.round((lengthSec * edge) / SLICES)));
    return [
      `${title}: ${formatExact(value, undefined, words)}`,
      outlier === undefined
        ? ''
        : t(`stageStrip.${isStep ? 'step' : outlier > 1 ? 'spike' : 'dip'}`, {
            ratio: spellShort(outlier, 2),
          }),
      before
        ? t('stageStrip.toBefore', { ratio: spellShort(value / before), name: stages[at - 1]!.name })
        : '',
      slices[slice] === undefined
        ? ''
        : `${from}–${to}: ${t('stageStrip.perSecond', { value: spellShort(slices[slice]) })}`,
    ].filter(Boolean);
  }

  function onclick(event: MouseEvent) {
    const stage = stages[locate(event)?.at ?? -1];
    if (stage) void tryOrNotify(() => showStage(editor, stage.params));
  }

  function onkeydown(event: KeyboardEvent) {
    const { stageIndex } = editor;
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -stageIndex, End: stages.length - 1 - stageIndex }[
      event.key
    ];
    if (!by) return;
    event.preventDefault();
    void tryOrNotify(() => stepStage(editor, by));
  }
</script>

<div>
  {#if hasMany}
    <section
      aria-label={t('stageStrip.title')}
      style:grid-template-columns="{LABELS_WIDTH}px minmax(0, 1fr) auto auto"
    >
      <div class="side">
        <span class="clip">{t('stageStrip.title')}</span>
        {#if figures.length > 0}
          <Select
            aria-label={t('stageStrip.figure')}
            value={figure}
            options={figures.map((own) => [own, t(`stageStrip.${own}`)])}
            onchange={(own) => keep('figure', own)}
          />
        {/if}
        {#if isLarge}
          <span class="time" style:top="{barsHeight + 2}px">{t('stageStrip.start')}</span>
          <span class="time" style:bottom="2px">{t('stageStrip.end')}</span>
        {/if}
      </div>
      <div
        class="plot"
        role="slider"
        tabindex="0"
        aria-label={t('stageStrip.title')}
        aria-valuemin={1}
        aria-valuemax={stages.length}
        aria-valuenow={editor.stageIndex + 1}
        aria-valuetext={describe(editor.stageIndex).join(', ')}
        style:height="{barsHeight + heatHeight}px"
        bind:clientWidth={width}
        {onclick}
        {onkeydown}
        onpointermove={(event) => (pointed = locate(event))}
        onpointerleave={() => (pointed = undefined)}
      >
        {#if stages.length > 0}
          <StagePlot
            {stages}
            {figure}
            current={editor.stageIndex}
            pointed={pointed?.at}
            {column}
            {barsHeight}
            {heatHeight}
            {heat}
          />
        {/if}
        {#if pointed}
          {const x = $derived((pointed.at + 0.5) * column)}
          <div class="tip" style={x > width / 2 ? `right: ${width - x}px` : `left: ${x}px`}>
            {#each describe(pointed.at, pointed.slice) as line, at (at)}<p>{line}</p>{/each}
          </div>
        {/if}
      </div>
      <div class="key">
        {#if scale.most > 0}
          <p>{t('common.range', { from: spellShort(scale.least), to: spellShort(scale.most) })}</p>
          {#if scale.isLog}<p>{t('stageStrip.logScale')}</p>{/if}
          {#if stages.some(({ amounts }) => amounts[figure]?.outlier !== undefined)}<p>
              {t('stageStrip.key')}
            </p>{/if}
        {/if}
        {#if heat.most > 0}
          <div class="legend" style:top="{barsHeight + 2}px">
            <p>{t('stageStrip.heat')}</p>
            <div class="ramp">
              <p>{spellShort(heat.most)}</p>
              {#if heat.isLog}<p>{t('stageStrip.logScale')}</p>{/if}
              <p>{spellShort(heat.least)}</p>
            </div>
          </div>
        {/if}
      </div>
      <Button
        look="icon"
        icon={isLarge ? Shrink : Enlarge}
        label={t(isLarge ? 'stageStrip.shrink' : 'stageStrip.enlarge')}
        onclick={() => keep('stages', isLarge ? 'folded' : 'open')}
      />
    </section>
  {/if}
</div>

<style>
  section {
    display: grid;
    padding: 2px var(--s1) 2px 0;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    font-size: 11px;
  }
  .side {
    --control: 22px;
    position: relative;
    display: grid;
    align-content: start;
    gap: 2px;
    padding: 2px 10px 0 12px;
    font-size: var(--small);
  }
  .time {
    position: absolute;
    right: 6px;
    color: var(--muted);
    font-size: 10px;
  }
  .plot {
    position: relative;
    cursor: pointer;
  }
  .key {
    position: relative;
    padding: 2px var(--s1) 0 var(--s3);
    color: var(--muted);
    font-size: 10px;
    line-height: 14px;
    min-width: 92px;
  }
  .key p {
    white-space: pre;
  }
  .legend {
    position: absolute;
    bottom: 2px;
    display: grid;
    grid-template-rows: auto 1fr;
  }
  .ramp {
    display: grid;
    align-content: space-between;
    padding-left: 14px;
    background: linear-gradient(var(--spike), color-mix(in srgb, var(--spike) 35%, transparent), transparent)
      0 0 / 10px 100% no-repeat;
  }
  .tip {
    position: absolute;
    top: calc(100% + 4px);
    z-index: 5;
    max-width: 50%;
    padding: var(--s1) var(--s2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
  .tip p:first-child {
    font-weight: 600;
  }
</style>
