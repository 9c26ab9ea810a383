<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import type { Snippet } from 'svelte';
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { t } from '../state/words.svelte';

  interface Props {
    /** What the sizes are remembered under. */
    name: string;
    /** Of the left pane, in percent. */
    size: number;
    left: Snippet;
    right: Snippet;
  }

  const { name, size, left, right }: Props = $props();

  // Not localStorage, which a browser keeps for one port only.
  const storage = {
    getItem: (key: string) => app.info?.preferences.panes?.[key] ?? null,
    setItem(key: string, sizes: string) {
      if (sizes !== storage.getItem(key))
        void api.savePreferences({ panes: { ...app.info?.preferences.panes, [key]: sizes } });
    },
  };
</script>

<PaneGroup direction="horizontal" autoSaveId={name} {storage}>
  <Pane defaultSize={size} minSize={8} order={1}>{@render left()}</Pane>
  <PaneResizer class="resizer" aria-label={t('shell.resize')} />
  <Pane minSize={10} order={2}>{@render right()}</Pane>
</PaneGroup>

<style>
  :global(.resizer) {
    position: relative;
    z-index: 5;
    width: 1px;
    background: var(--line);
  }
  :global(.resizer::after) {
    position: absolute;
    inset: 0 -3px;
    content: '';
  }
</style>
