<!-- A bar across the window that reports a condition which lasts until the user acts. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component<{ size: number }>;
    message: string;
    /** The banner's buttons. */
    children?: Snippet;
  }

  const { icon: Icon, message, children }: Props = $props();
</script>

<p class="row">
  <Icon size={15} />
  <span class="grow" title={message}>{message}</span>
  {@render children?.()}
</p>

<style>
  p {
    min-height: calc(var(--control) + 2 * var(--s1));
    padding: var(--s1) var(--s2) var(--s1) var(--s4);
    border-bottom: 1px solid var(--line);
    background: var(--warn-soft);
  }
  span {
    max-height: 3lh;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
</style>
