<script lang="ts">
  import { formatClock, type TimelineItem } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import Arrow from './Arrow.svelte';
  import { findingsOf } from './item-findings';

  /** The lane of music shows the same blocks by their cues. */
  const { editor, gestures, lane }: { editor: TimelineEditor; gestures: Gestures; lane: Lane } = $props();
  const { phases, durationSec } = $derived(editor.shown);
  const { x } = $derived(editor.axis);
  const isMusic = $derived(lane.kind === 'cue');
  const edges = $derived(isMusic ? [] : phases.filter(({ time }, at) => at > 0 || time > 0));
  const ghosts = $derived(editor.overlaid && !isMusic ? editor.overlaid.phases.slice(1) : []);
  const describe = (phase: TimelineItem<'phases'>) =>
    isMusic
      ? t('timeline.cue', { label: t('lane.music'), time: formatClock(phase.time), text: phase.bgmCue })
      : t('timeline.phase', { name: phase.name, time: formatClock(phase.time) });
</script>

{#each phases as phase, at (phase.row)}
  {const left = $derived(Math.max(LABELS_WIDTH - 8, x(phase.time)))}
  {const width = $derived(
    Math.max(0, x(phases[at + 1]?.time ?? Math.max(durationSec, phase.time + 1)) - left),
  )}
  {const finding = $derived(isMusic ? undefined : findingsOf(editor, phase))}
  {#if !isMusic || phase.bgmCue}
    <g
      class={['block', finding?.severity, { selected: editor.isSelected(phase), odd: at % 2 === 1, isMusic }]}
      role="button"
      tabindex="-1"
      aria-label={describe(phase)}
      aria-pressed={editor.isSelected(phase)}
      onpointerdown={(event) => gestures.moveItem(event, phase)}
    >
      <title>{[describe(phase), finding?.message].filter(Boolean).join('\n')}</title>
      <rect x={left + 1} y="2" width={Math.max(0, width - 2)} height={lane.height - 4} rx="4" />
      <svg x={left + 6} width={Math.max(0, width - 10)} height={lane.height}>
        <text x={left < LABELS_WIDTH ? 8 : 0} y={lane.height / 2}>
          {finding ? '⚠ ' : ''}{isMusic ? `♪ ${phase.bgmCue}` : phase.name}
        </text>
      </svg>
    </g>
  {/if}
{/each}
{#each edges as phase (phase.row)}
  <rect
    class="edge"
    role="button"
    tabindex="-1"
    aria-label={t('timeline.phaseEdge', { name: phase.name })}
    x={x(phase.time) - 4}
    width="8"
    height={lane.height}
    rx="2"
    onpointerdown={(event) => gestures.moveEdge(event, phase)}
  />
{/each}
{#each ghosts as phase (phase.row)}
  <path class="ghost" d="M{x(phase.time * editor.overlayScale)} 0v{lane.height}" />
{/each}

{#each isMusic ? [] : phases as phase (phase.row)}
  <Arrow from={x((editor.earlier(phase) ?? phase).time)} to={x(phase.time)} y={lane.height - 5} />
{/each}

<style>
  .block {
    cursor: grab;
  }
  .block rect {
    fill: color-mix(in oklab, var(--accent) 16%, var(--surface));
  }
  .odd rect {
    fill: color-mix(in oklab, var(--accent) 27%, var(--surface));
  }
  .isMusic rect {
    fill: var(--sunken);
  }
  .selected:not(.isMusic) rect {
    stroke: var(--accent);
    stroke-width: 2;
  }
  text {
    fill: var(--text);
    font-weight: 600;
  }
  .isMusic text {
    fill: var(--muted);
    font-weight: normal;
  }
  .error text {
    fill: var(--bad);
  }
  .warning text {
    fill: var(--warn);
  }
  .edge {
    fill: transparent;
    cursor: col-resize;
  }
  .edge:hover {
    fill: var(--accent);
  }
</style>
