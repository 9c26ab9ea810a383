<script lang="ts">
  import { findings } from '../../features/problems/findings.svelte';
  import ProblemsPane from '../../features/problems/ProblemsPane.svelte';
  import RulesPane from '../../features/problems/RulesPane.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { dock } from '../../state/screen.svelte';
  import { t } from '../../state/words.svelte';
  import FindPane from '../../features/find/FindPane.svelte';
  import HistoryPane from '../../features/undo/HistoryPane.svelte';

  const { project }: { project: ProjectInfo } = $props();
</script>

<section class="pane" aria-label={t(`dock.${dock.pane ?? 'problems'}`)} data-checked={findings.isCurrent}>
  {#if dock.pane === 'problems'}
    <ProblemsPane />
  {:else if dock.pane === 'rules'}
    <RulesPane {project} />
  {:else if dock.pane === 'find'}
    <FindPane {project} />
  {:else}
    <HistoryPane {project} />
  {/if}
</section>

<style>
  section {
    padding: var(--s1);
    background: var(--surface);
  }
</style>
