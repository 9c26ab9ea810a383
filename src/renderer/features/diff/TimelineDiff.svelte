<!-- Shows a timeline's changes in the editor's lanes, with the earlier timeline drawn as dashed outlines. -->
<script lang="ts">
  import type { Changes } from '../../../core/diff/changes';
  import { t } from '../../state/words.svelte';
  import Lanes from '../timeline/lanes/Lanes.svelte';
  import { TimelineEditor } from '../timeline/state/editor.svelte';

  const { before, after }: Changes['timelines'][number] = $props();
  const editor = new TimelineEditor(0);
  const title = $derived(t('shell.timelineTab', { name: after.scenario }));

  $effect.pre(
    () =>
      void Object.assign(editor, {
        name: after.scenario,
        saved: after,
        overlaid: before,
        overlay: { version: '' },
      }),
  );
</script>

<section class="card" aria-label={title}>
  <header class="row">
    <h2>{title}</h2>
    <span class="small muted">{t('versions.timelineLegend')}</span>
  </header>
  <div inert><Lanes {editor} /></div>
</section>

<style>
  div {
    margin: var(--s2) calc(-1 * var(--s4)) 0;
  }
</style>
