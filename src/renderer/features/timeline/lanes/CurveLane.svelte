<!-- One of the values that the active phase sets. It holds for the whole phase, so the curve is a flight of steps. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { itemsOfKind, scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { dragPhaseValue } from '../state/drags';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import { stepPath, type Lane } from '../state/layout';

  const MARGIN = 5;

  const { editor, gestures, lane }: { editor: TimelineEditor; gestures: Gestures; lane: Lane<'curve'> } =
    $props();
  const { shown, overlaid, axis } = $derived(editor);
  const field = $derived(lane.name);
  const phases = $derived(itemsOfKind(shown, 'phase'));
  const isCount = $derived(field === 'maxEnemyCount');
  const valueOf = (phase?: TimelineItem | null) => {
    const value = phase?.values[field];
    return typeof value === 'number' ? value : undefined;
  };
  const top = $derived(
    Math.max(
      isCount ? shown.hardCap : 0,
      1,
      ...[editor.saved!, shown, overlaid].flatMap((any) =>
        any ? itemsOfKind(any, 'phase').map((phase) => valueOf(phase) ?? 0) : [],
      ),
    ),
  );
  const y = $derived(scaleLinear([0, top], [lane.height - 2, MARGIN]));
  const spell = (value: number) => (lane.isFactor ? `×${value}` : value);

  function pathOf(timeline: Timeline, scale = 1): string {
    const own = itemsOfKind(timeline, 'phase');
    return stepPath(
      own.map(({ time }) => axis.x(time * scale)),
      own.map(valueOf).map((value) => (value === undefined ? null : y(value))),
      axis.x(scheduleFor(timeline).lengthSec * scale),
    );
  }

  function drag(event: PointerEvent, phase: TimelineItem, value: number) {
    const step = shown.tables.phases?.columns[field]?.isWhole ? 1 : 0.05;
    const own = { value, step, perPixel: top / Math.max(60, lane.height), least: lane.isFactor ? step : 0 };
    dragPhaseValue(gestures, event, phase, lane, own);
  }
</script>

{#if overlaid}<path class="ghost" d={pathOf(overlaid, editor.overlayScale)} />{/if}
<path class="curve" d={pathOf(shown)} />
{#each phases as phase (phase.row)}
  {const [left, right] = $derived([
    Math.max(LABELS_WIDTH, axis.x(phase.time)),
    Math.min(axis.width, axis.x(phase.end)),
  ])}
  {const value = $derived(valueOf(phase))}
  {#if value !== undefined && right > left}
    <rect class="fill" x={left} y={y(value)} width={right - left} height={lane.height - y(value)} />
    <g
      class={{ selected: editor.isSelected(phase), isFixed: !shown.tables.phases?.columns[field] }}
      role="slider"
      tabindex="-1"
      aria-label={t('timeline.handle', { label: lane.label, name: String(phase.values.name) })}
      aria-valuenow={value}
      aria-orientation="vertical"
      transform="translate({(left + right) / 2} {y(value)})"
      onpointerdown={(event) => drag(event, phase, value)}
    >
      <rect x={(left - right) / 2} y="-6" width={right - left} height="12" />
      <circle r="4" />
    </g>
    <text x={(left + right) / 2 + 8} y={y(value) + (y(value) < 14 ? 8 : -7)}>
      {[...new Set([valueOf(editor.earlier(phase)) ?? value, value])].map(spell).join(' → ')}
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
  .isFixed {
    cursor: not-allowed;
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
