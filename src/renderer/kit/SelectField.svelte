<script lang="ts" generics="Value extends string">
  import FormField, { type FieldProps } from './FormField.svelte';
  import type { SelectProps } from './SearchSelect.svelte';
  import Select from './Select.svelte';

  let {
    label,
    help,
    problem,
    mark,
    value = $bindable(),
    ...rest
  }: FieldProps & SelectProps<Value> = $props();
</script>

<FormField {label} {help} {problem} {mark}>
  {#snippet children(id)}<Select {id} bind:value {...rest} />{/snippet}
</FormField>
