<script lang="ts">
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { dragStageEnd } from '../state/drags';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import type { LiveRun } from '../state/live-run.svelte';
  import { widthOf } from './labels';

  const HEIGHT = 27;

  const { editor, gestures, live }: { editor: TimelineEditor; gestures: Gestures; live?: LiveRun } = $props();
  const { axis, shown, playhead, lengthSec } = $derived(editor);
  const flag = $derived(gestures.guide ?? playhead);
  const flagText = $derived(
    formatClock(gestures.guide ?? (axis.grid < 1 ? (flag ?? 0) : Math.floor(flag ?? 0))),
  );
  const flagWidth = $derived(Math.max(44, widthOf(flagText) + 12));
  const perPixel = $derived(axis.whole / axis.plotWidth);
  const events = $derived(
    (live?.replay?.logs[0]?.events ?? []).map(({ x }) => `M${axis.x(x).toFixed(1)} ${HEIGHT - 4}v4`).join(''),
  );
</script>

<svg width={axis.width} height={HEIGHT}>
  <svg
    x={LABELS_WIDTH - 16}
    width={axis.plotWidth + 40}
    height={HEIGHT}
    viewBox="{LABELS_WIDTH - 16} 0 {axis.plotWidth + 40} {HEIGHT}"
  >
    {#each axis.ticks as seconds (seconds)}
      {#if flag === null || Math.abs(seconds - flag) * axis.scale > flagWidth - 6}<text
          x={axis.x(seconds)}
          y="14"
        >
          {formatClock(seconds)}
        </text>{/if}
      <path class="tick" d="M{axis.x(seconds)} {HEIGHT - 6}v6" />
    {/each}
    <path class="events" d={events} />
    <rect
      class="scrub"
      role="slider"
      tabindex="-1"
      aria-label={t('timeline.ruler')}
      aria-valuenow={playhead ?? 0}
      aria-valuemax={lengthSec}
      aria-valuetext={formatClock(playhead ?? 0)}
      x={LABELS_WIDTH}
      width={axis.plotWidth}
      height={HEIGHT}
      onpointerdown={(event) => gestures.scrub(event)}
    />
    {#if shown.plan.lengthSec !== null}
      <g
        class="end"
        role="button"
        tabindex="-1"
        aria-label={t('timeline.end', { time: formatClock(lengthSec) })}
        transform="translate({axis.x(lengthSec)})"
        onpointerdown={(event) => dragStageEnd(gestures, event)}
      >
        <title>{t('timeline.endHelp')}</title>
        <rect x="-5" y="8" width="14" height={HEIGHT - 8} />
        <path d="M0 {HEIGHT}v-8h8z" />
      </g>
    {/if}
    {#if flag !== null}
      <g
        class={['flag', { guide: gestures.guide !== null }]}
        transform="translate({gestures.guide === null
          ? axis.x(flag)
          : Math.min(axis.x(flag), axis.width - 38)})"
      >
        <rect x={-flagWidth / 2} y="6" width={flagWidth} height="16" rx="4" />
        <text y="14">{flagText}</text>
      </g>
    {/if}
  </svg>
  {#if axis.isZoomed}
    <!-- svelte-ignore a11y_no_static_element_interactions -->
    <rect
      class="window"
      x={LABELS_WIDTH + axis.start / perPixel}
      width={Math.max(12, axis.length / perPixel)}
      height="6"
      rx="3"
      onpointerdown={(event) => gestures.pan(event, perPixel)}
    >
      <title>{t('timeline.window')}</title>
    </rect>
  {/if}
</svg>

<style>
  svg {
    display: block;
  }
  text {
    text-anchor: middle;
  }
  .tick {
    stroke: var(--line-strong);
  }
  .events {
    stroke: var(--text);
  }
  .scrub,
  .end rect {
    fill: transparent;
    cursor: ew-resize;
  }
  .end path {
    fill: var(--muted);
    cursor: ew-resize;
  }
  .flag {
    pointer-events: none;
  }
  .flag rect {
    fill: var(--text);
  }
  .guide rect {
    fill: var(--accent);
  }
  .flag text {
    fill: var(--surface);
    font-weight: 600;
  }
  .window {
    fill: var(--line-strong);
    cursor: grab;
  }
</style>
