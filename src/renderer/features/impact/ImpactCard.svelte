<!-- Shows how a diff or a proposal affects the targets and scenarios. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Impact, ImpactRequest } from '../../../main/studies/impact';
  import { api } from '../../backend/api';
  import JobProgress from '../../kit/JobProgress.svelte';
  import { app } from '../../state/app.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { liveJob } from '../../state/job.svelte';
  import { t } from '../../state/words.svelte';
  import ImpactView from './ImpactView.svelte';

  const { title, request, children }: { title: string; request: ImpactRequest; children?: Snippet } =
    $props();
  const inputs = byValue(() => ({ request, simulated: app.project?.simulated }));
  const job = liveJob<Impact>(() => {
    const { request: wanted } = inputs();
    return (options) => api.measureImpact({ ...wanted, isBackground: true }, options);
  });
</script>

<section class="card" aria-label={title}>
  <header class="row">
    <h2 class="grow">{title}</h2>
    <JobProgress {job} />
    {@render children?.()}
  </header>
  <ImpactView {job} />
  {#if app.project?.scenarios.length}<p class="small muted">{t('impact.method')}</p>{/if}
</section>

<style>
  header {
    min-height: var(--control);
  }
  p {
    margin-top: var(--s2);
  }
</style>
