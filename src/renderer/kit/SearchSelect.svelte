<!--
  The form that `Select` takes for a long list: a text field that shows the choice, and filters the list as one
  types.
-->
<script lang="ts" module>
  export interface SelectProps<Value> {
    value: Value;
    options: readonly (readonly [value: Value, label: string])[];
    /** Leave this out to use `bind:value`. */
    onchange?(value: Value): void;
    id?: string;
    disabled?: boolean;
    'aria-label'?: string;
    'aria-invalid'?: boolean;
  }
</script>

<script lang="ts" generics="Value extends string">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { tick } from 'svelte';
  import { keyListener } from '../state/keys';
  import { t } from '../state/words.svelte';
  import { searchList } from './search-list';
  import Suggestions from './Suggestions.svelte';

  const { value, options, onchange, ...rest }: SelectProps<Value> = $props();
  const listId = $props.id();
  let field = $state<HTMLInputElement>();
  let list = $state<{ handleKey(event: KeyboardEvent): boolean }>();
  let isOpen = $state(false);
  /** The search text. While it is undefined, the field shows the current choice and the list is unfiltered. */
  let typed = $state<string>();

  const all = $derived(options.map(([option, text]) => ({ option, text })));
  const items = $derived(searchList(all, typed ?? '', ({ text }) => text));
  const chosen = $derived(all.find(({ option }) => option === value));
  const close = () => ([isOpen, typed] = [false, undefined]);

  async function choose(option = value) {
    // Blurring completes a half-typed Korean syllable, which the input method would otherwise insert again.
    field!.blur();
    close();
    field!.focus();
    if (option !== value) onchange?.(option);
    await tick();
    if (field === document.activeElement) field.select();
  }

  /** Returns whether the key was handled. */
  function handleKey(event: KeyboardEvent): boolean {
    if (!isOpen) return (isOpen = event.key === 'ArrowDown' || event.key === 'ArrowUp');
    if (event.key === 'Escape') void choose();
    // Enter is swallowed even with nothing to pick, so that the form is not submitted with the old choice.
    else return list?.handleKey(event) || event.key === 'Enter';
    return true;
  }
</script>

<span>
  <input
    bind:this={field}
    bind:value={() => typed ?? chosen?.text ?? '', (text) => ([typed, isOpen] = [text, true])}
    role="combobox"
    autocomplete="off"
    spellcheck="false"
    placeholder={t('common.typeToSearch')}
    aria-autocomplete="list"
    aria-expanded={isOpen}
    aria-controls={isOpen ? listId : undefined}
    onfocus={() => field!.select()}
    onclick={() => typed === undefined && ((isOpen = !isOpen), field!.select())}
    onblur={close}
    onkeydown={keyListener(handleKey)}
    {...rest}
  />
  <ChevronDown size={14} />
  {#if isOpen && field}
    <Suggestions
      bind:this={list}
      id={listId}
      label={t('common.choices')}
      {items}
      anchor={field}
      first={typed === undefined ? chosen : items[0]}
      pick={({ option }) => choose(option)}
    />
  {/if}
</span>

<style>
  span {
    position: relative;
    display: block;
    width: 100%;
    min-width: 0;
  }
  span > input[role] {
    padding-right: 20px;
    field-sizing: content;
    text-overflow: ellipsis;
  }
  span > :global(svg) {
    position: absolute;
    top: calc(50% - 7px);
    right: 3px;
    pointer-events: none;
  }
</style>
