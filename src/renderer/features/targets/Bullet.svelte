<!-- A target's band, with its figure and interval on it, and a ring where that was before. -->
<script lang="ts">
  import { describeFigure } from '../../../core/i18n/figures';
  import { layOutBullet } from '../../../core/studies/bullet-chart';
  import { describeScaleEnd, describeWanted } from '../../../core/studies/describe-results';
  import type { TargetResult } from '../../../core/studies/results';
  import { dragBand, type Band } from '../../charts/band-drag';
  import { t, words } from '../../state/words.svelte';

  const EDGE_PIXELS = 10;

  const {
    judged,
    earlier,
    onband,
  }: { judged: TargetResult; earlier?: TargetResult; onband?(band: Band): void } = $props();
  let dragged = $state<Band>();
  const { scale, from, to, value, interval, earlier: before } = $derived(layOutBullet(judged, earlier));
  const { min, max } = $derived(dragged ?? judged);
  const place = $derived(scale.copy().clamp(true));
  const stretch = (left: number, right: number) => `left:${left * 100}%;width:${(right - left) * 100}%`;
  const wanted = $derived(describeWanted({ ...judged, min, max }, words));

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (!onband || event.button !== 0) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const isNear = (bound: number | null) =>
      bound !== null && Math.abs(left + place(bound) * width - event.clientX) < EDGE_PIXELS;
    dragBand(event, {
      valueAt: ({ clientX }) => scale.invert((clientX - left) / width),
      span: to - from,
      from: { min, max },
      edge: isNear(max) ? 'max' : isNear(min) ? 'min' : undefined,
      show: (band) => (dragged = band),
      keep: onband,
    });
  }
</script>

<div
  role="img"
  aria-label={t('target.summary', {
    metric: judged.name,
    value: describeFigure(judged, judged.unit, words),
    band: wanted,
  })}
>
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <div
    class={['track', judged.verdict, { editable: onband }]}
    title={onband && t('target.dragBand')}
    {onpointerdown}
  >
    <span
      class={['band', { min: min !== null, max: max !== null }]}
      style={stretch(min === null ? 0 : place(min), max === null ? 1 : place(max))}
    ></span>
    {#if before !== null}<span class="mark ring" style:left="{before * 100}%"></span>{/if}
    {#if value !== null}
      <span class="interval" style={stretch(...interval)}></span>
      <span class="mark" style:left="{value * 100}%"></span>
    {/if}
  </div>
  <div class="scale muted">
    <span>{describeScaleEnd(from, judged, words)}</span>
    <span class="clip">{wanted && t('target.wanted', { band: wanted })}</span>
    <span>{describeScaleEnd(to, judged, words)}</span>
  </div>
</div>

<style>
  .track {
    position: relative;
    height: 16px;
    border-radius: 3px;
    background: var(--sunken);
    color: var(--warn);
    user-select: none;
  }
  .met {
    color: var(--good);
  }
  .missed {
    color: var(--bad);
  }
  .editable {
    cursor: col-resize;
  }
  .track span {
    position: absolute;
  }
  .band {
    height: 100%;
    background: color-mix(in oklab, var(--good) 22%, var(--surface));
  }
  .min {
    border-left: 2px solid var(--good);
  }
  .max {
    border-right: 2px solid var(--good);
  }
  .interval {
    top: 6px;
    height: 4px;
    background: currentColor;
  }
  .mark {
    top: 3px;
    width: 10px;
    height: 10px;
    border: 1px solid var(--surface);
    border-radius: 50%;
    background: currentColor;
    translate: -50%;
  }
  .ring {
    border: 1.5px solid var(--muted);
    background: none;
  }
  .scale {
    display: flex;
    justify-content: space-between;
    gap: var(--s2);
    font-size: 11px;
    white-space: nowrap;
  }
</style>
