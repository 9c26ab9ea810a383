<!-- A picture of a timeline that need not be saved. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Timeline } from '../../../../core/timelines/view/timeline';
  import { t } from '../../../state/words.svelte';
  import Lanes from '../lanes/Lanes.svelte';
  import { TimelineEditor } from '../state/editor.svelte';
  import { openingLength, spanOf } from '../state/views';

  const { timeline }: { timeline: Timeline } = $props();
  const editor = new TimelineEditor(0);
  let showsWhole = $state(false);
  const isLong = $derived(openingLength(timeline) < spanOf(timeline));

  $effect.pre(() => {
    editor.saved = timeline;
    const length = showsWhole ? Infinity : openingLength(timeline);
    untrack(() => editor.axis.show(0, length));
  });
</script>

<div class="picture" role="img" aria-label={t('setup.picture')}>
  <div inert><Lanes {editor} showsAmounts /></div>
</div>
{#if isLong}
  <button type="button" class="link small" onclick={() => (showsWhole = !showsWhole)}>
    {t(showsWhole ? 'setup.showStart' : 'setup.showWhole')}
  </button>
{/if}

<style>
  .picture {
    flex: 1;
    min-height: 120px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  button {
    align-self: end;
  }
</style>
