<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    label: string;
    tone?: 'plain' | 'good' | 'warn' | 'bad';
    icon?: Component<{ size: number }>;
  }

  const { label, tone = 'plain', icon: Icon }: Props = $props();
</script>

<span class={tone}>
  {#if Icon}<Icon size={13} />{/if}
  {label}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--s1);
    padding: 1px var(--s2);
    border-radius: 99px;
    background: var(--sunken);
    color: var(--muted);
    font-size: var(--small);
    font-weight: 600;
    white-space: nowrap;
  }
  .good {
    background: var(--good-soft);
    color: var(--good);
  }
  .warn {
    background: var(--warn-soft);
    color: var(--warn);
  }
  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }
</style>
