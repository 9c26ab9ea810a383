<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import type { Snippet } from 'svelte';
  import { innerWidth } from 'svelte/reactivity/window';
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { t } from '../state/words.svelte';
  import ErrorBoundary from './ErrorBoundary.svelte';

  interface Props {
    /** The key under which the panes' sizes are remembered. */
    name: string;
    /** The default size of the first pane, in percent. */
    size: number;
    direction?: 'horizontal' | 'vertical';
    first: Snippet;
    /** The second pane. Without it, the first pane takes all the room. */
    second?: Snippet;
  }

  const { name, size, direction = 'horizontal', first, second }: Props = $props();

  // Sizes are percentages, so a minimum in pixels has to be converted to keep panes usable in a small window.
  const minPercent = (pixels: number) =>
    direction === 'vertical' ? 10 : Math.min(30, (100 * pixels) / (innerWidth.current ?? 1280));

  // Sizes are stored in the preferences, because localStorage is separate for each port and the port can change.
  const storage = {
    getItem: (key: string) => app.info?.preferences.panes?.[key] ?? null,
    setItem(key: string, sizes: string) {
      if (sizes !== storage.getItem(key))
        void api.savePreferences({ panes: { ...app.info?.preferences.panes, [key]: sizes } });
    },
  };
</script>

<PaneGroup {direction} autoSaveId={name} {storage}>
  <Pane defaultSize={second ? size : 100} minSize={minPercent(150)} order={1}>
    <ErrorBoundary children={first} />
  </Pane>
  {#if second}
    <PaneResizer class="resizer" aria-label={t('shell.resize')} />
    <Pane defaultSize={100 - size} minSize={minPercent(260)} order={2}>
      <ErrorBoundary children={second} />
    </Pane>
  {/if}
</PaneGroup>

<style>
  :global(.resizer) {
    position: relative;
    z-index: 5;
    flex: 0 0 1px;
    background: var(--line);
  }
  :global(.resizer::after) {
    position: absolute;
    inset: 0 -3px;
    content: '';
  }
  :global(.resizer[data-direction='vertical']::after) {
    inset: -3px 0;
  }
</style>
