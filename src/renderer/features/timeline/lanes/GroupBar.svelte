<!-- A group that repeats, from the start of its clock to its last spawn. -->
<script lang="ts">
  import { whyFixed } from '../../../../core/timelines/gestures';
  import type { ItemOf } from '../../../../core/timelines/view/items';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { dragGroupEnd } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import { shareIn } from '../state/key-lines';
  import type { Lane } from '../state/layout';
  import type { Placed } from '../state/placing';
  import Block, { type EndHandle } from './Block.svelte';
  import { labelOf, queueOf, spellNumber, spellShare } from './labels';
  import { ticksOf } from './marks';

  const { gestures, lane, placed }: { gestures: Gestures; lane: Lane; placed: Placed<ItemOf<'group'>> } =
    $props();
  const { editor } = $derived(gestures);
  const { axis } = $derived(editor);
  const { item } = $derived(placed);
  // The words depend on plain numbers only, so that they are not made again while the bar merely moves.
  const { count, batch, interval } = $derived(item.group);
  const share = $derived(shareIn(editor.saved!, item.group.mix, lane.name));
  const isShared = $derived(share < 0.9999);
  const queue = $derived(queueOf(editor.shown, item));
  const old = $derived(editor.earlier(item));
  const { count: oldCount, interval: oldInterval } = $derived(old?.group ?? item.group);
  const isNew = $derived(
    old !== undefined && (!old || shareIn(editor.saved!, old.group.mix, lane.name) === 0),
  );

  const changed = (before: number, now: number) => [...new Set([before, now].map(spellNumber))].join(' → ');
  const captions = $derived.by(() => {
    const total = changed(oldCount, count);
    const amount = isShared ? t('lanes.shareOf', { share: spellShare(share), count: total }) : total;
    const details = { amount, batch: spellNumber(batch), seconds: changed(oldInterval, interval) };
    const all = [t(`lanePace.${queue ?? (batch > 1 ? 'batches' : 'single')}`, details), amount];
    if (isShared) all.push(spellShare(share));
    return isNew ? [...all.map((what) => t('lanes.new', { what })), '+'] : all;
  });
  const from = $derived(editor.spokenTime(item, 'time'));
  const to = $derived(editor.spokenTime(item, 'end'));
  const label = $derived.by(() => {
    const end = editor.saved!.plan.lengthSec ?? Infinity;
    const name = labelOf(editor.saved!, lane);
    const plain = t('lanes.group', { name, pace: captions[0], from: formatClock(from), to: formatClock(to) });
    return to > end ? `${plain}, ${t(from > end ? 'lanes.late' : 'lanes.partlyLate')}` : plain;
  });

  function handles(): EndHandle[] {
    const names = ['count', 'spacing'] as const;
    const free = names.filter((name) => !whyFixed(editor.shown, item, name));
    return (free.length > 0 ? free : names.slice(0, 1)).map((name) => ({
      name,
      drag: (event) => dragGroupEnd(gestures, event, item, name),
    }));
  }

  const ticks = (bottom: number, length: number) =>
    ticksOf(item.group.runs, axis)
      .map((time) => `M${axis.clampedX(time).toFixed(1)} ${bottom}v${-length}`)
      .join('');
</script>

<Block
  {gestures}
  {lane}
  {placed}
  {label}
  {captions}
  {handles}
  look={item.values.isSpike ? 'spike' : isShared ? 'shared' : undefined}
  isChanged={isNew || oldCount !== count || oldInterval !== interval}
>
  {#snippet inside(left, right, top, bottom)}
    <!-- In a shuffled queue no spawn has a time of its own, so a dotted line stands for the ticks. -->
    {#if queue === 'random'}
      <path class="shuffled" d="M{left + 3} {bottom - 2.5}H{right - 2}" />
    {:else}
      <path d={ticks(bottom, bottom - top > 15 ? 4 : 2)} />
    {/if}
  {/snippet}
</Block>

<style>
  path {
    stroke: var(--own);
    pointer-events: none;
  }
  .shuffled {
    stroke-width: 2;
    stroke-linecap: round;
    stroke-dasharray: 0 4 0 7 0 3 0 9;
  }
</style>
