<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import X from '@lucide/svelte/icons/x';
  import type { FieldSource } from '../../../core/project/settings';
  import { formatRowName, nameRow, parseRowNames } from '../../../core/tables/address';
  import { labelColumn } from '../../../core/tables/label-column';
  import { textOf, type Row } from '../../../core/tables/table';
  import { api } from '../../backend/api';
  import Select, { MAX_PLAIN_OPTIONS } from '../../kit/Select.svelte';
  import type { TableInfo } from '../../state/app.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';

  /** Past this, keys are typed rather than picked. */
  const MAX_LISTED = 2000;

  interface Props {
    id: string;
    table: TableInfo;
    value: string;
    single: boolean;
    /** The column that names a row, where one is bound. */
    nameColumn?: FieldSource;
    /** Lets no row be named, and says what that means. */
    whenEmpty?: string;
    onchange(value: string): void;
  }

  const { id, table, value, single, nameColumn, whenEmpty, onchange }: Props = $props();
  let rows = $state.raw<Row[]>([]);
  const names = $derived(table.columns.find(({ name }) => name === nameColumn));
  const caption = $derived(names ?? labelColumn(table, rows));
  const options = $derived(
    rows.map((row, index) => {
      const key = nameRow(table, row, index);
      const name = caption ? textOf(row, caption) : '';
      return [key, name === '' || name === key ? key : `${key} · ${name}`] as const;
    }),
  );

  function parse(): string[] | null {
    try {
      return parseRowNames(value, table).map(formatRowName);
    } catch {
      return null;
    }
  }

  const named = $derived(parse());
  // Otherwise no name means the first row.
  const picked = $derived(
    named?.length || whenEmpty ? (named ?? []) : options.slice(0, 1).map(([key]) => key),
  );
  const labelOf = (key: string) => options.find(([other]) => other === key)?.[1] ?? key;
  const pick = (keys: string[]) => onchange(keys.join(','));

  $effect(() => {
    if (table.rows <= MAX_LISTED)
      void tryOrNotify(async () => (rows = await api.readRows({ table: table.id })));
  });
</script>

{#if table.rows > MAX_LISTED || !named}
  <input
    {id}
    {value}
    placeholder={t('scenario.typeKeys')}
    onchange={({ currentTarget }) => onchange(currentTarget.value)}
  />
{:else if single}
  <Select
    {id}
    value={picked[0] ?? ''}
    options={whenEmpty ? [['', whenEmpty], ...options] : options}
    {onchange}
  />
{:else}
  <ul>
    {#each picked as key, index (index)}
      <li class="row">
        {#if index > 0}
          <button
            type="button"
            aria-label={t('scenario.moveEarlier', { name: key })}
            onclick={() => pick(picked.toSpliced(index - 1, 2, key, picked[index - 1]!))}
          >
            <ChevronLeft size={13} />
          </button>
        {/if}
        <span class="clip" title={labelOf(key)}>{names ? labelOf(key) : key}</span>
        {#if picked.length > 1 || whenEmpty}
          <button
            type="button"
            aria-label={t('scenario.remove', { name: key })}
            onclick={() => pick(picked.toSpliced(index, 1))}
          >
            <X size={13} />
          </button>
        {/if}
      </li>
    {:else}
      <li class="row empty">{whenEmpty}</li>
    {/each}
  </ul>
  <div class="row">
    <!-- A drop-down goes back to its prompt only if it is made anew. A searched list does so by itself, and keeps the focus. -->
    {#key options.length < MAX_PLAIN_OPTIONS && value}
      <Select
        {id}
        value=""
        options={[['', t('scenario.addRow')], ...options]}
        onchange={(key) => key && pick([...picked, key])}
      />
      <Select
        aria-label={t('scenario.onlyRow')}
        value=""
        options={[['', t('scenario.onlyRow')], ...options]}
        onchange={(key) => key && pick([key])}
      />
    {/key}
  </div>
{/if}

<style>
  li.empty {
    padding-inline: var(--s2);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1);
  }
  li {
    gap: 0;
    height: 24px;
    padding: 0 2px;
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  span {
    padding: 0 var(--s1);
  }
  button {
    display: grid;
    place-items: center;
    width: 16px;
    height: 100%;
    color: var(--muted);
  }
</style>
