<!-- A list of suggestions under a text field. The field keeps the focus, and passes its keys to `handleKey`. -->
<script lang="ts" generics="Item extends { text: string; hint?: string }">
  import { t } from '../state/words.svelte';

  interface Props {
    id: string;
    label: string;
    items: Item[];
    anchor: HTMLElement;
    /** The item that is highlighted, and so is picked by Enter or Tab, before any arrow key is pressed. */
    first?: Item;
    pick(item: Item): void;
  }

  const HEIGHT = 232;
  const USUAL_WIDTH = 340;

  const { id, label, items, anchor, first, pick }: Props = $props();
  let active = $derived(items.findIndex((item) => item === first));
  const box = $derived((void items, anchor.getBoundingClientRect()));
  const opensUp = $derived(box.bottom + HEIGHT > innerHeight);
  const opensLeft = $derived(box.left + USUAL_WIDTH > innerWidth);

  /** Returns whether the list handled the key. */
  export function handleKey({ key }: KeyboardEvent): boolean {
    if (items.length === 0) return false;
    if (key === 'ArrowDown') active = (active + 1) % items.length;
    else if (key === 'ArrowUp') active = (active <= 0 ? items.length : active) - 1;
    else if ((key === 'Enter' || key === 'Tab') && items[active]) pick(items[active]!);
    else return false;
    return true;
  }

  $effect(() => {
    anchor.setAttribute('aria-activedescendant', active < 0 ? '' : `${id}-${active}`);
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
    return () => anchor.removeAttribute('aria-activedescendant');
  });
</script>

<!-- The list is a popover, so that no scrolling pane or dialog clips it. -->
<div
  {id}
  class="floating"
  role="listbox"
  tabindex="-1"
  popover="manual"
  aria-label={label}
  style:left={opensLeft ? undefined : `${box.left}px`}
  style:right={opensLeft ? `${Math.max(0, innerWidth - box.right)}px` : undefined}
  style:top={opensUp ? undefined : `${box.bottom + 2}px`}
  style:bottom={opensUp ? `${innerHeight - box.top + 2}px` : undefined}
  style:min-width="{Math.max(200, box.width)}px"
  style:max-height="{HEIGHT}px"
  onpointerdown={(event) => (event.preventDefault(), event.stopPropagation())}
  onmousedown={(event) => event.preventDefault()}
  {@attach (list) => list.showPopover()}
>
  {#each items as item, index (index)}
    <!-- svelte-ignore a11y_click_events_have_key_events -->
    <div
      id="{id}-{index}"
      class="item"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      data-selected={index === active || undefined}
      onclick={() => pick(item)}
    >
      <span class="clip">{item.text}</span><span class="grow small muted clip">{item.hint}</span>
    </div>
  {:else}
    <div class="item muted" role="option" aria-selected="false" aria-disabled="true">
      {t('shell.noMatch')}
    </div>
  {/each}
</div>

<style>
  [role='listbox'] {
    inset: auto;
    max-width: 560px;
    margin: 0;
    padding: var(--s1);
    color: inherit;
    pointer-events: auto;
  }
  .item {
    min-height: 24px;
  }
  .grow {
    flex: auto;
    text-align: end;
  }
</style>
