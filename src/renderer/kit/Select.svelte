<script lang="ts" generics="Value extends string">
  import type { HTMLSelectAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLSelectAttributes, 'value' | 'onchange'> {
    value: Value;
    options: readonly (readonly [value: Value, label: string])[];
    onchange(value: Value): void;
  }

  const { value, options, onchange, ...rest }: Props = $props();
</script>

<select bind:value={() => value, onchange} {...rest}>
  {#each options as [option, label], index (index)}
    <option value={option}>{label}</option>
  {/each}
</select>
