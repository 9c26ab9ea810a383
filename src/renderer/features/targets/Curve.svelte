<!-- A column's rows from left to right: each row's band, its value, and a ring where that was before. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import type { CellResult } from '../../../core/studies/results';

  /** A longer column is drawn with only some of the rows that are met, and some of those that are missed. */
  const MAX_DRAWN = 150;

  interface Props {
    label: string;
    rows: readonly (Omit<CellResult, 'verdict'> & { verdict: CellResult['verdict'] | 'nearest' })[];
    earlier?: readonly CellResult[];
    height?: number;
  }

  const { label, rows, earlier = [], height = 44 }: Props = $props();
  const drawn = $derived.by(() => {
    const before = new Map(earlier.map(({ cell, laterRow = cell.row, value }) => [laterRow, value]));
    const placed = rows.map((row, at) => {
      const was = before.get(row.cell.row) ?? null;
      return { ...row, at, was: was === row.value ? null : was };
    });
    return [...Map.groupBy(placed, ({ verdict }) => verdict).values()].flatMap((same) =>
      same.filter((_, at) => at % Math.ceil(same.length / MAX_DRAWN) === 0),
    );
  });
  const y = $derived.by(() => {
    const values = drawn.flatMap(({ value, min, max, was }) =>
      [value, min, max, was].filter((mark) => mark !== null),
    );
    return scaleLinear([Math.min(...values), Math.max(...values)], [height - 5, 5]);
  });
  const x = (at: number) => `${(100 * at) / rows.length}%`;
  const radius = $derived(rows.length > 60 ? 1.75 : 3);
</script>

<svg role="img" aria-label={label} {height}>
  {#each drawn as { at, min, max } (at)}
    {const [top, bottom] = $derived([max === null ? 0 : y(max) - 1, min === null ? height : y(min) + 1])}
    <rect x={x(at)} width={x(Math.max(1, rows.length / MAX_DRAWN))} y={top} height={bottom - top} />
  {/each}
  {#each drawn as { at, value, was, verdict, label: name, text } (at)}
    {#if was !== null}<circle class="ring" cx={x(at + 0.5)} cy={y(was)} r={radius} />{/if}
    {#if value !== null}
      <circle class={verdict} cx={x(at + 0.5)} cy={y(value)} r={radius}><title>{name}: {text}</title></circle>
    {/if}
  {/each}
</svg>

<style>
  svg {
    display: block;
    flex: none;
    width: 100%;
    border-radius: 3px;
    background: var(--sunken);
  }
  rect {
    fill: color-mix(in oklab, var(--good) 35%, var(--surface));
  }
  .met {
    fill: var(--good);
  }
  .nearest {
    fill: var(--accent);
  }
  .missed {
    fill: var(--bad);
  }
  .ring {
    fill: none;
    stroke: var(--muted);
  }
</style>
