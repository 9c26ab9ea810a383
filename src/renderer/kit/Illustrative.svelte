<!-- Stands beside figures, and says so if they rest on invented values. -->
<script lang="ts">
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { asked } from '../state/asked.svelte';
  import ProblemList from './ProblemList.svelte';

  /** With neither, the figures are those of every target. */
  const { scenarios, targets }: { scenarios?: string[]; targets?: string[] } = $props();
  const question = $derived(JSON.stringify([{ scenarios, targets }, app.project?.snapshot]));
  const notice = asked(() => {
    const [wanted] = JSON.parse(question);
    return () => api.findIllustrative(wanted);
  });
</script>

<ProblemList level="warning" problems={notice.answer ?? []} />
