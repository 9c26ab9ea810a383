<script lang="ts">
  import { formatKnobAddress } from '../../../core/project/knob-address';
  import type { KnobSpec } from '../../../core/project/study';
  import { parseCellAddress } from '../../../core/tables/address';
  import { isNumeric } from '../../../core/tables/table';
  import FormulaField from '../../kit/FormulaField.svelte';
  import { matchesAllWords } from '../../kit/search-list';
  import { toggled, optionsByName } from '../../kit/lists';
  import Modal from '../../kit/Modal.svelte';
  import SelectField from '../../kit/SelectField.svelte';
  import Toggle from '../../kit/Toggle.svelte';
  import { app } from '../../state/app.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { paramNamed } from '../../state/labels';
  import { t, text } from '../../state/words.svelte';
  import { boundsAround, FACTOR_BOUNDS, numbersReadBy } from './actions';

  const MAX_LISTED = 300;

  /** `taken` lists the addresses that are already knobs of the study. */
  const {
    scenarios,
    cells,
    taken,
    close,
  }: Closable<KnobSpec[]> & Record<'scenarios' | 'cells' | 'taken', string[]> = $props();
  const { tables } = app.project!;
  let mode = $state<'cells' | 'column'>('cells');
  let [typed, where, tableName, columnName] = $state(['', '', '', '']);
  let chosen = $state<string[]>([]);

  const read = liveQuery(() => {
    const subjects = [
      ...scenarios.map((scenario) => ({ scenario })),
      ...cells.map((address) => ({ cells: address })),
    ];
    return async () => (await Promise.all(subjects.map(numbersReadBy))).flat();
  });
  const numbers = $derived(
    (read.answer ?? [])
      .filter(
        ({ address }, at, all) =>
          !taken.includes(address) && all.findIndex((other) => other.address === address) === at,
      )
      .map(({ address, label, start, cell }) => {
        const [table, param] = [
          tables.find(({ id }) => id === cell?.table),
          cell ? undefined : paramNamed(address.slice(1), scenarios),
        ];
        const column = table?.columns.find(({ id }) => id === cell!.column);
        const bounds = boundsAround(start, param?.kind === 'number' ? param : {});
        return {
          address,
          start,
          bounds,
          name: param ? text(param.label) : (label ?? address),
          about: param ? t('study.setting') : (column?.description ?? ''),
          isLocked: column?.locked || table?.lock === 'all',
        };
      }),
  );
  const listed = $derived(
    numbers
      .filter(({ address, name, about }) => matchesAllWords(`${address} ${name} ${about}`, typed))
      .slice(0, MAX_LISTED),
  );

  const table = $derived(tables.find(({ name }) => name === tableName) ?? tables[0]!);
  /** The numeric columns, and any others that the scenarios read numbers from, such as times (1:30) or nested cells. */
  const columns = $derived.by(() => {
    const plain = table.columns.filter(
      (column) => isNumeric(column) && !column.helper && !table.key.includes(column.id),
    );
    const others = (read.answer ?? []).flatMap(({ address, cell }) =>
      cell?.table === table.id ? parseCellAddress(address).column : [],
    );
    return [...new Set([...plain.map(({ name }) => name), ...others])].map((name) => ({ name }));
  });
  const column = $derived(columns.find(({ name }) => name === columnName) ?? columns[0]);

  const knobs = $derived(
    mode === 'cells'
      ? numbers
          .filter(({ address }) => chosen.includes(address))
          .map(({ address, bounds }) => ({ address, ...bounds }))
      : column
        ? [
            {
              address: formatKnobAddress({
                table: table.name,
                column: column.name,
                where: where.trim() || undefined,
              }),
              ...FACTOR_BOUNDS,
            },
          ]
        : [],
  );
</script>

<Modal
  title={t('study.addKnobs')}
  width={620}
  {close}
  action={{ label: t('study.add'), disabled: knobs.length === 0, run: () => close(knobs) }}
>
  <div>
    <Toggle
      label={t('study.addKnobs')}
      bind:value={mode}
      options={[
        ['cells', t('study.pickCells')],
        ['column', t('study.pickColumn')],
      ]}
    />
  </div>
  {#if mode === 'cells'}
    <input aria-label={t('study.search')} placeholder={t('study.search')} bind:value={typed} />
    <ul class="list-box">
      {#each listed as { address, name, start, about, isLocked } (address)}
        <li>
          <label class="item">
            <input
              type="checkbox"
              checked={chosen.includes(address)}
              onchange={({ currentTarget }) => (chosen = toggled(chosen, address, currentTarget.checked))}
            />
            <span class="clip" title={address}>{name}</span>
            <span class="grow small muted clip">{isLocked ? t('table.locked') : about}</span>
            {start}
          </label>
        </li>
      {:else}
        <li class="muted">{t(read.isCurrent ? 'shell.noMatch' : 'target.pending')}</li>
      {/each}
    </ul>
  {:else}
    <p class="muted">{t('study.columnHelp')}</p>
    <div class="two-columns">
      <SelectField
        label={t('study.table')}
        value={table.name}
        options={optionsByName(tables)}
        onchange={(name) => (tableName = name)}
      />
      <SelectField
        label={t('study.column')}
        value={column?.name ?? ''}
        options={optionsByName(columns)}
        onchange={(name) => (columnName = name)}
      />
    </div>
    <FormulaField
      label={t('study.where')}
      table={table.name}
      value={where}
      showsResults
      onchange={(formula) => (where = formula)}
    />
  {/if}
</Modal>

<style>
  ul {
    height: 320px;
  }
</style>
