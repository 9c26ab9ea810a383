<script lang="ts">
  import { whyFixed } from '../../../../core/timelines/gestures';
  import { itemsOfKind, type TimelineItem } from '../../../../core/timelines/view/items';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import { dragItem, dragPhaseStart } from '../state/drags';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import Arrow from './Arrow.svelte';
  import Grip from './Grip.svelte';
  import { findingsOf } from './item-findings';

  /** The lane of music shows the same blocks by their cues. */
  const { editor, gestures, lane }: { editor: TimelineEditor; gestures: Gestures; lane: Lane } = $props();
  const phases = $derived(itemsOfKind(editor.shown, 'phase'));
  const { x } = $derived(editor.axis);
  const isMusic = $derived(lane.kind === 'cue');
  const edges = $derived(isMusic ? [] : phases.filter(({ time }, at) => at > 0 || time > 0));
  const ghosts = $derived(editor.overlaid && !isMusic ? itemsOfKind(editor.overlaid, 'phase').slice(1) : []);
  const describe = ({ time, values }: TimelineItem) =>
    isMusic
      ? t('timeline.cue', {
          label: t('laneName.music'),
          time: formatClock(time),
          text: String(values.bgmCue),
        })
      : t('timeline.phase', { name: String(values.name), time: formatClock(time) });
</script>

{#each phases as phase, at (phase.row)}
  {const left = $derived(Math.max(LABELS_WIDTH - 8, x(phase.time)))}
  {const width = $derived(Math.max(0, x(phases[at + 1]?.time ?? Math.max(phase.end, phase.time + 1)) - left))}
  {const finding = $derived(isMusic ? undefined : findingsOf(editor, phase))}
  {#if width > 0 && left < editor.axis.width && (!isMusic || phase.values.bgmCue)}
    <Grip
      label={describe(phase)}
      aria-pressed={editor.isSelected(phase)}
      whyFixed={() => whyFixed(editor.shown, phases[at + 1] ?? phase, 'move')}
      help={() => [finding?.message]}
      onpointerdown={(event) => dragItem(gestures, event, phase)}
    >
      <g
        class={[
          'block',
          finding?.severity,
          { selected: editor.isSelected(phase), odd: at % 2 === 1, isMusic },
        ]}
      >
        <rect x={left + 1} y="2" width={Math.max(0, width - 2)} height={lane.height - 4} rx="4" />
        <svg x={left + 6} width={Math.max(0, width - 10)} height={lane.height}>
          <text x={left < LABELS_WIDTH ? 8 : 0} y={lane.height / 2}>
            {finding ? '⚠ ' : ''}{isMusic ? `♪ ${phase.values.bgmCue}` : phase.values.name}
          </text>
        </svg>
      </g>
    </Grip>
  {/if}
{/each}
{#each edges as phase (phase.row)}
  <Grip
    label={t('timeline.phaseEdge', { name: String(phase.values.name) })}
    cursor="col-resize"
    whyFixed={() => whyFixed(editor.shown, phase, 'move')}
    onpointerdown={(event) => dragPhaseStart(gestures, event, phase)}
  >
    <rect class="edge" x={x(phase.time) - 4} width="8" height={lane.height} rx="2" />
  </Grip>
{/each}
{#each ghosts as phase (phase.row)}
  <path class="ghost" d="M{x(phase.time * editor.overlayScale)} 0v{lane.height}" />
{/each}

{#each isMusic ? [] : phases as phase (phase.row)}
  <Arrow from={x((editor.earlier(phase) ?? phase).time)} to={x(phase.time)} y={lane.height - 5} />
{/each}

<style>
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
  }
  .edge:hover {
    fill: var(--accent);
  }
</style>
