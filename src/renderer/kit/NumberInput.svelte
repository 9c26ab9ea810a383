<!--
  A field for a number, typed as in a cell. The browser's own number field would drop the K of 1.2K and the colon of
  1:30.
-->
<script lang="ts">
  import { scaleOf, unitSign } from '../../core/i18n/figures';
  import { tidy, roundEndless } from '../../core/tables/numbers';
  import { readQuantity } from '../../core/tables/quantities';
  import type { FieldUnit } from '../../sdk';
  import { t, words } from '../state/words.svelte';

  interface Props {
    id?: string;
    placeholder?: string;
    value: number | null;
    unit?: FieldUnit;
    /** Whether the field may be left empty. */
    optional?: boolean;
    /** Whether an optional number is reported on every keystroke, so that its validation message keeps up. */
    isLive?: boolean;
    onchange(value: number | null): void;
  }

  const { id, placeholder, value, unit, optional = false, isLive = false, onchange }: Props = $props();
  /** The text as typed. It is cleared once it has been read as a number and the field has been left. */
  let typed = $state<string>();
  let isUnread = $state(false);
  const shown = $derived(value === null ? '' : String(tidy(roundEndless(value * scaleOf(unit)))));

  function parseTyped(text: string): number | undefined {
    const read = readQuantity(text, { bareM: unit === 'seconds' ? 'minutes' : undefined });
    if (!read || read === 'unclear' || read.max !== undefined) return undefined;
    if (!read.unit) return tidy(read.value / scaleOf(unit));
    return !unit || (unit === 'seconds') === (read.unit === 'seconds') ? read.value : undefined;
  }

  function read(input: HTMLInputElement, isDone: boolean) {
    const text = input.value.trim();
    const number = text === '' ? null : parseTyped(text);
    // Marking the field invalid stops the form from being submitted with the field's previous value.
    input.setCustomValidity(number === undefined ? t('reading.notANumber', { text }) : '');
    isUnread = isDone && number === undefined;
    typed = isDone && !isUnread ? undefined : input.value;
    if (number === null && !optional) {
      if (isDone) input.value = shown;
    } else if (number !== undefined && (isDone || isLive)) onchange(number);
  }
</script>

<span class="row">
  <input
    {id}
    {placeholder}
    aria-invalid={isUnread}
    autocomplete="off"
    value={typed ?? shown}
    onchange={({ currentTarget }) => read(currentTarget, true)}
    oninput={({ currentTarget }) => read(currentTarget, false)}
    onblur={() => !isUnread && (typed = undefined)}
  />
  {#if unit}<span class="muted">{unitSign(unit, words)}</span>{/if}
</span>
{#if isUnread}<p class="small fault" role="alert">{t('reading.notANumber', { text: typed })}</p>{/if}

<style>
</style>
