<script lang="ts">
  import type { ImportedFile } from '../../../main/sources/import';
  import Badge from '../../kit/Badge.svelte';
  import { baseName } from '../../kit/choose-paths';
  import { t } from '../../state/words.svelte';

  const TONES = { unreadable: 'bad', check: 'warn', skipped: 'plain' } as const;

  interface Entry {
    file: number;
    table: number;
    path: string;
    name: string;
    rows: number;
    state: keyof typeof TONES | null;
  }

  let {
    files,
    selected = $bindable(),
  }: { files: ImportedFile[]; selected: { file: number; table: number } } = $props();

  const entries = $derived(
    files.flatMap(({ file: path, tables, remarks, problems }, file): Entry[] => {
      if (problems.length > 0 || tables.length === 0)
        return [{ file, table: 0, path, name: baseName(path), state: 'unreadable', rows: 0 }];
      return tables.map(({ name, part, rows, skipped }, table) => {
        const needsLook = remarks.some((remark) => (remark.part ?? part) === part);
        return {
          file,
          table,
          path,
          name,
          rows,
          state: skipped ? 'skipped' : needsLook ? 'check' : null,
        };
      });
    }),
  );
</script>

<ul aria-label={t('import.found')}>
  {#each entries as { file, table, path, name, rows, state } (`${file} ${table}`)}
    <li>
      <button
        type="button"
        class="item"
        title={path}
        aria-current={selected.file === file && selected.table === table}
        onclick={() => (selected = { file, table })}
      >
        <span class="grow clip">{name}</span>
        {#if state}
          <Badge tone={TONES[state]} label={t(`importState.${state}`)} />
        {:else}
          <span class="small muted">{t('table.rows', { count: rows })}</span>
        {/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    flex: none;
    width: 260px;
    padding-right: var(--s3);
    overflow: auto;
    border-right: 1px solid var(--line);
  }
</style>
