<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import FormField, { type FieldProps } from './FormField.svelte';
  import FormulaInput from './FormulaInput.svelte';

  const { label, help, problem, mark, ...rest }: FieldProps & ComponentProps<typeof FormulaInput> = $props();
</script>

<FormField {label} {help} {problem} {mark}>
  {#snippet children(id)}<FormulaInput {id} {...rest} />{/snippet}
</FormField>
