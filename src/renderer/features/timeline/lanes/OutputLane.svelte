<!-- What the simulation found, on the timeline's own axis. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { formatValue } from '../../../../core/i18n/figures';
  import { itemsOfKind } from '../../../../core/timelines/view/items';
  import type { RunResult } from '../../../../main/runs/run';
  import { t, text, words } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { bandPath, stepPath, type Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';

  /** `pointed` is the moment under the pointer. */
  const {
    editor,
    live,
    lane,
    pointed,
  }: { editor: TimelineEditor; live: LiveRun; lane: Lane<'output'>; pointed: number | null } = $props();
  const { shown, axis, lengthSec } = $derived(editor);
  const phases = $derived(itemsOfKind(shown, 'phase'));
  const phaseCaps = $derived(
    phases.map(({ values }) => (typeof values.maxEnemyCount === 'number' ? values.maxEnemyCount : null)),
  );
  const hasCaps = $derived(lane.name === 'enemies' && shown.hardCap > 0);
  const seriesIn = (result?: RunResult) => result?.series.find(({ name }) => name === lane.name);
  const series = $derived(seriesIn(live.result));
  const ghost = $derived(seriesIn(live.ghost)?.bands);
  const line = $derived(series?.bands.lines[0]);
  const others = $derived(series?.bands.lines.slice(1) ?? []);
  const track = $derived(live.replay?.tracks.find(({ name }) => name === `run.${lane.name}`)?.paths[0]);

  /** The values that are in view, to which the scale is fitted. Each holds until the next point. */
  const inView = (values: readonly (number | null)[] = [], times = series?.bands.x ?? [], scale = 1) =>
    values.filter(
      (_, at) => times[at]! * scale <= axis.end && (times[at + 1] ?? Infinity) * scale >= axis.start,
    );
  const top = $derived.by(() => {
    const caps = hasCaps ? [shown.hardCap, ...phaseCaps.map(Number)] : [];
    const highest = Math.max(
      1,
      ...caps,
      ...[
        ...inView(line?.p90),
        ...others.flatMap(({ p50 }) => inView(p50)),
        ...inView(ghost?.lines[0]?.p50, ghost?.x, editor.overlayScale),
      ].map(Number),
    );
    // Rounded up, so that the scale does not twitch with every answer during a drag.
    const step = highest > 40 ? 10 : highest > 10 ? 5 : 1;
    return Math.ceil(highest / step) * step;
  });
  const bottom = $derived(
    Math.floor(
      Math.min(0, ...[...inView(line?.p10), ...others.flatMap(({ p50 }) => inView(p50))].map(Number)),
    ),
  );
  const scale = $derived(scaleLinear([bottom, top], [lane.height - 2, 4]).clamp(true));
  const y = (value: number | null | undefined) => (typeof value === 'number' ? scale(value) : null);
  const xs = $derived(
    series?.bands.x.map((seconds) => axis.x(Math.min(seconds, shown.plan.lengthSec ?? Infinity))) ?? [],
  );

  const reading = $derived.by(() => {
    const at = pointed === null ? -1 : (series?.bands.x.findLastIndex((seconds) => seconds <= pointed) ?? -1);
    if (!line || typeof line.p50[at] !== 'number') return undefined;
    const [from, middle, to] = [line.p10, line.p50, line.p90].map((values) =>
      formatValue(values[at]!, series!.y.unit, words),
    );
    if (others.length === 0) return from === to ? middle : `${middle} (${t('common.range', { from, to })})`;
    const { lines, bands, y } = series!;
    return bands.lines
      .flatMap(({ p50 }, own) =>
        p50[at] === null ? [] : `${text(lines[own]!)} ${formatValue(p50[at]!, y.unit, words)}`,
      )
      .join(' · ');
  });

  /** Each step's loss of players, as a bar. */
  const deaths = $derived.by(() => {
    const losses =
      lane.name === 'alive' && line ? line.p50.slice(1).map((share, at) => line.p50[at]! - share!) : [];
    const most = Math.max(0.05, ...losses);
    return losses
      .map((loss, at) =>
        loss > 0
          ? `M${xs[at]} ${lane.height}v${-Math.max(1, (loss / most) * lane.height * 0.6)}H${xs[at + 1]}V${lane.height}z`
          : '',
      )
      .join('');
  });
</script>

{#if hasCaps}
  <path class="hard" d="M{LABELS_WIDTH} {y(shown.hardCap)}H{axis.x(lengthSec)}" />
  <path
    class="cap"
    d={stepPath(
      phases.map(({ time }) => axis.x(time)),
      phaseCaps.map(y),
      axis.x(lengthSec),
    )}
  />
  <text x={LABELS_WIDTH + 4} y={y(shown.hardCap)! + 8}>
    <tspan class="bad">{t('timeline.hardCap', { cap: shown.hardCap })}</tspan>
    {#if phases.length > 0}· <tspan class="accent">{t('timeline.phaseCap')}</tspan>{/if}
  </text>
{/if}
{#if series && line}
  <g role="img" aria-label={text(lane.label)} class={{ stale: live.isStale }}>
    <path class="band" d={bandPath(xs, line.p10.map(y), line.p90.map(y))} />
    {#if ghost}<path
        class="ghost"
        d={stepPath(
          ghost.x.map((seconds) => axis.x(seconds * editor.overlayScale)),
          ghost.lines[0]!.p50.map(y),
        )}
      />{/if}
    <path class="deaths" d={deaths} />
    <path class="median" d={stepPath(xs, line.p50.map(y))} />
    {#each others as { p50 }, at (at)}<path
        class="other"
        d={stepPath(xs, p50.map(y))}
        style:stroke="var(--series-{at % 6})"
      />{/each}
    {#if track}<path class="track" d={stepPath(track.x.map(axis.x), track.y.map(y))} />{/if}
  </g>
  {#if lane.name === 'alive'}<text class="bad" x={LABELS_WIDTH + 4} y={lane.height - 8}>
      ▮ {t('lanes.deaths')}
    </text>{/if}
  {#if reading}
    {const isRight = $derived(axis.x(pointed!) > axis.width - 180)}
    <text
      class="reading"
      x={axis.x(pointed!) + (isRight ? -6 : 6)}
      y={lane.height / 2}
      text-anchor={isRight ? 'end' : 'start'}
    >
      {reading}
    </text>
  {/if}
  <text class="scale" x={axis.width - 3} y="8">{formatValue(top, series.y.unit, words)}</text>
{/if}

<style>
  path {
    fill: none;
  }
  .band {
    fill: var(--outcome);
    opacity: 0.2;
  }
  .median {
    stroke: var(--outcome);
    stroke-width: 1.5;
  }
  .other {
    stroke-dasharray: 6 2;
  }
  .track {
    stroke: var(--text);
    opacity: 0.75;
  }
  .deaths {
    fill: var(--bad);
    opacity: 0.8;
  }
  .hard {
    stroke: var(--bad);
    stroke-dasharray: 1 2;
  }
  .cap {
    stroke: var(--accent);
    opacity: 0.7;
  }
  text.bad,
  tspan.bad {
    fill: var(--bad);
  }
  .accent {
    fill: var(--accent);
  }
  .reading {
    fill: var(--text);
    font-weight: 600;
    stroke: var(--page);
    stroke-width: 4;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  .scale {
    text-anchor: end;
  }
  /* Late, so that an answer that is about to come causes no flicker. */
  .stale {
    opacity: 0.45;
    transition: opacity 0.1s 0.4s;
  }
</style>
