<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    label: string;
    icon?: Component<{ size: number }>;
    /** An `icon` button shows its label only as a tooltip. */
    look?: 'plain' | 'primary' | 'quiet' | 'icon';
  }

  const { label, icon: Icon, look = 'plain', ...rest }: Props = $props();
  const hint = $derived(look === 'icon' ? label : undefined);
</script>

<button type="button" class={look} aria-label={hint} title={hint} {...rest}>
  {#if Icon}<Icon size={15} />{/if}
  {#if look !== 'icon'}{label}{/if}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    white-space: nowrap;
  }
  .plain {
    border-color: var(--line-strong);
    background: var(--surface);
  }
  .icon {
    width: var(--control);
    padding: 0;
    color: var(--muted);
  }
  button:hover:enabled {
    background: var(--sunken);
  }
  button[aria-pressed='true'],
  button[aria-pressed='true']:hover:enabled {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .primary,
  .primary:hover:enabled {
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
    outline-offset: 2px;
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
</style>
