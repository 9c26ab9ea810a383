<!-- Where a region's header and its data start, among its own rows or columns. -->
<script lang="ts">
  import { parseArea } from '../../../../core/excel/addresses';
  import type { PartChoices } from '../../../../core/sources/choices';
  import type { ImportedTable } from '../../../../main/sources/imported-file';
  import type { FieldProps } from '../../../kit/FormField.svelte';
  import SelectField from '../../../kit/SelectField.svelte';
  import { t } from '../../../state/words.svelte';
  import { fromTo } from './axis';
  import { lineName, linesBefore } from './regions';

  const OFFERED_LINES = 12;

  interface Props {
    table: ImportedTable;
    field(name: 'headerRow' | 'dataRow'): FieldProps;
    choose(changes: Omit<PartChoices, 'part'>): void;
  }

  const { table, field, choose }: Props = $props();
  const isSideways = $derived(table.region!.layout === 'columns');
  const { headerRow = 0, dataRow = 1 } = $derived(table.layout);
  const options = $derived.by(() => {
    const { bottom, right } = parseArea(table.region!.range);
    const [first, last] = [linesBefore(table) + 1, (isSideways ? right : bottom) + 1];
    return fromTo(first, Math.max(dataRow, Math.min(last, first + OFFERED_LINES))).map(
      (line) => [String(line), lineName(table, line)] as const,
    );
  });
</script>

<SelectField
  {...field('headerRow')}
  label={t(isSideways ? 'sheet.headerColumn' : 'choice.headerRow')}
  value={String(headerRow)}
  options={[['0', t('sheet.noHeader')], ...options]}
  onchange={(line) => choose({ headerRow: Number(line) })}
/>
<SelectField
  {...field('dataRow')}
  label={t(isSideways ? 'sheet.dataColumn' : 'choice.dataRow')}
  value={String(dataRow)}
  {options}
  onchange={(line) => choose({ dataRow: Number(line) })}
/>
