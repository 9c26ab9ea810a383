<!-- A column for each stage: a bar for its total and, when enlarged, its course over time from the top down. -->
<script lang="ts">
  import { SLICES, type StageFigure, type StageSummary } from '../../../../core/timelines/view/stages';
  import { scaleFor, type StripScale } from './strip-scale';

  interface Props {
    stages: StageSummary[];
    figure: StageFigure;
    /** The indexes of the stage that is open, and of the one under the pointer. */
    current: number;
    pointed?: number;
    column: number;
    barsHeight: number;
    heatHeight: number;
    heat: StripScale;
  }

  const SHADES = 12;
  const [MARKS, NAMES] = [8, 12];

  const { stages, figure, current, pointed, column, barsHeight, heatHeight, heat }: Props = $props();
  const amounts = $derived(stages.map((stage) => stage.amounts[figure]));
  const totals = $derived(scaleFor(amounts.map((amount) => amount?.value ?? 0)));
  const gap = $derived(column >= 5 ? 1 : 0);
  const floor = $derived(barsHeight - NAMES);
  const box = (at: number, top: number, height: number) =>
    `M${(at * column).toFixed(2)} ${top.toFixed(1)}h${(column - gap).toFixed(2)}v${height.toFixed(1)}h${(gap - column).toFixed(2)}z`;
  const topOf = (at: number) => floor - (floor - MARKS) * totals.shareOf(amounts[at]?.value ?? 0);
  const barsWhere = (isWanted: (at: number) => boolean) =>
    amounts
      .map((amount, at) => (amount && isWanted(at) ? box(at, topOf(at), floor - topOf(at)) : ''))
      .join('');
  const isOutlier = (at: number) => amounts[at]?.outlier !== undefined;

  /** One path for each shade, so that a thousand stages make a dozen shapes. */
  const shades = $derived.by(() => {
    if (heatHeight === 0) return [];
    const paths = Array<string>(SHADES).fill('');
    const slice = heatHeight / SLICES;
    amounts.forEach((amount, at) =>
      amount?.slices.forEach((value, own) => {
        if (value > 0)
          paths[Math.min(SHADES - 1, Math.floor(heat.shareOf(value) * SHADES))] += box(
            at,
            barsHeight + own * slice,
            slice,
          );
      }),
    );
    return paths;
  });

  const nameWidth = $derived(
    8 + 7 * stages.reduce((most, { name }) => Math.max(most, Math.min(14, name.length)), 1),
  );
  const every = $derived(
    [1, 2, 5, 10, 20, 50, 100, 200, 500].find((count) => count * column >= nameWidth) ?? stages.length,
  );
  const middleOf = (at: number) => (at + 0.5) * column - gap / 2;
</script>

<svg width={column * stages.length} height={barsHeight + heatHeight} aria-hidden="true">
  {#each [pointed, current] as at, own (own)}
    {#if at !== undefined && at >= 0}
      <rect
        class={own === 0 ? 'pointed' : 'current'}
        x={at * column - 0.5}
        y="0.5"
        width={Math.max(2, column - gap + 1)}
        height={barsHeight + heatHeight - 1}
        rx="2"
      />
    {/if}
  {/each}
  <path class="bar" d={barsWhere((at) => !isOutlier(at))} />
  <path class="bar outlier" d={barsWhere(isOutlier)} />
  {#each shades as d, shade (shade)}<path class="heat" {d} opacity={((shade + 1) / SHADES) ** 1.5} />{/each}
  {#each stages as { name, problems }, at (at)}
    {const outlier = $derived(amounts[at]?.outlier)}
    {#if problems.length > 0}
      <text class="bad" x={middleOf(at)} y={floor - 6}>✕</text>
    {:else if outlier !== undefined}
      <path
        class="outlier"
        d="M{middleOf(at) - 3.5} {topOf(at) - (outlier > 1 ? 1.5 : 7.5)}h7l-3.5 {outlier > 1 ? -6 : 6}z"
      />
    {/if}
    {#if at === current || ((at + 1) % every === 0 && Math.abs(at - current) * column >= nameWidth)}
      <text class={{ open: at === current }} x={middleOf(at)} y={floor + NAMES / 2}>
        {name.length > 14 ? `${name.slice(0, 13)}…` : name}
      </text>
    {/if}
  {/each}
</svg>

<style>
  svg {
    display: block;
    overflow: visible;
    pointer-events: none;
  }
  .bar {
    fill: var(--trigger);
    opacity: 0.55;
  }
  .outlier {
    fill: var(--spike);
    opacity: 1;
  }
  .heat {
    fill: var(--spike);
  }
  .pointed {
    fill: var(--sunken);
  }
  .current {
    fill: var(--selected);
    stroke: var(--accent);
  }
  text {
    fill: var(--muted);
    font-size: 10px;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .open {
    fill: var(--text);
    font-weight: 700;
  }
  text.bad {
    fill: var(--bad);
    font-weight: 700;
  }
</style>
