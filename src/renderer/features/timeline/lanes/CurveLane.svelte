<!-- One of the values that the active phase sets. It holds for the whole phase, so the curve is a flight of steps. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { fieldsOf } from '../actions/actions';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import { stepPath, type Lane } from '../state/layout';

  const MARGIN = 5;

  const { editor, gestures, lane }: { editor: TimelineEditor; gestures: Gestures; lane: Lane<'curve'> } =
    $props();
  const { shown, overlaid, axis } = $derived(editor);
  const field = $derived(lane.name);
  const top = $derived(
    Math.max(
      field === 'maxEnemyCount' ? shown.hardCap : 1,
      ...[editor.saved!, shown, overlaid].flatMap(
        (any) => any?.phases.map((phase) => phase[field] ?? 0) ?? [],
      ),
    ),
  );
  const y = $derived(scaleLinear([0, top], [lane.height - 2, MARGIN]));
  const spell = (value: number) => (field === 'maxEnemyCount' ? value : `×${value}`);
  const pathOf = ({ phases, durationSec }: Timeline, scale = 1) =>
    stepPath(
      phases.map(({ time }) => axis.x(time * scale)),
      phases.map((phase) => (phase[field] === undefined ? null : y(phase[field]))),
      axis.x(durationSec * scale),
    );
</script>

{#if overlaid}<path class="ghost" d={pathOf(overlaid, editor.overlayScale)} />{/if}
<path class="curve" d={pathOf(shown)} />
{#each shown.phases as phase, at (phase.row)}
  {const [left, right] = $derived([
    Math.max(LABELS_WIDTH, axis.x(phase.time)),
    Math.min(axis.width, axis.x(shown.phases[at + 1]?.time ?? shown.durationSec)),
  ])}
  {const value = $derived(phase[field])}
  {#if value !== undefined && right > left}
    <rect class="fill" x={left} y={y(value)} width={right - left} height={lane.height - y(value)} />
    <g
      class={{ selected: editor.isSelected(phase) }}
      role="slider"
      tabindex="-1"
      aria-label={t('timeline.handle', { label: fieldsOf('phases')[field]!.label, name: phase.name })}
      aria-valuenow={value}
      aria-orientation="vertical"
      transform="translate({(left + right) / 2} {y(value)})"
      onpointerdown={(event) => gestures.moveHandle(event, phase, lane, top / Math.max(60, lane.height))}
    >
      <rect x={(left - right) / 2} y="-6" width={right - left} height="12" />
      <circle r="4" />
    </g>
    <text x={(left + right) / 2 + 8} y={y(value) + (y(value) < 14 ? 8 : -7)}>
      {[...new Set([editor.earlier(phase)?.[field] ?? value, value])].map(spell).join(' → ')}
    </text>
  {/if}
{/each}

<style>
  .curve {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  .fill {
    fill: var(--accent);
    opacity: 0.07;
  }
  g {
    cursor: ns-resize;
  }
  g rect {
    fill: transparent;
  }
  circle {
    fill: var(--surface);
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  g:hover circle,
  .selected circle {
    fill: var(--accent);
  }
</style>
