<!-- Says that data stands twice, as in CSV files and the JSON made from them, and offers to leave either side out. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { ImportedFile } from '../../../main/sources/imported-file';
  import Banner from '../../kit/Banner.svelte';
  import Button from '../../kit/Button.svelte';
  import { t } from '../../state/words.svelte';

  const { files, leaveOut }: { files: ImportedFile[]; leaveOut(files: ImportedFile[]): void } = $props();

  const pairs = $derived(
    files.flatMap((file) =>
      file.remarks
        .filter(({ code }) => code === 'sameDataTwice')
        .map(({ details }) => [
          files.find(({ tables }) => tables.some(({ name, skipped }) => !skipped && name === details.other)),
          file,
        ]),
    ),
  );
  const byFormat = $derived(
    Map.groupBy(new Set(pairs.flat().filter((file) => file !== undefined)), ({ file }) =>
      file.split('.').at(-1)!.toUpperCase(),
    ),
  );
</script>

{#if pairs.length > 0}
  <section aria-label={t('import.twiceTitle')}>
    <Banner icon={Copy} message={t('import.twice', { count: pairs.length })}>
      {#each byFormat as [format, twins] (format)}
        <Button
          label={t('import.leaveOutFormat', { count: twins.length, format })}
          onclick={() => leaveOut(twins)}
        />
      {/each}
    </Banner>
  </section>
{/if}

<style>
  section {
    flex: none;
    overflow: hidden;
    border-radius: var(--radius);
  }
</style>
