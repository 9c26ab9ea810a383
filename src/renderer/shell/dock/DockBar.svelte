<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { LiveImpact } from '../../features/impact/live-impact.svelte';
  import { findings } from '../../features/problems/findings.svelte';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import { dock, DOCK_PANES, activeScreen, openDock, type DockPane } from '../../state/screen.svelte';
  import { t } from '../../state/words.svelte';

  const { impact }: { impact?: LiveImpact } = $props();
  const [errors, warnings] = $derived([findings.count('error'), findings.count('warning')]);

  function toggle(pane: DockPane) {
    if (dock.pane === pane) dock.pane = null;
    else openDock(pane);
    if (dock.pane !== 'find') activeScreen()?.focus?.();
  }
</script>

<nav class="row" aria-label={t('dock.label')}>
  {#each DOCK_PANES as pane (pane)}
    <button class="row small" aria-pressed={dock.pane === pane} onclick={() => toggle(pane)}>
      {t(`dock.${pane}`)}
      {#if pane === 'problems'}
        {#if errors > 0}<Badge
            tone="bad"
            icon={CircleAlert}
            label={t('problems.errors', { count: errors })}
          />{/if}
        {#if warnings > 0}<Badge
            tone="warn"
            icon={TriangleAlert}
            label={t('problems.warnings', { count: warnings })}
          />{/if}
      {/if}
    </button>
  {/each}
  <span class="grow"></span>
  {#if dock.pane}<Button
      look="icon"
      icon={ChevronDown}
      label={t('dock.close')}
      onclick={() => toggle(dock.pane!)}
    />{/if}
  {#if impact}
    <button
      class="row small"
      aria-pressed={impact.isOpen}
      onclick={() => (impact.toggle(), activeScreen()?.focus?.())}
    >
      {#if impact.flipped.length > 0}
        <Badge
          tone={impact.flipped.every(({ after }) => after.verdict === 'met') ? 'good' : 'bad'}
          label={t('impact.flipped', { count: impact.flipped.length })}
        />
      {/if}
      {t('impact.title')}
    </button>
  {/if}
</nav>

<style>
  nav {
    gap: 0;
    height: 29px;
    border-top: 1px solid var(--line);
    background: var(--page);
  }
  .small {
    gap: 6px;
    height: 100%;
    padding: 0 var(--s3);
    color: var(--muted);
  }
  .small:hover,
  [aria-pressed='true'] {
    color: var(--text);
  }
  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
