<!-- Shows a warning if the figures beside it depend on invented values. -->
<script lang="ts">
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { byValue } from '../state/by-value.svelte';
  import { liveQuery } from '../state/live-query.svelte';
  import ProblemList from './ProblemList.svelte';

  /** If neither `scenarios` nor `targets` is given, the warning covers every target. */
  const { scenarios, targets }: { scenarios?: string[]; targets?: string[] } = $props();
  const inputs = byValue(() => ({ request: { scenarios, targets }, snapshot: app.project?.snapshot }));
  const notice = liveQuery(() => {
    const { request } = inputs();
    return () => api.findIllustrative(request);
  });
</script>

<ProblemList level="warning" problems={notice.answer ?? []} />
