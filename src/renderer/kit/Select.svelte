<!-- A drop-down list. A long one becomes a field that is searched by typing. -->
<script lang="ts" module>
  /** The most options in a plain drop-down, which is about what one shows without scrolling. */
  export const MAX_PLAIN_OPTIONS = 20;
</script>

<script lang="ts" generics="Value extends string">
  import SearchSelect, { type SelectProps } from './SearchSelect.svelte';

  let { value = $bindable(), options, onchange, ...rest }: SelectProps<Value> = $props();
  const choose = (option: Value) => (onchange ? onchange(option) : (value = option));
</script>

{#if options.length > MAX_PLAIN_OPTIONS}
  <SearchSelect {value} {options} onchange={choose} {...rest} />
{:else}
  <select bind:value={() => value, choose} {...rest}>
    {#each options as [option, label], index (index)}
      <option value={option}>{label}</option>
    {/each}
  </select>
{/if}
