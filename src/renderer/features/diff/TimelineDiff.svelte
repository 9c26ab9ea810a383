<!-- Shows a stage's changes in words and in the editor's lanes, with the earlier stage drawn as dashed outlines. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { TimelineChange } from '../../../core/diff/changes';
  import { describeTimelineChange, type TimelineSentence } from '../../../core/diff/timeline-words';
  import Badge from '../../kit/Badge.svelte';
  import { t, words } from '../../state/words.svelte';
  import { stageFigures } from '../timeline/state/figures';
  import Lanes from '../timeline/lanes/Lanes.svelte';
  import { TimelineEditor } from '../timeline/state/editor.svelte';

  const FIRST_SENTENCES = 6;
  /** A zoomed drawing shows at least this many seconds, so that a small change keeps its surroundings. */
  const LEAST_SHOWN = 30;

  const { change }: { change: TimelineChange } = $props();
  const { before, after, stage, more } = $derived(change);
  const editor = new TimelineEditor(0);
  const title = $derived(
    t(stage === undefined ? 'shell.timelineTab' : 'timelineDiff.stageTitle', { name: after.scenario, stage }),
  );
  const sentences = $derived(describeTimelineChange(change, words));
  const totals = $derived.by(() => {
    const [old, now] = [before, after].map(stageFigures);
    if (change.state !== 'changed')
      return (change.state === 'added' ? now! : old!).map((own) => ({ ...own, was: undefined }));
    return now!.map((own) => ({ ...own, was: old!.find(({ name }) => name === own.name)?.value }));
  });
  let listsAll = $state(false);

  function zoomTo(shown: readonly TimelineSentence[]): void {
    if (shown.length === 0) return editor.axis.show(0, Infinity);
    const [from, to] = [shown[0]!.from, shown.reduce((latest, own) => Math.max(latest, own.to), 0)];
    // A keyframe bends its curve all the way to its neighbours.
    const least = after.tables.rates ? editor.axis.whole / 3 : LEAST_SHOWN;
    const length = Math.max(least, (to - from) * 1.6);
    editor.axis.show((from + to - length) / 2, length);
  }

  $effect.pre(() => {
    Object.assign(editor, { name: after.scenario, saved: after, overlaid: before, overlay: { version: '' } });
  });
  // The lanes fit their view first.
  $effect(() => {
    const shown = sentences;
    untrack(() => zoomTo(shown));
  });
</script>

<section class="card stack tight" aria-label={title}>
  <header class="row wrap">
    <h2>{title}</h2>
    {#if change.state !== 'changed'}<Badge tone="warn" label={t(`timelineDiff.${change.state}Stage`)} />{/if}
    {#if before.problems.length + after.problems.length > 0}
      <span title={t('timelineTotal.incompleteHelp')}>
        <Badge tone="warn" label={t('timelineTotal.incomplete')} />
      </span>
    {/if}
    <span class="grow small muted">{t('versions.timelineLegend')}</span>
    {#if editor.axis.isZoomed}
      <button class="link small" onclick={() => zoomTo([])}>{t('timelineDiff.showWhole')}</button>
    {/if}
  </header>
  <dl class="row wrap small">
    {#each totals as { name, label, value, was = value } (name)}
      <div>
        <dt class="muted">{label}</dt>
        <dd>
          {#if was === value}{value}{:else}<span class="muted">{was} →</span> <b>{value}</b>{/if}
        </dd>
      </div>
    {/each}
  </dl>
  <ul>
    {#each listsAll ? sentences : sentences.slice(0, FIRST_SENTENCES) as sentence, at (at)}
      <li>
        <button title={t('timelineDiff.showChange')} onclick={() => zoomTo([sentence])}>
          {sentence.text}
        </button>
      </li>
    {/each}
  </ul>
  {#if !listsAll && sentences.length > FIRST_SENTENCES}
    <button class="link small" onclick={() => (listsAll = true)}>
      {t('timelineDiff.moreChanges', { count: sentences.length - FIRST_SENTENCES })}
    </button>
  {/if}
  <div class="lanes" inert><Lanes {editor} /></div>
  {#if more}<p class="small muted">{t('timelineDiff.moreStages', { count: more })}</p>{/if}
</section>

<style>
  dl {
    column-gap: var(--s5);
  }
  ul {
    padding-left: var(--s4);
    list-style: disc;
  }
  li button {
    vertical-align: top;
  }
  li button:hover {
    color: var(--accent);
  }
  .lanes {
    margin: 0 calc(-1 * var(--s4));
  }
</style>
