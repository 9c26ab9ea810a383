<!-- The triggers of one enemy type, or those that have comms or a shake. -->
<script lang="ts">
  import { formatClock, type TimelineItem, type Timeline } from '../../../../core/timelines/view/timeline';
  import { t, text } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import Arrow from './Arrow.svelte';
  import { findingsOf } from './item-findings';

  type Trigger = TimelineItem<'triggers'>;

  const {
    editor,
    gestures,
    live,
    lane,
  }: { editor: TimelineEditor; gestures: Gestures; live?: LiveRun; lane: Lane } = $props();
  const { shown, overlaid, axis } = $derived(editor);
  const cue = $derived(lane.kind === 'cue' ? (lane.name as 'comms' | 'shake') : undefined);
  // One that does nothing at all still has to be somewhere to be picked up.
  const isHere = (trigger: Trigger) =>
    cue
      ? trigger[cue] || (cue === 'comms' && !trigger.enemyType && !trigger.shake)
      : trigger.enemyType === lane.name;
  const own = (timeline?: Timeline) => timeline?.triggers.filter(isHere) ?? [];
  const triggers = $derived(own(shown));
  const densest = $derived(
    Math.max(1, ...[shown, overlaid].flatMap((any) => any?.triggers.map(({ density = 0 }) => density) ?? [])),
  );
  const middle = $derived(lane.height / 2);

  const isAgainstVersion = $derived(editor.overlay?.version !== undefined);
  const nowOf = ({ row }: Trigger) => shown.triggers.find((other) => other.row === row);
  /** Against an earlier state, only what has changed leaves a ghost. */
  const ghosts = $derived(
    isAgainstVersion
      ? own(overlaid).filter((old) => JSON.stringify(old.texts) !== JSON.stringify(nowOf(old)?.texts))
      : cue
        ? []
        : own(overlaid),
  );

  function densityOf(trigger: Trigger): string {
    const [old, density] = [editor.earlier(trigger), trigger.density ?? '?'];
    if (old === null) return t('versions.newTrigger', { density });
    return old && old.density !== trigger.density ? `${old.density ?? '?'} → ${density}` : String(density);
  }

  /** Its area grows with its density. */
  const radiusOf = ({ density = 0 }: Trigger) =>
    cue ? 4 : 3.5 + (Math.min(middle, 18) - 4.5) * Math.sqrt(density / densest);

  function shapeOf(trigger: Trigger): string {
    const r = radiusOf(trigger);
    if (cue) return cue === 'comms' ? 'M-5 -4.5h10v7h-5l-3 3v-3h-2z' : 'M-6 0l2.5 -4l2.5 8l2.5 -8l2.5 8l2 -4';
    return trigger.isSpike
      ? `M0 ${-r - 2}L${r + 2} 0L0 ${r + 2}L${-r - 2} 0z`
      : `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  function describe(trigger: Trigger): string {
    const time = formatClock(trigger.time);
    if (cue) return t('timeline.cue', { label: t(`lane.${cue}`), time, text: trigger[cue] });
    const plain = t('timeline.trigger', { type: trigger.enemyType, density: trigger.density ?? '?', time });
    return trigger.isSpike ? t('timeline.spike', { trigger: plain }) : plain;
  }
</script>

{#each ghosts as trigger (trigger.row)}
  {const [x, now] = $derived([axis.x(trigger.time * editor.overlayScale), nowOf(trigger)])}
  <path class="ghost" d={shapeOf(trigger)} transform="translate({x} {middle})" />
  {#if isAgainstVersion && now && isHere(now)}
    <Arrow from={x} to={axis.x(now.time)} y={middle} gap={radiusOf(now) + 3} />
  {:else if isAgainstVersion}
    <path class="gone" d="M{x - 4} {middle - 4}l8 8m0 -8l-8 8" />
  {/if}
{/each}
{#each cue ? [] : triggers.filter(({ isSpike }) => isSpike) as spike (spike.row)}
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <rect
    class="boost"
    x={axis.x(spike.time - shown.boostSec)}
    y={middle - 5}
    width={shown.boostSec * axis.scale}
    height="10"
    rx="3"
    onpointerdown={(event) => gestures.moveItem(event, spike)}
  >
    <title>{t('timeline.boost')}</title>
  </rect>
{/each}
{#each triggers as trigger, at (trigger.row)}
  {const x = $derived(axis.x(trigger.time))}
  {const finding = $derived(cue ? undefined : findingsOf(editor, trigger))}
  {const evolved = $derived(!cue && trigger.isSpike ? live?.spike(trigger).evolved : undefined)}
  {const trap = $derived(evolved?.flag && text(evolved.flag.label))}
  {const room = $derived(
    Math.max(
      0,
      (triggers[at + 1] ? axis.x(triggers[at + 1]!.time) : axis.width) - x - radiusOf(trigger) - 12,
    ),
  )}
  <svg x={x + radiusOf(trigger) + 5} width={trap ? 200 : room} height={lane.height}>
    <text
      class={[
        finding?.severity,
        { trap, changed: isAgainstVersion && editor.earlier(trigger)?.density !== trigger.density },
      ]}
      y={middle}
    >
      {cue
        ? (trigger[cue] ?? '')
        : [densityOf(trigger), trap && `☠ ${trap}`, finding && '⚠']
            .filter((part) => part !== undefined)
            .join(' ')}
    </text>
  </svg>
  <g
    class={['marker', cue, { spike: trigger.isSpike && !cue, selected: editor.isSelected(trigger) }]}
    role="button"
    tabindex="-1"
    aria-label={[describe(trigger), trap].filter(Boolean).join(', ')}
    aria-pressed={editor.isSelected(trigger)}
    transform="translate({x} {middle})"
    onpointerdown={(event) => gestures.moveItem(event, trigger)}
    ondblclick={(event) => event.stopPropagation()}
  >
    <title>{[describe(trigger), trigger.eventEffect, finding?.message].filter(Boolean).join('\n')}</title>
    <circle r={Math.min(middle, Math.max(8, radiusOf(trigger) + 3))} />
    <path d={shapeOf(trigger)} />
  </g>
{/each}

<style>
  .marker,
  .boost {
    cursor: grab;
  }
  circle {
    fill: transparent;
  }
  .marker path {
    fill: var(--trigger);
    stroke: var(--surface);
  }
  .spike path {
    fill: var(--spike);
  }
  .comms path {
    fill: var(--muted);
  }
  .shake path {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.5;
  }
  .marker:hover circle {
    fill: var(--selected);
  }
  .selected circle {
    fill: var(--selected);
    stroke: var(--text);
    stroke-width: 1.5;
  }
  .boost {
    fill: var(--boost);
    opacity: 0.5;
  }
  .gone {
    stroke: var(--bad);
    stroke-width: 2;
  }
  text.changed {
    fill: var(--text);
    font-weight: 700;
  }
  text {
    paint-order: stroke;
    stroke: var(--surface);
    stroke-width: 3;
  }
  text.warning {
    fill: var(--warn);
  }
  text.error,
  text.trap {
    fill: var(--bad);
    font-weight: 700;
  }
</style>
