<!-- Shows a job's progress, with a button that stops it. -->
<script lang="ts">
  import { t } from '../state/words.svelte';
  import Badge from './Badge.svelte';
  import CloseButton from './CloseButton.svelte';
  import Progress from './Progress.svelte';

  const { job }: { job: { status: string; partial?: { share: number }; stop(): void } } = $props();
</script>

{#if job.status === 'running'}
  <span class="row">
    <Progress share={job.partial?.share ?? 0} label={t('result.running')} />
    <CloseButton label={t('result.stop')} onclick={job.stop} />
  </span>
{:else if job.status === 'stopped'}
  <Badge tone="warn" label={t(job.partial ? 'result.stopped' : 'result.outOfDate')} />
{/if}
