<!-- One exact curve. It is worked out from what is shown, so it follows a drag with no call to the backend. -->
<script lang="ts">
  import { formatBand } from '../../../../core/i18n/figures';
  import { verdictOf } from '../../../../core/runner/result';
  import { exactly } from '../../../../core/stats/intervals';
  import { scheduleFor } from '../../../../core/timelines/view/items';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { t, words } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { AmountName } from '../state/layout';
  import { ceilingOf, curvesIn, STEP_PIXELS, stepsPath, stretchesIn, valuesIn } from './amount-lanes';
  import { spellShort } from './spell-short';
  import { bandsIn, type BandTarget, type TargetBand } from './target-bands';

  interface Props {
    editor: TimelineEditor;
    name: AmountName;
    height: number;
    /** The moment under the pointer. */
    pointed: number | null;
    targets?: readonly BandTarget[];
    /** If true, it is the small picture in the heading of the folded lanes. */
    isBrief?: boolean;
  }

  const { editor, name, height, pointed, targets = [], isBrief = false }: Props = $props();
  const id = $props.id();
  const { axis, shown } = $derived(editor);
  const saved = $derived(editor.saved!);
  const view = $derived.by(() => {
    const step = STEP_PIXELS / axis.scale;
    // Steps keep to one grid, so that the curve does not shimmer while the view is moved.
    return { from: Math.floor(axis.start / step) * step, to: axis.end, step };
  });
  const left = $derived(axis.x(view.from));

  function lineOf(timeline: Timeline, stretch = 1) {
    const curves = curvesIn(timeline, view, stretch);
    const values = valuesIn(curves, name);
    const inStage = Math.floor((scheduleFor(timeline).lengthSec * stretch - view.from) / view.step) + 1;
    const player = name === 'damageNeeded' ? curves.player : undefined;
    return { values, player, count: Math.max(0, Math.min(values.length, inStage)) };
  }
  const highestOf = (values: Float64Array | undefined, count: number) =>
    values?.subarray(0, count).reduce((most, value) => Math.max(most, value), 0) ?? 0;

  const line = $derived(lineOf(shown));
  const before = $derived(lineOf(saved));
  const overlaid = $derived(editor.overlaid && lineOf(editor.overlaid, editor.overlayScale));
  const isChanging = $derived(shown !== saved);
  const ghost = $derived(overlaid ?? (isChanging ? before : undefined));

  const isInView = ({ from, to }: TargetBand) => to >= axis.start && from <= axis.end;
  const bands = $derived(bandsIn(scheduleFor(shown), name, targets).filter(isInView));
  // The scale goes by what is saved, so that it holds still during a drag.
  const top = $derived.by(() => {
    const [own, other] = [before, overlaid].map((any) => highestOf(any?.values, any?.count ?? 0));
    const wanted = bandsIn(scheduleFor(saved), name, targets).filter(isInView);
    const most = Math.max(own!, other!, ...wanted.map(({ low, high }) => high ?? low ?? 0));
    // A player who is far ahead runs off the top, and does not flatten the need.
    return ceilingOf(Math.max(most, Math.min(2 * most, highestOf(before.player?.damage, before.count))));
  });
  const y = (value: number) => height - 1 - (height - 3) * Math.max(0, Math.min(1.05, value / top));
  const path = $derived(stepsPath(line.values, line.count, left, y));
  const behind = $derived(
    (line.player ? stretchesIn(line.player.shortfall, line.count) : []).map(([from, to]) => ({
      x: (left + from * STEP_PIXELS).toFixed(1),
      width: (to - from) * STEP_PIXELS,
    })),
  );
  const stripesOf = (from: number) =>
    behind.map(({ x, width }) => `M${x} ${from}h${width}V${height}H${x}z`).join('');
  const isMet = ({ now, target }: TargetBand) => now && verdictOf(exactly(now.total), target) === 'met';

  const reading = $derived.by(() => {
    const at = pointed === null ? -1 : Math.floor((pointed - view.from) / view.step);
    if (at < 0 || at >= line.count) return '';
    const spell = (value = 0) => (value < 100 ? spellShort(value) : spellShort(Math.round(value), 5));
    const { values, player } = line;
    const band = bands.find(({ from, to }) => pointed! >= from && pointed! <= to);
    return [
      `${isBrief ? `${t(`amountLane.${name}`)} ` : ''}${spell(values[at])}`,
      player && t('amountLane.playerValue', { value: spell(player.damage[at]) }),
      player?.shortfall[at] && t('amountLane.short', { value: spell(player.shortfall[at]) }),
      ghost &&
        at < ghost.count &&
        t(overlaid ? 'amountLane.overlaid' : 'amountLane.before', { value: spell(ghost.values[at]) }),
      band &&
        `${band.target.name}${band.now ? ` ${spell(band.now.total)},` : ':'} ${t('amountLane.target', { band: formatBand(band.target, undefined, words) })}`,
    ]
      .filter(Boolean)
      .join(' · ');
  });
