<script lang="ts">
  import { cellText } from '../../../core/documents/document';
  import { sheetTable } from '../../../core/documents/sheets';
  import type { RunResult } from '../../../main/runs/run';
  import type { Sheet } from '../../../sdk';
  import { api } from '../../backend/api';
  import ExportMenu from '../../kit/ExportMenu.svelte';
  import ScrollingTable from '../../kit/ScrollingTable.svelte';
  import { t, text, words } from '../../state/words.svelte';

  const { sheet, origin }: { sheet: Sheet; origin: RunResult['origin'] } = $props();
  const { columns, rows } = $derived(sheetTable(sheet, words));
</script>

<section class="card stack wide" aria-label={text(sheet.label)}>
  <header class="row">
    <h2 class="grow">{text(sheet.label)}</h2>
    {#each sheet.isPublic ? (['ko', 'en'] as const) : [] as language (language)}
      <ExportMenu
        label={t(`share.publish_${language}`)}
        name="{sheet.name}-{language}"
        formats={['html', 'md']}
        write={(format, { signal }) =>
          api.writeSheet({ ...origin, sheet: sheet.name, format, language }, { signal })}
      />
    {/each}
  </header>
  <ScrollingTable maxHeight="420px" tabindex={0}>
    <thead>
      <tr>
        {#each columns as { name, isNumeric }, at (at)}<th scope="col" class={{ number: isNumeric }}>
            {name}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        <tr>
          {#each row as cell, at (at)}<td class={{ number: columns[at]!.isNumeric }}>
              {cellText(cell)}
            </td>{/each}
        </tr>
      {/each}
    </tbody>
  </ScrollingTable>
  {#each sheet.notes ?? [] as note, at (at)}<p class="small muted">{text(note)}</p>{/each}
</section>
