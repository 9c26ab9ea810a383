<!-- A line of the sidebar that opens a tab. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';
  import { scrollIntoViewIf } from '../../kit/scroll-into-view';
  import { KEPT_ENDING } from '../../state/table-tree';
  import { openTab, sameTab, tabs, type Tab } from '../../state/tabs.svelte';

  interface Props {
    tab: Tab;
    name: string;
    /** What the line says, if that is shorter than the name. */
    text?: string;
    /** Whether a long text takes more lines instead of losing its middle. */
    isWhole?: boolean;
    icon: Component<{ size: number; color: string }>;
    /** The marks at the end of the line. */
    children?: Snippet;
  }

  const { tab, name, text = name, isWhole, icon: Icon, children }: Props = $props();
  const isOpen = $derived(sameTab(tabs.active, tab));
</script>

<button
  class="item"
  title={name}
  aria-label={name}
  aria-current={isOpen}
  onclick={() => openTab(tab)}
  {@attach scrollIntoViewIf(isOpen)}
>
  <Icon size={15} color="var(--muted)" />{#if isWhole}<span class="grow whole">{text}</span>{:else}<span
      class="grow name"
    >
      <span class="clip">{[...text].slice(0, -KEPT_ENDING).join('')}</span><span>
        {[...text].slice(-KEPT_ENDING).join('')}
      </span>
    </span>{/if}
  {@render children?.()}
</button>

<style>
  button {
    min-width: 0;
  }
  .name {
    display: flex;
    overflow: hidden;
  }
  .whole {
    overflow-wrap: anywhere;
    text-align: start;
  }
  .name span {
    white-space: pre;
  }
</style>
