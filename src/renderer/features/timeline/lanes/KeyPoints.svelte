<!-- The keyframes of one line, which are dragged in time and in value. -->
<script lang="ts">
  import { whyFixed } from '../../../../core/timelines/gestures';
  import { itemsOfKind, type ItemOf } from '../../../../core/timelines/view/items';
  import { formatClock, rowIdOf } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { dragKeyframe } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import type { KeyLine } from '../state/key-lines';
  import type { Lane } from '../state/layout';
  import { inView } from '../state/placing';
  import Arrow from './Arrow.svelte';
  import Grip from './Grip.svelte';
  import { findingsOf } from './item-findings';
  import { fitting, labelOf, spellNumber, spellShare } from './labels';

  interface Props {
    gestures: Gestures;
    lane: Lane<'keys'>;
    line: KeyLine;
    /** The same line in the overlaid version. */
    earlier?: KeyLine;
    y(value: number): number;
    /** The value at the top of the lane. */
    top: number;
  }

  const { gestures, lane, line, earlier, y, top }: Props = $props();
  const { editor } = $derived(gestures);
  const { axis, shown } = $derived(editor);
  const isMix = $derived(lane.name === 'mixKeys');
  // The keyframes of a rate may hold the mix too.
  const part = $derived(isMix && shown.plan.mixKeys.length === 0 ? 'rates' : lane.name);
  const items = $derived(new Map(itemsOfKind(shown, 'keyframe').map((item) => [item.id, item])));
  const values = $derived(new Map(line.keys.map(({ row, value }) => [row, value])));
  const { single } = $derived(
    inView(
      line.keys.map(({ row }) => ({
        item: items.get(rowIdOf({ part, row }))!,
        row: 0,
        rows: 1,
        until: Infinity,
      })),
      axis,
      editor.isSelected,
    ),
  );
  const olds = $derived(new Map(earlier?.keys.map((key) => [key.row, key])));
  const name = $derived([labelOf(editor.saved!, lane), line.label].filter(Boolean).join(', '));
  const spell = (value: number) =>
    isMix ? spellShare(value) : `${lane.name === 'hpKeys' ? '×' : ''}${spellNumber(value)}`;

  function captionOf(row: number): string {
    const [now, old] = [spell(values.get(row)!), olds.get(row)];
    if (earlier && !old) return t('lanes.new', { what: now });
    return old && spell(old.value) !== now ? `${spell(old.value)} → ${now}` : now;
  }

  function drag(event: PointerEvent, item: ItemOf<'keyframe'>) {
    const step = isMix ? 0.01 : 10 ** Math.floor(Math.log10(top / 15));
    const isInterval = lane.name === 'rates' && !shown.tables.rates?.columns.rate && item.values.rate === '';
    const limits = { step, isInterval, least: isInterval ? step : 0, most: isMix ? 1 : undefined };
    const own = { value: values.get(item.row)!, perPixel: top / (lane.height - 12), ...limits };
    dragKeyframe(gestures, event, item, own, (lane.name !== 'rates' && line.name) || undefined);
  }
</script>

{#each olds.values() as { row, time, value } (row)}
  {const [x, now] = $derived([axis.x(time), items.get(rowIdOf({ part, row }))])}
  {#if !now}
    <path
      class="gone"
      role="img"
      aria-label={t('lanes.gone', { time: formatClock(time) })}
      d="M{x - 4} {y(value) - 4}l8 8m0 -8l-8 8"
    />
  {:else if now.time !== time || values.get(row) !== value}
    <circle class="ghost" cx={x} cy={y(value)} r="4" />
    <Arrow from={x} to={axis.x(now.time)} y={y(value)} gap={6} />
  {/if}
{/each}
{#each single as { item }, at (item.id)}
  {const [x, level] = $derived([axis.x(item.time), y(values.get(item.row)!)])}
  {const finding = $derived(findingsOf(editor, item))}
  {const caption = $derived(`${captionOf(item.row)}${finding ? ' ⚠' : ''}`)}
  {const isSelected = $derived(editor.isSelected(item))}
  {const isChanged = $derived(caption !== spell(values.get(item.row)!))}
  {const room = $derived(axis.clampedX(single[at + 1]?.item.time ?? Infinity) - x - 10)}
  {const isAtEdge = $derived(!single[at + 1] && !fitting(room - 12, [caption]))}
  <Grip
    label={t('lanes.keyframe', { name, value: spell(values.get(item.row)!), time: formatClock(item.time) })}
    cursor="move"
    aria-pressed={isSelected}
    transform="translate({x} {level})"
    whyFixed={() => whyFixed(shown, item, 'value') && whyFixed(shown, item, 'move')}
    help={() => [finding?.message]}
    onpointerdown={(event) => drag(event, item)}
    ondblclick={(event) => event.stopPropagation()}
  >
    <g class={['key', { isSelected }]}>
      {#if isMix}<path d="M0 {6 - level}v{lane.height - 12}" />{/if}
      <circle class="reach" r="9" />
      <circle class="point" r="4" />
    </g>
  </Grip>
  <text
    class={{ isChanged, isMix }}
    x={x + (isAtEdge ? -7 : 7)}
    y={level + (level < 18 ? 9 : -8)}
    text-anchor={isAtEdge ? 'end' : 'start'}
  >
    {isSelected || isChanged || isAtEdge ? caption : fitting(room, [caption])}
  </text>
{/each}

<style>
  .key path {
    stroke: var(--surface);
    opacity: 0.8;
  }
  .reach {
    fill: transparent;
  }
  .point {
    fill: var(--surface);
    stroke: currentcolor;
    stroke-width: 2;
  }
  :is(.key:hover, .isSelected) .point {
    fill: currentcolor;
  }
  .isSelected .reach {
    fill: var(--selected);
    stroke: var(--text);
    stroke-width: 1.5;
  }
  text {
    fill: var(--text);
  }
  text:not(.isMix) {
    paint-order: stroke;
    stroke: var(--surface);
    stroke-width: 3;
  }
  .isChanged {
    font-weight: 700;
  }
</style>
