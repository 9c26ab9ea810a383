<!-- The play button, speed and time slider of an animated replay. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import Button from '../../kit/Button.svelte';
  import Toggle from '../../kit/Toggle.svelte';
  import { t } from '../../state/words.svelte';

  const SPEEDS = ['1', '2', '4'] as const;

  let { time = $bindable(), end }: { time: number; end: number } = $props();
  let isPlaying = $state(false);
  let speed = $state<(typeof SPEEDS)[number]>('2');

  $effect(() => {
    if (!isPlaying) return;
    let last: number | undefined;
    let frame = requestAnimationFrame(function advance(now) {
      time = Math.min(end, time + ((now - (last ?? now)) / 1000) * Number(speed));
      last = now;
      if (time < end) frame = requestAnimationFrame(advance);
      else isPlaying = false;
    });
    return () => cancelAnimationFrame(frame);
  });

  function toggle() {
    if (time >= end) time = 0;
    isPlaying = !isPlaying;
  }
</script>

<Button
  icon={isPlaying ? Pause : Play}
  label={t(isPlaying ? 'replay.pause' : 'replay.play')}
  onclick={toggle}
/>
<Toggle
  label={t('replay.speed')}
  bind:value={speed}
  options={SPEEDS.map((option) => [option, `×${option}`])}
/>
<input
  class="grow"
  type="range"
  aria-label={t('replay.time')}
  min="0"
  max={end}
  step="0.05"
  bind:value={time}
/>
<span>{time.toFixed(1)} {t('common.seconds')}</span>

<style>
  span {
    min-width: 6ch;
    text-align: end;
  }
</style>
