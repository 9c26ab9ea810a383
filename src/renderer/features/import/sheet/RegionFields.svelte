<!-- Where the selected region lies, and how its cells make a table. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Problem } from '../../../../core/base/problems';
  import { areaName } from '../../../../core/excel/addresses';
  import { REGION_LAYOUTS } from '../../../../core/sources/regions';
  import Button from '../../../kit/Button.svelte';
  import { translatedOptions } from '../../../kit/lists';
  import SelectField from '../../../kit/SelectField.svelte';
  import { t } from '../../../state/words.svelte';
  import type { Drawing } from './drawing.svelte';
  import RangeField from './RangeField.svelte';
  import type { DrawnRegion } from './regions';

  const { drawing, region }: { drawing: Drawing; region: DrawnRegion } = $props();
  const layouts = $derived(
    REGION_LAYOUTS.filter((layout) => layout !== 'cells' || drawing.mayBeLoose(region)),
  );
  let refused = $state.raw<{ region: DrawnRegion; problem?: Problem }>();
</script>

<div class="wide">
  <SelectField
    label={t('sheet.layout')}
    value={region.layout}
    options={translatedOptions('regionLayout', layouts)}
    problem={refused?.region === region ? refused.problem : undefined}
    onchange={(layout) => (refused = { region, problem: drawing.draw(region.area, region, layout) })}
  />
</div>
<div class="range wide">
  <RangeField
    label={t('sheet.range')}
    value={areaName(region.area)}
    take={(area) => drawing.draw(area, region)}
  />
  <Button
    icon={Trash}
    label={t('sheet.remove')}
    disabled={region.isSkipped}
    onclick={() => drawing.remove(region)}
  />
</div>

<style>
  .range {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--s2);
  }
  /* This lines it up with the field, under which a problem may appear. */
  .range > :global(button) {
    margin-top: 22px;
  }
</style>
