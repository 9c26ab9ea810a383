<!-- A line of the sidebar that opens a tab. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';
  import { scrollIntoViewIf } from '../../kit/scroll-into-view';
  import { openTab, sameTab, tabs, type Tab } from '../../state/tabs.svelte';

  interface Props {
    tab: Tab;
    name: string;
    /** What the line says, if that is shorter than the name. */
    text?: string;
    icon: Component<{ size: number; color: string }>;
    /** The marks at the end of the line. */
    children?: Snippet;
  }

  const { tab, name, text = name, icon: Icon, children }: Props = $props();
  /** This many characters at the end of a long name stay visible, as a game's tables often differ only there. */
  const KEPT_ENDING = 7;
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
  <Icon size={15} color="var(--muted)" /><span class="grow name">
    <span class="clip">{[...text].slice(0, -KEPT_ENDING).join('')}</span><span>
      {[...text].slice(-KEPT_ENDING).join('')}
    </span>
  </span>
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
  .name span {
    white-space: pre;
  }
</style>
