<!-- One of the values that a column holds. -->
<script lang="ts">
  import { api } from '../../backend/api';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { t } from '../../state/words.svelte';

  interface Props {
    id: string;
    table: string;
    column: string;
    value: string;
    /** What choosing none means, where that is allowed. */
    whenEmpty?: string;
    onchange(value: string): void;
  }

  const { id, table, column, value, whenEmpty, onchange }: Props = $props();
  const values = liveQuery(() => {
    const question = { table, column };
    void app.project?.snapshot;
    return () => api.groupValues(question);
  });
  const options = $derived(
    [...new Set([...(whenEmpty ? [''] : []), ...(values.answer ?? []), value])].map(
      (text) => [text, text || (whenEmpty ?? t('reading.choose'))] as const,
    ),
  );
</script>

<Select {id} aria-invalid={!value && !whenEmpty} {value} {options} {onchange} />
