<!-- A row of buttons for choosing one of a few options. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value | undefined;
    options: readonly (readonly [value: Value, label: string])[];
    /** Leave this out to use `bind:value`. */
    onchange?(value: Value): void;
  }

  let { label, value = $bindable(), options, onchange = (option) => (value = option) }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as [option, name] (option)}
    <button type="button" aria-pressed={option === value} onclick={() => onchange(option)}>{name}</button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  button {
    height: calc(var(--control) - 4px);
    padding: 0 var(--s2);
    border-radius: 4px;
    color: var(--muted);
    white-space: nowrap;
  }
  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }
</style>
