<script lang="ts" module>
  /** The trial to replay: one of the three that every run offers, or a trial's number. */
  export type TrialChoice = 'worst' | 'median' | 'best' | number;
</script>

<script lang="ts">
  import { formatValue } from '../../../core/i18n/figures';
  import type { Replay } from '../../../core/runner/trial-runner';
  import type { RunResult } from '../../../main/runs/run';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import Checkbox from '../../kit/Checkbox.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import CourseView from './CourseView.svelte';
  import EventsView from './EventsView.svelte';
  import Playback from './Playback.svelte';
  import TracksView from './TracksView.svelte';

  interface Props {
    origin: RunResult['origin'];
    replays: NonNullable<RunResult['replays']>;
    picked: TrialChoice;
  }

  let { origin, replays, picked = $bindable() }: Props = $props();
  let replay = $state.raw<Replay | null>(null);
  let step = $state(0);
  let time = $state(0);
  let isClose = $state(true);
  const wanted = byValue(() => ({ ...origin, trial: typeof picked === 'number' ? picked : replays[picked] }));
  const events = $derived(replay?.logs[0]?.events ?? []);
  const outcome = $derived(
    replay?.outcome
      .map(({ label, unit, value, told }) => {
        if (typeof value === 'number') return `${text(label)}: ${formatValue(value, unit, words)}`;
        return told === undefined
          ? t(value ? 'replay.counts' : 'replay.doesNotCount', { label })
          : text(told);
      })
      .filter(Boolean)
      .join(' · '),
  );
  const course = $derived(replay?.tracks.find((tracks) => tracks.course));
  /** The current line of the log. In an animated replay it follows the clock, and otherwise the user steps it. */
  const current = $derived(course ? events.findLastIndex(({ x }) => x <= time) : step);
  const goTo = (next: number) => ([step, time] = [next, events[next]?.x ?? 0]);

  $effect(() => {
    const controller = new AbortController();
    const request = wanted();
    void tryOrNotify(async () => {
      replay = await api.replayTrial(request, { signal: controller.signal });
      step = time = 0;
    });
    return () => controller.abort();
  });
</script>

<section class="stack" aria-label={t('replay.title')}>
  <header class="row">
    <h2>{t('replay.title')}</h2>
    {#each ['worst', 'median', 'best'] as const as name (name)}
      <Button
        look="quiet"
        label={t(`replay.${name}`)}
        aria-pressed={picked === name}
        onclick={() => (picked = name)}
      />
    {/each}
    {#if replay}<span class="small muted">{t('replay.trial', { number: replay.trial + 1 })}</span>{/if}
    {#if !course && events.length > 1}<input
        class="grow"
        type="range"
        aria-label={t('replay.step')}
        min="0"
        max={events.length - 1}
        bind:value={step}
      />{/if}
  </header>
  {#if outcome}<p>{t('replay.outcome', { figures: outcome })}</p>{/if}
  {#if course}
    <div class="row">
      <Playback bind:time end={Math.max(...course.paths.map(({ x }) => x.at(-1) ?? 0))} />
      <Checkbox label={t('replay.follow')} bind:checked={isClose} />
    </div>
  {/if}
  {#if replay}
    <div class="views">
      {#each replay.tracks as tracks (tracks.name)}{#if tracks.course}<CourseView
            {tracks}
            {time}
            {isClose}
          />{:else}<TracksView {tracks} playhead={course ? time : events[step]?.x} />{/if}{/each}
      {#each replay.logs as log, at (log.name)}
        <EventsView {log} step={at === 0 ? current : -1} onstep={(next) => at === 0 && goTo(next)} />
      {/each}
    </div>
  {/if}
</section>

<style>
  header {
    margin-top: var(--s2);
    white-space: nowrap;
  }
  input {
    margin-left: var(--s4);
  }
  .views {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr));
    gap: var(--s3);
  }
</style>
