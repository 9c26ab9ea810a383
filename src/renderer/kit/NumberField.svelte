<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import FormField, { type FieldProps } from './FormField.svelte';
  import NumberInput from './NumberInput.svelte';

  const { label, help, problem, mark, ...rest }: FieldProps & ComponentProps<typeof NumberInput> = $props();
</script>

<FormField {label} {help} {problem} {mark}>
  {#snippet children(id)}<NumberInput {id} {...rest} />{/snippet}
</FormField>
