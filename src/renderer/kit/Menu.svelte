<script lang="ts" module>
  export interface MenuItem {
    label: string;
    hint?: string;
    disabled?: boolean;
    run(): unknown;
  }
</script>

<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { ComponentProps } from 'svelte';
  import { attempt } from '../state/notices.svelte';
  import Button from './Button.svelte';

  const { groups, ...button }: ComponentProps<typeof Button> & { groups: MenuItem[][] } = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}<Button {...props} {...button} />{/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="floating menu" align="start" sideOffset={4} collisionPadding={8}>
      {#each groups as group, index (index)}
        {#if index > 0}<DropdownMenu.Separator class="menu-line" />{/if}
        {#each group as { label, hint, disabled, run } (label)}
          <DropdownMenu.Item class="item" {disabled} onSelect={() => attempt(async () => run())}>
            <span class="grow">{label}</span><span class="small muted">{hint}</span>
          </DropdownMenu.Item>
        {/each}
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  :global(.menu) {
    min-width: 230px;
    padding: var(--s1);
    outline: none;
  }
  :global(.menu-line) {
    margin: var(--s1) 0;
    border-top: 1px solid var(--line);
  }
</style>