</script>

<g role="img" aria-label={t(`amountLane.${name}`)} class={name}>
  <path class="behind" d={stripesOf(0)} />
  {#if path}<path class="area" d="{path}V{height - 1}H{left}z" />{/if}
  {#each bands as band (band.target.name)}
    {const [from, to] = $derived([axis.clampedX(band.from), axis.clampedX(band.to)])}
    {const [upper, lower] = $derived([y(band.high ?? Infinity), y(band.low ?? 0)])}
    <rect
      class="band"
      x={from}
      y={upper}
      width={Math.max(2, to - from)}
      height={Math.max(1, lower - upper)}
    />
    {#if band.now}
      <path class={['now', { met: isMet(band) }]} d="M{from} {y(band.now.level)}H{to}" />
      <text
        class={['verdict', { met: isMet(band) }]}
        x={to + 2}
        y={Math.max(6, Math.min(height - 6, y(band.now.level)))}
      >
        {isMet(band) ? '✓' : '✕'}
      </text>
    {/if}
  {/each}
  {#if ghost}<path class="ghost" d={stepsPath(ghost.values, ghost.count, left, y)} />{/if}
  <path class="amount" d={path} />
  {#if line.player}<path class="player" d={stepsPath(line.player.damage, line.count, left, y)} />{/if}
  <path class="mark" d={stripesOf(height - 3)} />
</g>
{#if line.player && !isBrief}
  <text class="halo" x={LABELS_WIDTH + 4} y="8">
    <tspan class="player-key">━ {t('amountLane.player')}</tspan>
    {#if behind.length > 0}<tspan class="bad" dx="6">▂ {t('amountLane.behind')}</tspan>{/if}
  </text>
{/if}
{#if reading}
  {const isRight = $derived(axis.x(pointed!) > LABELS_WIDTH + axis.plotWidth / 2)}
  <filter id="{id}-plate" x="-0.04" y="0" width="1.08" height="1">
    <feFlood flood-color="var(--page)" />
    <feComposite in="SourceGraphic" />
  </filter>
  <text
    class="halo reading"
    filter="url(#{id}-plate)"
    x={axis.x(pointed!) + (isRight ? -6 : 6)}
    y={height / 2}
    text-anchor={isRight ? 'end' : 'start'}
  >
    {reading}
  </text>
{/if}
<text class="halo" x={axis.width - 3} y="8" text-anchor="end">{spellShort(top)}</text>

<style>
  g {
    --colour: var(--trigger);
    pointer-events: none;
  }
  .damageNeeded {
    --colour: var(--series-3);
  }
  .exp {
    --colour: var(--series-2);
  }
  .gold {
    --colour: var(--boost);
  }
  .area {
    fill: var(--colour);
    opacity: 0.2;
  }
  .amount {
    fill: none;
    stroke: var(--colour);
    stroke-width: 1.25;
  }
  .player {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.25;
  }
  .player-key {
    fill: var(--text);
  }
  .behind {
    fill: var(--bad);
    opacity: 0.1;
  }
  .mark,
  tspan.bad,
  text.verdict {
    fill: var(--bad);
  }
  .band {
    fill: var(--good);
    fill-opacity: 0.25;
    stroke: var(--good);
    stroke-width: 0.5;
  }
  .now {
    stroke: var(--bad);
    stroke-width: 1.5;
  }
  .now.met {
    stroke: var(--good);
  }
  text.met {
    fill: var(--good);
  }
  .halo {
    stroke: var(--page);
    stroke-width: 3;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  .reading {
    fill: var(--text);
    font-weight: 600;
  }
</style>
