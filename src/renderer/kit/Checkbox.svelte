<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLInputAttributes, 'onchange'> {
    label: string;
    help?: string;
    checked?: boolean;
    onchange?(checked: boolean): void;
  }

  let { label, help, checked = $bindable(false), onchange, ...rest }: Props = $props();
</script>

<label>
  <input
    type="checkbox"
    {...rest}
    {checked}
    onchange={({ currentTarget }) => ((checked = currentTarget.checked), onchange?.(checked))}
  />
  <span class="grow">
    {label}{#if help}<span class="small muted">{help}</span>{/if}
  </span>
</label>

<style>
  label {
    display: flex;
    gap: 6px;
    min-width: 0;
  }
  input {
    flex: none;
    margin: 3px 0 auto;
  }
  .small {
    display: block;
  }
</style>
