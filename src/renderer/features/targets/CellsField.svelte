<!-- Picks a cell, a whole column, or a column's cells in some rows. Its value is their address. -->
<script lang="ts">
  import { formatKnobAddress, tableAddressIn, type TableAddress } from '../../../core/project/knob-address';
  import { formatRowName, nameRow, parseRowNames } from '../../../core/tables/address';
  import { api } from '../../backend/api';
  import FormField from '../../kit/FormField.svelte';
  import FormulaField from '../../kit/FormulaField.svelte';
  import { optionsByName, translatedOptions } from '../../kit/lists';
  import SelectField from '../../kit/SelectField.svelte';
  import { app } from '../../state/app.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t } from '../../state/words.svelte';
  import RowPicker from '../scenario/RowPicker.svelte';
  import { figuresOf, likelyCells } from './likely-cells';

  const { value, onchange }: { value: string; onchange(cells: string): void } = $props();
  const tables = $derived(app.project!.tables);
  const address = $derived(tableAddressIn(value) ?? { table: '', column: '' });
  const table = $derived(tables.find(({ name }) => name === address.table));
  const columns = $derived([
    ...new Set([...(table ? figuresOf(table) : []).map(({ name }) => name), address.column]),
  ]);
  /** The condition as it is typed, with the spaces that an address drops. */
  let typed = $state<string>();
  const where = $derived('row' in address ? undefined : (typed ?? address.where));
  const rows = $derived('row' in address ? 'oneRow' : where === undefined ? 'everyRow' : 'someRows');

  function set(changed: TableAddress, condition?: string) {
    typed = condition;
    onchange(formatKnobAddress(changed));
  }

  async function chooseRows(kind: typeof rows) {
    const whole = { table: address.table, column: address.column };
    if (kind !== 'oneRow') return set(whole, kind === 'someRows' ? '' : undefined);
    const [first] = await api.readRows({ table: table!.id, end: 1 });
    if (first) set({ ...whole, row: parseRowNames(nameRow(table!, first, 0), table!)[0]! });
  }
</script>

<div class="two-columns">
  <SelectField
    label={t('study.table')}
    value={address.table}
    options={optionsByName(tables)}
    onchange={(name) =>
      set(tableAddressIn(likelyCells(tables.filter((other) => other.name === name))) ?? address)}
  />
  <SelectField
    label={t('study.column')}
    value={address.column}
    options={columns.map((name) => [name, name])}
    onchange={(column) => set({ ...address, column }, typed)}
  />
  {#if table}
    <SelectField
      label={t('target.rows')}
      value={rows}
      options={translatedOptions('target', ['everyRow', 'oneRow', 'someRows'])}
      onchange={(kind) => tryOrNotify(() => chooseRows(kind))}
    />
    {#if 'row' in address}
      <FormField label={t('target.row')}>
        {#snippet children(id)}
          <RowPicker
            {id}
            {table}
            single
            value={formatRowName(address.row)}
            onchange={(name) => set({ ...address, row: parseRowNames(name, table)[0] ?? address.row })}
          />
        {/snippet}
      </FormField>
    {:else if where !== undefined}
      <FormulaField
        label={t('target.condition')}
        table={table.name}
        value={where}
        onchange={(formula) => set({ ...address, where: formula.trim() }, formula)}
      />
    {/if}
  {/if}
</div>
