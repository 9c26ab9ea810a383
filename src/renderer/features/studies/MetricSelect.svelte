<script lang="ts">
  import type { KnobStudyInfo } from '../../../main/studies/knob-study';
  import Select from '../../kit/Select.svelte';
  import { t, text } from '../../state/words.svelte';

  const {
    metrics,
    value,
    onchange,
  }: { metrics: KnobStudyInfo['metrics']; value: string; onchange(metric: string): void } = $props();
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
