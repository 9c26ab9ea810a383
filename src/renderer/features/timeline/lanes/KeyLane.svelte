<!--
  Keyframes of the rate, the mix or HP. Where each enemy has a line, the chosen one has the points to drag. In the mix
  it lies at the bottom of the stack, so that its edge is its share.
-->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { scheduleFor } from '../../../../core/timelines/view/items';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { streamedEnemies } from '../state/contents';
  import type { Gestures } from '../state/gestures.svelte';
  import { cornersOf, keyLinesOf, type KeyLine } from '../state/key-lines';
  import type { Lane } from '../state/layout';
  import KeyPoints from './KeyPoints.svelte';
  import { chosenLine, lookUpLooks } from './line-looks';

  const { gestures, lane }: { gestures: Gestures; lane: Lane<'keys'> } = $props();
  const { editor } = $derived(gestures);
  const { axis, shown, overlaid } = $derived(editor);
  const saved = $derived(editor.saved!);
  const isMix = $derived(lane.name === 'mixKeys');
  const enemies = $derived(streamedEnemies(saved));
  const lookOf = $derived(lookUpLooks(saved));
  const linesOf = (timeline: Timeline) => keyLinesOf(timeline, lane.name, enemies);
  const lines = $derived(linesOf(shown));
  const chosen = $derived(chosenLine(lines, editor.keyEnemy));
  const ghost = $derived(overlaid && linesOf(overlaid).find(({ name }) => name === chosen?.name));

  const highestOf = (any: readonly (KeyLine | undefined)[]) =>
    any.flatMap((line) => line?.keys ?? []).reduce((most, { value }) => Math.max(most, value), 0);
  // The scale has room above the saved values, and holds still until a drag goes past it.
  const usualTop = $derived(isMix ? 1 : highestOf([...linesOf(saved), ghost]) * 1.2 || 1);
  const y = $derived(
    scaleLinear([0, isMix ? 1 : Math.max(usualTop, highestOf(lines))], [lane.height - 6, 6]),
  );

  function pointsOf(
    { keys, from = 0 }: Pick<KeyLine, 'keys' | 'from'>,
    timeline = shown,
    scale = 1,
  ): string[] {
    const corners = cornersOf(keys, from, scheduleFor(timeline).lengthSec);
    return corners.map(([time, value]) => `${axis.x(time * scale).toFixed(1)} ${y(value).toFixed(1)}`);
  }

  const shapes = $derived.by(() => {
    if (!chosen) return [];
    const others = lines.filter((line) => line !== chosen);
    let below = chosen.keys.map((key) => ({ ...key, value: 0 }));
    return (isMix ? [chosen, ...others] : [...others, chosen]).map((line) => {
      const keys = isMix
        ? line.keys.map((key, at) => ({ ...key, value: key.value + below[at]!.value }))
        : line.keys;
      const [edge, floor] = [pointsOf({ ...line, keys }), pointsOf({ ...line, keys: below }).reverse()];
      if (isMix) below = keys;
      const area = isMix || line === chosen ? `M${[...edge, ...floor].join('L')}z` : '';
      return { name: line.name, edge: `M${edge.join('L')}`, area, ...lookOf(line.name) };
    });
  });
</script>

{#each shapes as { name, edge, area, colour, dashes } (name)}
  <!-- The legend does the same for the keyboard. -->
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <g
    class={{ isMix, isChosen: name === chosen?.name }}
    style:color={colour}
    onpointerdown={() => name && (editor.keyEnemy = name)}
  >
    <path class="area" d={area} />
    <path class="edge" d={edge} stroke-dasharray={isMix || name === chosen?.name ? undefined : dashes} />
  </g>
{/each}
{#if ghost?.keys.length}<path
    class="ghost"
    d="M{pointsOf(ghost, overlaid, editor.overlayScale).join('L')}"
  />{/if}
{#if chosen}
  <g style:color={lookOf(chosen.name).colour}>
    <KeyPoints
      {gestures}
      {lane}
      line={chosen}
      earlier={editor.overlay?.version === undefined ? undefined : ghost}
      {y}
      top={usualTop}
    />
  </g>
{/if}

<style>
  .area {
    fill: currentcolor;
    opacity: 0.08;
    pointer-events: none;
  }
  .isMix .area {
    opacity: 0.3;
    pointer-events: auto;
  }
  .isMix.isChosen .area {
    opacity: 0.5;
  }
  .edge {
    fill: none;
    stroke: currentcolor;
  }
  .isChosen .edge {
    stroke-width: 2;
  }
</style>
