<!-- Lets the user choose what each list or object inside a table's records becomes. -->
<script lang="ts">
  import { problem } from '../../../core/base/problems';
  import { choicesFor, FIELD_SHAPES, type Choices } from '../../../core/sources/choices';
  import type { ImportedFile, ImportedTable } from '../../../main/sources/imported-file';
  import { translatedOptions } from '../../kit/lists';
  import SelectField from '../../kit/SelectField.svelte';
  import { t } from '../../state/words.svelte';
  import { fieldsTo } from './found-tree';

  interface Props {
    file: ImportedFile;
    table: ImportedTable;
    /** The user's choices, which may be newer than the file's reading. */
    choices: Choices;
    forFile(changes: Choices): void;
  }

  const { file, table, choices, forFile }: Props = $props();

  const topOf = (own: ImportedTable): ImportedTable =>
    own.parent ? topOf(file.tables.find(({ part }) => part === own.parent!.part)!) : own;
  // The shapes of a whole family are kept with its top-level table.
  const { part, layout } = $derived(topOf(table));
  const path = $derived(fieldsTo(file, table).join('.'));
  const fields = $derived(
    Object.entries(layout.shapes ?? {})
      .filter(([field]) => !path || `${field}.`.startsWith(`${path}.`))
      .sort(([a], [b]) => a.localeCompare(b)),
  );
  const [wanted, tried] = $derived([choices, file.choices].map((own) => choicesFor(own, part).shapes));
</script>

{#if fields.length > 0}
  <details>
    <summary>{t('import.nestedFields', { count: fields.length })}</summary>
    <div>
      {#each fields as [field, shape] (field)}
        {const value = $derived(wanted?.[field] ?? shape)}
        <SelectField
          label={field}
          {value}
          options={translatedOptions(
            'fieldShape',
            FIELD_SHAPES.filter((option) => option !== 'sideBySide' || [shape, value].includes(option)),
          )}
          problem={(tried?.[field] ?? shape) === shape ? undefined : problem('shapeDoesNotFit')}
          onchange={(option) => forFile({ parts: [{ part, shapes: { [field]: option } }] })}
        />
      {/each}
    </div>
  </details>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--s2) var(--s3);
    max-height: 132px;
    margin-top: var(--s1);
    overflow: auto;
  }
</style>
