<!-- Draws where the runners of one trial are on their course at a given time. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import type { Line } from '../../../core/runner/curves';
  import type { Replay } from '../../../core/runner/trial-runner';
  import { readTheme } from '../../charts/theme';
  import { app } from '../../state/app.svelte';
  import { t, text } from '../../state/words.svelte';

  const [LANE, NAMES, MARGIN, TOP] = [22, 124, 20, 20];
  const MAX_TICKS = 20;
  /** The close-up view shows at least this share of the course. */
  const MIN_SHOWN = 0.08;
  /** Groups differ in shape as well as colour, so that colour is never the only signal. */
  const SHAPES = [
    'M-6 0a6 6 0 1 0 12 0a6 6 0 1 0 -12 0',
    'M-5.5 -5.5h11v11h-11z',
    'M-6 -6.5L7 0L-6 6.5z',
    'M0 -7L7 0L0 7L-7 0z',
  ];

  const { tracks, time, isClose }: { tracks: Replay['tracks'][number]; time: number; isClose: boolean } =
    $props();
  const { length, groups } = $derived(tracks.course!);
  const theme = $derived((void app.isDark, readTheme()));
  let width = $state(600);

  /** Interpolates linearly: returns the value in `to` that corresponds to `wanted` in `from`. */
  function between(from: number[], to: number[], wanted: number): number {
    const next = from.findIndex((value) => value >= wanted);
    if (next <= 0) return next < 0 ? to.at(-1)! : to[0]!;
    return (
      to[next - 1]! +
      ((to[next]! - to[next - 1]!) * (wanted - from[next - 1]!)) / (from[next]! - from[next - 1]!)
    );
  }
  const finishOf = ({ x, y }: Line) => (y.at(-1)! >= length ? between(y, x, length) : Infinity);

  const starters = $derived(
    tracks.paths.flatMap((path, line) => (path.x.length > 0 ? { path, line, finish: finishOf(path) } : [])),
  );
  const runners = $derived(
    starters.map((starter) => ({
      ...starter,
      at: Math.min(length, between(starter.path.x, starter.path.y, time)),
    })),
  );
  const ranked = $derived(runners.toSorted((a, b) => b.at - a.at || a.finish - b.finish));
  const [from, to] = $derived.by(() => {
    if (!isClose || ranked.length === 0) return [0, length];
    const shown = Math.max(length * MIN_SHOWN, (ranked[0]!.at - ranked.at(-1)!.at) * 1.2);
    const end = Math.max(shown, Math.min(length, ranked[0]!.at + shown / 12));
    return [end - shown, end];
  });
  const x = $derived(scaleLinear([from, to], [NAMES, width - MARGIN]));
  const step = $derived(isClose && length <= MAX_TICKS ? 0.1 : Math.ceil(length / MAX_TICKS));
  const ticks = $derived(
    Array.from({ length: Math.floor((to - from) / step) + 2 }, (_, at) =>
      Number(((Math.ceil(from / step) + at) * step).toFixed(1)),
    ).filter((tick) => tick <= to),
  );
  const height = $derived(TOP + runners.length * LANE);
</script>

<section class="card" aria-label={text(tracks.label)}>
  <div bind:clientWidth={width}>
    <svg
      {width}
      {height}
      role="img"
      aria-label={t('replay.order', {
        names: ranked.map(({ line }) => text(tracks.lines[line]!)).join(', '),
      })}
    >
      <text y="8">{text(tracks.y.label)}</text>
      {#each ticks as tick (tick)}
        <path
          class={['tick', { whole: Number.isInteger(tick), finish: tick === length }]}
          d="M{x(tick)} {TOP - 2}V{height}"
        />
        <text class="middle" x={x(tick)} y="8">{tick}</text>
      {/each}
      {#each runners as runner, lane (runner.line)}
        {const [y, group] = $derived([TOP + (lane + 0.5) * LANE, groups[runner.line] ?? 0])}
        {const place = $derived(ranked.indexOf(runner) + 1)}
        <text class={['place', { first: place === 1 }]} x="16" {y}>{place}</text>
        <svg x="24" width={NAMES - 34} {height}>
          <text class={['name', { first: place === 1 }]} {y}>{text(tracks.lines[runner.line]!)}</text>
        </svg>
        <path d="M{NAMES} {y}H{x(runner.at)}" stroke={theme.series(group)} stroke-width="2" opacity="0.3" />
        <path
          d={SHAPES[group % SHAPES.length]}
          fill={theme.series(group)}
          transform="translate({x(runner.at)} {y})"
        />
      {/each}
    </svg>
  </div>
</section>

<style>
  div {
    max-height: 480px;
    overflow: hidden auto;
  }
  svg {
    display: block;
  }
  text {
    fill: var(--muted);
    font-size: var(--small);
    dominant-baseline: central;
  }
  .middle {
    text-anchor: middle;
  }
  .place {
    text-anchor: end;
  }
  .name,
  .first {
    fill: var(--text);
  }
  .first {
    font-weight: 700;
  }
  .tick {
    stroke: var(--line);
  }
  .whole {
    stroke: var(--line-strong);
  }
  .finish {
    stroke: var(--text);
    stroke-width: 3;
    stroke-dasharray: 4 4;
  }
</style>
