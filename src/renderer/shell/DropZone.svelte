<script lang="ts">
  import { tryOrNotify } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
  import { openOrImport } from './actions';
  import { droppedPaths } from './dropped-files';

  let depth = $state(0);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

  function drop(event: DragEvent) {
    if (!hasFiles(event)) return;
    event.preventDefault();
    depth = 0;
    void tryOrNotify(async () => openOrImport(await droppedPaths(event.dataTransfer!)));
  }
</script>

<svelte:window
  ondragenter={(event) => (depth += Number(hasFiles(event)))}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => hasFiles(event) && event.preventDefault()}
  ondrop={drop}
/>

{#if depth > 0}<div>{t('files.dropNow')}</div>{/if}

<style>
  div {
    position: fixed;
    z-index: 40;
    inset: var(--s3);
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--accent-soft) 90%, transparent);
    font-size: var(--heading);
    pointer-events: none;
  }
</style>
