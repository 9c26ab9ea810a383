<script lang="ts">
  import { openingOf } from '../../../../core/timelines/gestures';
  import { waveNumberOf } from '../../../../core/timelines/view/item-names';
  import { scheduleFor, type ItemOf } from '../../../../core/timelines/view/items';
  import { formatClock, type Timeline } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import { dragWaveEnd } from '../state/drags';
  import type { Gestures } from '../state/gestures.svelte';
  import type { Lane } from '../state/layout';
  import type { Placed } from '../state/placing';
  import Block from './Block.svelte';
  import { spellNumber } from './labels';

  /** From here on, a length reads better on a clock. */
  const LONG_SECONDS = 600;

  const { gestures, lane, placed }: { gestures: Gestures; lane: Lane; placed: Placed<ItemOf<'wave'>> } =
    $props();
  const { editor } = $derived(gestures);
  const { item } = $derived(placed);
  const number = $derived(waveNumberOf(item.wave));
  const { name } = $derived(item.wave.planned.values);
  const old = $derived(editor.earlier(item));
  const isNew = $derived(old === null);
  const lengthOf = (timeline: Timeline, wave: ItemOf<'wave'>) =>
    Math.round((wave.end - openingOf(timeline, wave)) * 100) / 100;
  const opening = $derived(openingOf(editor.shown, item));
  const length = $derived(lengthOf(editor.shown, item));
  const oldLength = $derived(old ? lengthOf(editor.overlaid!, old) : length);
  const earlier = $derived(scheduleFor(editor.shown).waves[item.wave.number - 2]);

  // A name such as "Wave 3" says its number already.
  const isNumbered = $derived(name.split(/\D+/).includes(number));
  const title = $derived(isNumbered ? name : [t('lanes.wave', { number }), name].filter(Boolean).join(' · '));
  const captions = $derived.by(() => {
    const lengths = [...new Set([oldLength, length])];
    const seconds =
      length >= LONG_SECONDS
        ? lengths.map(formatClock).join(' → ')
        : t('lanes.seconds', { seconds: lengths.map(spellNumber).join(' → ') });
    const short = name && !isNumbered ? `${number} ${name}` : number;
    const all = [
      `${title} · ${seconds}`,
      `${short} · ${seconds}`,
      ...(oldLength === length ? [] : [seconds]),
      short,
      number,
    ];
    return isNew ? [...all.map((what) => t('lanes.new', { what })), '+'] : all;
  });
  const from = $derived(editor.spokenTime(item, 'time'));
  const to = $derived(editor.spokenTime(item, 'end'));
  const label = $derived(t('lanes.span', { name: title, from: formatClock(from), to: formatClock(to) }));
</script>

<Block
  {gestures}
  {lane}
  {placed}
  {label}
  {captions}
  {opening}
  isJoined={earlier && Math.abs(opening - earlier.end) * editor.axis.scale < 1}
  look={item.wave.number % 2 === 0 ? 'even' : undefined}
  isChanged={isNew || oldLength !== length}
  handles={() => [{ name: 'end', drag: (event) => dragWaveEnd(gestures, event, item) }]}
/>
