<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { ComponentProps } from 'svelte';
  import type { MenuItem } from '../state/commands';
  import { tryOrNotify } from '../state/notices.svelte';
  import Button from './Button.svelte';

  interface Props extends ComponentProps<typeof Button> {
    /** The groups of items. If this is a function, it is called only while the menu is open. */
    groups: MenuItem[][] | (() => MenuItem[][]);
    /** Makes this a context menu, which has no button and opens at once at this point. */
    at?: { x: number; y: number };
    /** Called when the menu closes, instead of giving the focus back to its button. */
    onclosed?(): void;
  }

  const { groups, at, onclosed, ...button }: Props = $props();
  const anchor = $derived(at && { getBoundingClientRect: () => new DOMRect(at.x, at.y) });

  function onCloseAutoFocus(event: Event) {
    if (onclosed) event.preventDefault();
    onclosed?.();
  }
</script>

<DropdownMenu.Root open={at !== undefined}>
  {#if !at}
    <DropdownMenu.Trigger>
      {#snippet child({ props })}<Button {...props} {...button} />{/snippet}
    </DropdownMenu.Trigger>
  {/if}
  <DropdownMenu.Portal>
    <DropdownMenu.Content
      class="floating menu"
      aria-label={button.label}
      side={at ? 'right' : 'bottom'}
      align="start"
      sideOffset={4}
      collisionPadding={8}
      sticky="always"
      customAnchor={anchor}
      {onCloseAutoFocus}
    >
      {#each (typeof groups === 'function' ? groups() : groups).filter((group) => group.length > 0) as group, index (index)}
        {#if index > 0}<DropdownMenu.Separator class="menu-line" />{/if}
        {#each group as { label, hint, disabled, run } (label)}
          <DropdownMenu.Item class="item" {disabled} onSelect={() => tryOrNotify(run)}>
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
    max-height: var(--bits-floating-available-height, calc(100vh - 16px));
    padding: var(--s1);
    outline: none;
    overflow: auto;
  }
  :global(.menu .item) {
    gap: var(--s5);
  }
  :global(.menu-line) {
    margin: var(--s1) 0;
    border-top: 1px solid var(--line);
  }
</style>
