<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import FormField, { type FieldProps } from './FormField.svelte';

  let {
    label,
    help,
    problem,
    mark,
    value = $bindable(),
    ...rest
  }: FieldProps & HTMLInputAttributes = $props();
</script>

<FormField {label} {help} {problem} {mark}>
  {#snippet children(id)}<input {id} bind:value {...rest} />{/snippet}
</FormField>
