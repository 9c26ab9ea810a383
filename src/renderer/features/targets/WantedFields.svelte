<!-- What cells should hold: a goal with a tolerance, or a band. Each may be an amount or a formula of the row. -->
<script lang="ts" module>
  import type { Wanted } from '../../../core/targets/band';

  /** Leaves out the fields that are empty, or returns undefined if nothing is wanted yet. */
  export function filledIn({ min, max, goal, tolerance }: Wanted): Wanted | undefined {
    const filled = (part?: string | number | null) => (String(part ?? '').trim() === '' ? null : part!);
    const wanted =
      goal === undefined
        ? { min: filled(min), max: filled(max), goal, tolerance: tolerance?.trim() || undefined }
        : {
            min: null,
            max: null,
            goal: filled(goal) ?? undefined,
            tolerance: tolerance?.trim() || undefined,
          };
    return (wanted.goal ?? wanted.min ?? wanted.max) === null ? undefined : wanted;
  }
</script>

<script lang="ts">
  import { tableAddressIn } from '../../../core/project/knob-address';
  import FormulaField from '../../kit/FormulaField.svelte';
  import TextField from '../../kit/TextField.svelte';
  import { t } from '../../state/words.svelte';

  const { cells, wanted, onchange }: { cells: string; wanted: Wanted; onchange(wanted: Wanted): void } =
    $props();
  const address = $derived(tableAddressIn(cells));
  const isColumn = $derived(address !== undefined && !('row' in address));
  const isGoal = $derived(wanted.goal !== undefined);
  const parts = $derived<readonly ('goal' | 'min' | 'max')[]>(isGoal ? ['goal'] : ['min', 'max']);
</script>

{#snippet switchKind()}
  <button
    type="button"
    class="link small"
    tabindex="-1"
    onclick={() => onchange({ min: null, max: null, goal: isGoal ? undefined : '', tolerance: undefined })}
  >
    {t(isGoal ? 'target.useBand' : 'target.useGoal')}
  </button>
{/snippet}

<!-- With `names`, a field leaves the checking to the backend, which also reads amounts such as `1,200`. -->
<div class="two-columns">
  {#each parts as part (part)}
    <FormulaField
      label={t(`target.${part}`)}
      mark={part === 'max' ? undefined : switchKind}
      table={address?.table}
      names={[]}
      placeholder={isGoal ? t(isColumn ? 'target.curveHint' : 'target.goalHint') : undefined}
      value={String(wanted[part] ?? '')}
      onchange={(text) => onchange({ ...wanted, [part]: text })}
    />
  {/each}
  {#if isGoal || wanted.tolerance !== undefined}
    <TextField
      label={t('target.tolerance')}
      placeholder={t('target.toleranceHint')}
      bind:value={() => wanted.tolerance ?? '', (tolerance) => onchange({ ...wanted, tolerance })}
    />
  {/if}
</div>
