<!-- How long a run lasts, with how that is read or why it cannot be. -->
<script lang="ts" module>
  import { maxLengthOf, parseClock } from '../../../../core/timelines/view/timeline';

  /** A bare number up to this may as well be meant in minutes. */
  const MAX_UNCLEAR = 30;

  export function parseLength(
    typed: string,
    model: string,
  ): number | 'notALength' | 'lengthUnclear' | 'lengthTooLong' {
    const seconds = parseClock(typed);
    if (!seconds) return 'notALength';
    if (seconds <= MAX_UNCLEAR && Number(typed) === seconds) return 'lengthUnclear';
    return seconds > maxLengthOf(model) ? 'lengthTooLong' : seconds;
  }
</script>

<script lang="ts">
  import { formatClock } from '../../../../core/timelines/view/timeline';
  import FormField from '../../../kit/FormField.svelte';
  import { t } from '../../../state/words.svelte';

  let { value = $bindable(), model }: { value: string; model: string } = $props();
  const read = $derived(parseLength(value, model));
</script>

<FormField label={t('timeline.length')}>
  {#snippet children(id)}
    <input {id} bind:value aria-invalid={typeof read === 'string'} />
    <p class={['small', typeof read === 'string' ? 'fault' : 'muted']} role="status">
      {#if typeof read === 'string'}
        {t(`timeline.${read}`, { text: value.trim(), most: formatClock(maxLengthOf(model)) })}
      {:else if read && formatClock(read) !== value.trim()}
        = {formatClock(read)}
      {/if}
    </p>
  {/snippet}
</FormField>
