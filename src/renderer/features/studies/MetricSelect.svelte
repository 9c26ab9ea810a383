<script lang="ts">
  import type { Turned } from '../../../main/studies/turning';
  import Select from '../../kit/Select.svelte';
  import { t, text } from '../../state/words.svelte';

  const {
    metrics,
    value,
    onchange,
  }: { metrics: Turned['metrics']; value: string; onchange(metric: string): void } = $props();
</script>

<span>
  <Select
    aria-label={t('target.metric')}
    {value}
    options={metrics.map(({ name, label }) => [name, text(label)])}
    {onchange}
  />
</span>

<style>
  span {
    min-width: 0;
  }
</style>
