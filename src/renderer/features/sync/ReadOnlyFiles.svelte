<!-- Offers to relink each workbook that is never written to the .xlsx that the user has saved it as. -->
<script lang="ts">
  import type { SyncedFile } from '../../../main/sources/sync';
  import { problemsOf, type Problem } from '../../../core/base/problems';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { baseName, choosePaths } from '../../kit/choose-paths';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';

  const { files, onchange }: { files: SyncedFile[]; onchange(): void } = $props();
  let problems = $state.raw<Problem[]>([]);

  async function relink(from: string) {
    const [to] = await choosePaths({
      kind: 'tables',
      title: t('sync.whereIsXlsx', { name: baseName(from) }),
    });
    if (!to) return;
    problems = await api.relink({ from, to }).then(({ warnings }) => warnings, problemsOf);
    onchange();
  }
</script>

{#each files as { source, path } (source)}
  <div class="row">
    <Button label={t('sync.relinkToXlsx', { name: baseName(path) })} onclick={() => relink(path)} />
  </div>
{/each}
<ProblemList {problems} />
