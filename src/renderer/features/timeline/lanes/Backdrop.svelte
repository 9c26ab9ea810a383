<!-- The lines that run through all lanes: the grid, the starts of phases and waves, and the spikes. -->
<script lang="ts">
  import { itemsOf } from '../../../../core/timelines/view/items';
  import type { TimelineEditor } from '../state/editor.svelte';

  /** Waves that start closer together than this have no lines, which would only darken the lanes. */
  const APART_PIXELS = 24;

  /** The spikes start at `spawnTop`. */
  const { editor, height, spawnTop }: { editor: TimelineEditor; height: number; spawnTop: number } = $props();
  const { axis, shown } = $derived(editor);
  const seen = $derived(
    itemsOf(shown).filter(
      ({ time }) => time >= axis.start && time - shown.boostSec <= axis.end + 40 / axis.scale,
    ),
  );
  const starts = $derived(seen.filter(({ kind }) => kind === 'phase' || kind === 'wave'));
  const apart = $derived(
    starts.filter(
      ({ kind, time }, at) =>
        kind === 'phase' || ((starts[at + 1]?.time ?? Infinity) - time) * axis.scale >= APART_PIXELS,
    ),
  );
  const lines = (times: number[], top = 0) =>
    times.map((seconds) => `M${axis.x(seconds).toFixed(1)} ${top}V${height}`).join('');
</script>

<g>
  <path class="grid" d={lines(axis.ticks)} />
  <path class="boundary" d={lines(apart.map(({ time }) => time))} />
  {#each seen.filter(({ values }) => values.isSpike) as { id, time } (id)}
    <rect
      class="window"
      x={axis.x(time - shown.boostSec)}
      y={spawnTop}
      width={shown.boostSec * axis.scale}
      height={height - spawnTop}
    />
    <path class="spike" d={lines([time], spawnTop)} />
  {/each}
</g>

<style>
  g {
    pointer-events: none;
  }
  .grid {
    stroke: var(--line);
    opacity: 0.6;
  }
  .boundary {
    stroke: var(--line-strong);
    opacity: 0.8;
  }
  .window {
    fill: var(--boost);
    opacity: 0.13;
  }
  .spike {
    stroke: var(--spike);
    opacity: 0.6;
  }
</style>
