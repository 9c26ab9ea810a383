<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    help?: string;
    /** Stands beside the label. */
    mark?: Snippet;
    /** Gets the id that the control must have. */
    children: Snippet<[string]>;
  }

  const { label, help, mark, children }: Props = $props();
  const id = $props.id();
</script>

<div>
  <span class="row">
    <label class={['small muted', { help }]} for={id} title={help}>{label}</label>{@render mark?.()}
  </span>
  {@render children(id)}
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: 3px;
    min-width: 0;
  }
  span {
    min-height: 19px;
  }
  .help {
    text-decoration: underline dotted var(--line-strong);
    text-underline-offset: 3px;
    cursor: help;
  }
</style>
