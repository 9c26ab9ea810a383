<script lang="ts" generics="Value extends string">
  import FormField, { type FieldProps } from './FormField.svelte';
  import type { SelectProps } from './SearchSelect.svelte';
  import Select from './Select.svelte';

  const { label, help, problem, mark, ...rest }: FieldProps & SelectProps<Value> = $props();
</script>

<FormField {label} {help} {problem} {mark}>
  {#snippet children(id)}<Select {id} {...rest} />{/snippet}
</FormField>
