<!-- Shows the state of one replayed trial at the playhead. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { formatValue } from '../../../../core/i18n/figures';
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import Button from '../../../kit/Button.svelte';
  import CloseButton from '../../../kit/CloseButton.svelte';
  import { translatedOptions } from '../../../kit/lists';
  import Select from '../../../kit/Select.svelte';
  import { t, text, words } from '../../../state/words.svelte';
  import { timelineActions } from '../actions/actions';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';

  /** Playback advances by this many seconds of game time in each real second. */
  const SPEED = 20;

  const { editor, live }: { editor: TimelineEditor; live: LiveRun } = $props();
  const now = $derived(editor.playhead ?? 0);
  const events = $derived(live.replay?.logs[0]?.events ?? []);
  const current = $derived(events.findLastIndex(({ x }) => x <= now));
  const tracks = $derived(live.replay?.tracks ?? []);
  const isOver = $derived(
    tracks.length > 0 && now > Math.max(...tracks.map(({ paths }) => paths[0]!.x.at(-1) ?? 0)),
  );
  let list = $state<HTMLElement>();

  $effect(() => {
    const row = list?.children[Math.max(0, current)] as HTMLElement | undefined;
    if (row) list!.scrollTop = row.offsetTop - list!.clientHeight / 2;
  });

  $effect(() => {
    if (!editor.isPlaying) return;
    let last = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const playhead = Math.min(editor.lengthSec, now + ((performance.now() - last) / 1000) * SPEED);
      Object.assign(editor, { playhead, isPlaying: playhead < editor.lengthSec });
      editor.axis.reveal(playhead);
      [last, frame] = [performance.now(), requestAnimationFrame(advance)];
    });
    return () => cancelAnimationFrame(frame);
  });
</script>

<section class="stack" aria-label={t('replay.title')}>
  <header class="row">
    <Button
      look="icon"
      icon={editor.isPlaying ? Pause : Play}
      label={t(editor.isPlaying ? 'timeline.pause' : 'timeline.play')}
      onclick={timelineActions.item(editor, 'play').run}
    />
    <h2>{formatClock(Math.floor(now))}</h2>
    <Select
      aria-label={t('replay.title')}
      value={live.pick}
      options={translatedOptions('replay', ['worst', 'median', 'best'])}
      onchange={(pick) => Object.assign(live, { pick })}
    />
    <CloseButton
      label={t('common.close')}
      onclick={() => Object.assign(editor, { playhead: null, isPlaying: false })}
    />
  </header>
  <dl class="small">
    {#each isOver ? [] : tracks as { name, label, y, paths } (name)}
      {const value = $derived(
        paths[0]!.y[
          Math.max(
            0,
            paths[0]!.x.findLastIndex((x) => x <= now),
          )
        ] ?? null,
      )}
      <div>
        <dt class="muted">{text(label)}</dt>
        <dd>{formatValue(value, y.unit, words)}</dd>
      </div>
    {/each}
    {#if isOver}<div class="muted">{t('timeline.runEnded')}</div>{/if}
  </dl>
  <ol class="small" bind:this={list}>
    {#each events as { x, cells }, index (index)}
      <li>
        <button
          class={['item', { muted: index > current }]}
          aria-current={index === current}
          onclick={() => Object.assign(editor, { playhead: x })}
        >
          <span>{formatClock(Math.floor(x))}</span>
          <span class="grow">
            {#each cells as cell, at (at)}<span class="clip">
                {typeof cell === 'number' ? cell : text(cell)}
              </span>{/each}
          </span>
        </button>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    gap: var(--s1);
    padding-top: var(--s2);
    border-top: 1px solid var(--line);
  }
  header {
    gap: var(--s1);
  }
  dl div {
    display: flex;
    justify-content: space-between;
  }
  ol {
    position: relative;
    height: 190px;
    margin: 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    overflow: auto;
    list-style: none;
    scrollbar-width: thin;
  }
  .item {
    align-items: baseline;
    padding: 2px var(--s1);
  }
  .clip {
    display: block;
  }
  .clip:first-child {
    font-size: 11px;
    font-weight: 600;
  }
</style>
