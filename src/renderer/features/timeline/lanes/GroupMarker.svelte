<!-- Enemies that come all at once, or a cue. -->
<script lang="ts">
  import { whyFixed } from '../../../../core/timelines/gestures';
  import type { ItemOf } from '../../../../core/timelines/view/items';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { t, text } from '../../../state/words.svelte';
  import { dragItem } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import { shareIn } from '../state/key-lines';
  import type { Lane } from '../state/layout';
  import type { LiveRun } from '../state/live-run.svelte';
  import { rowBox, type Placed } from '../state/placing';
  import Grip from './Grip.svelte';
  import { findingsOf } from './item-findings';
  import { labelOf, spellNumber, spellShare } from './labels';
  import { radiusOf, shapeOf } from './marks';

  interface Props {
    gestures: Gestures;
    live?: LiveRun;
    lane: Lane;
    placed: Placed<ItemOf<'group'>>;
    densest: number;
  }

  const { gestures, live, lane, placed, densest }: Props = $props();
  const { editor } = $derived(gestures);
  const { axis } = $derived(editor);
  const { item, until } = $derived(placed);
  const { part, row, group } = $derived(item);
  const { role, first, count } = $derived(group);
  const cue = $derived(lane.kind === 'cue' ? lane.name : undefined);
  const isSpike = $derived(!cue && Boolean(item.values.isSpike));
  const isSelected = $derived(editor.isSelected(item));
  const { top, height } = $derived(rowBox(placed, lane.height));
  const [x, middle] = $derived([axis.x(first), top + height / 2]);
  const radius = $derived(radiusOf(item, lane, height, densest));

  const finding = $derived(cue ? undefined : findingsOf(editor, { part, row }));
  const flag = $derived(isSpike ? live?.spike({ row }).evolved?.flag : undefined);
  const trap = $derived(flag && text(flag.label));
  const share = $derived(cue ? 1 : shareIn(editor.saved!, group.mix, lane.name));
  const amount = $derived(
    share < 0.9999
      ? t('lanes.shareOf', { share: spellShare(share), count: spellNumber(count) })
      : spellNumber(count),
  );
  const old = $derived(editor.earlier(item));
  const isChanged = $derived(!cue && old !== undefined && old?.group.count !== count);

  const caption = $derived.by(() => {
    if (cue) return String(item.values[cue] ?? '');
    const own = role === 'normal' ? amount : `${t(`lanes.${role}`)}${count === 1 ? '' : ` ×${amount}`}`;
    const change = !isChanged
      ? own
      : old
        ? `${spellNumber(old.group.count)} → ${own}`
        : t('lanes.new', { what: own });
    return [change, trap && `☠ ${trap}`, finding && '⚠'].filter(Boolean).join(' ');
  });
  const spokenTime = $derived(editor.spokenTime(item, 'end'));
  const label = $derived.by(() => {
    const [time, name] = [formatClock(spokenTime), labelOf(editor.saved!, lane)];
    if (cue) return t('timeline.cue', { label: name, time, text: caption });
    const plain = t('timeline.trigger', { type: name, density: amount, time });
    const named = role === 'normal' ? plain : `${t(`lanes.${role}`)}: ${plain}`;
    const isLate = spokenTime > (editor.saved!.plan.lengthSec ?? Infinity);
    return [isSpike ? t('timeline.spike', { trigger: named }) : named, trap, isLate && t('lanes.late')]
      .filter(Boolean)
      .join(', ');
  });
</script>

{#if isSpike}
  {const { boostSec } = $derived(editor.shown)}
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <rect
    class="boost"
    x={axis.x(first - boostSec)}
    y={middle - 5}
    width={boostSec * axis.scale}
    height="10"
    rx="3"
    onpointerdown={(event) => dragItem(gestures, event, item)}
  >
    <title>{t('timeline.boost')}</title>
  </rect>
{/if}
<svg
  x={x + radius + (role === 'normal' ? 5 : 2)}
  width={trap ? 200 : Math.max(0, axis.clampedX(until) - x - radius - 12)}
  height={lane.height}
>
  <text class={[finding?.severity, { trap, isChanged }]} y={middle}>{caption}</text>
</svg>
<Grip
  {label}
  aria-pressed={isSelected}
  transform="translate({x} {middle})"
  whyFixed={() => whyFixed(editor.shown, item, 'move')}
  help={() => [item.values.eventEffect, finding?.message]}
  onpointerdown={(event) => dragItem(gestures, event, item)}
  ondblclick={(event) => event.stopPropagation()}
>
  <g class={['marker', cue, role, { isSpike, isSelected }]}>
    <circle r={Math.min(height / 2 + 1, Math.max(8, radius + 3))} />
    <path d={shapeOf(item, lane, radius)} />
  </g>
</Grip>

<style>
  circle {
    fill: transparent;
  }
  path {
    fill: var(--trigger);
    stroke: var(--surface);
  }
  .elite path {
    fill: var(--boost);
  }
  :is(.isSpike, .boss) path {
    fill: var(--spike);
  }
  :is(.comms, .events) path {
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
  .isSelected circle {
    fill: var(--selected);
    stroke: var(--text);
    stroke-width: 1.5;
  }
  .boost {
    fill: var(--boost);
    opacity: 0.5;
    cursor: grab;
  }
  text {
    paint-order: stroke;
    stroke: var(--surface);
    stroke-width: 3;
  }
  text.isChanged {
    fill: var(--text);
    font-weight: 700;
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
