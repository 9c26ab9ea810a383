<script lang="ts">
  import { roundEndless, scaleOf, unitSign } from '../../core/i18n/figures';
  import type { FieldUnit } from '../../core/model';
  import { words } from '../state/words.svelte';

  interface Props {
    id: string;
    value: number | null;
    unit?: FieldUnit;
    /** Whether it may be left empty. */
    optional?: boolean;
    /** For an optional number: whether it is reported at each key, so that a message at the field keeps up. */
    isLive?: boolean;
    onchange(value: number | null): void;
  }

  const { id, value, unit, optional = false, isLive = false, onchange }: Props = $props();
  const tidy = (number: number) => Number(number.toPrecision(14));
  const shown = $derived(value === null ? '' : String(tidy(roundEndless(value * scaleOf(unit)))));

  function changed({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.value !== '') onchange(tidy(input.valueAsNumber / scaleOf(unit)));
    else if (optional) onchange(null);
    else input.value = shown;
  }
</script>

<span class="row">
  <input
    {id}
    type="number"
    step="any"
    value={shown}
    onchange={changed}
    oninput={isLive ? changed : undefined}
  />
  {#if unit}<span class="muted">{unitSign(unit, words)}</span>{/if}
</span>
