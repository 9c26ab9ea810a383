<!-- What the selected items amount to, and the cells behind them. -->
<script lang="ts">
  import { mixOf, nameItem } from '../../../../core/timelines/view/item-names';
  import { itemsOf, scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
  import { rowIdOf } from '../../../../core/timelines/view/timeline';
  import { SAME_TIME } from '../../../../sdk';
  import { api } from '../../../backend/api';
  import { app } from '../../../state/app.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { t, words } from '../../../state/words.svelte';
  import { findingsOf } from '../lanes/item-findings';
  import type { TimelineEditor } from '../state/editor.svelte';
  import type { LiveRun } from '../state/live-run.svelte';
  import EnemyCells from './EnemyCells.svelte';
  import { groupsIn, itemFigures } from '../state/figures';
  import ItemFields from './ItemFields.svelte';
  import Totals from './Totals.svelte';
  import { countCellsOf, type Tune } from './tuning';

  const { editor, live, ontune }: { editor: TimelineEditor; live: LiveRun; ontune: Tune } = $props();
  const { shown, selected } = $derived(editor.inspected);
  const only = $derived(selected.length === 1 ? selected[0] : undefined);
  const groups = $derived(groupsIn(selected));

  /** The selected items, and those whose rows say most about a single one: a group's wave, or a wave's only group. */
  const items = $derived.by((): TimelineItem[] => {
    const byId = (id: string) => itemsOf(shown).filter((item) => item.id === id);
    const waveOf = (item: TimelineItem) => {
      const wave = item.kind === 'group' && scheduleFor(shown).waves[item.group.wave];
      return wave ? byId(rowIdOf({ part: 'waves', row: wave.planned.row })) : [];
    };
    const own = groups.filter(({ planned }) => planned.part === 'triggers');
    return [
      // A wave's elites and bosses have no row but the wave's.
      ...selected.flatMap((item) => (item.kind === 'group' && item.part === 'waves' ? waveOf(item) : item)),
      ...(only?.kind === 'wave' && own.length === 1 ? byId(own[0]!.id) : []),
      ...(only?.part === 'triggers' ? waveOf(only) : []),
    ];
  });
  const spawning = $derived(
    only?.kind === 'wave' ? itemsOf(shown).find(({ id }) => id === only.wave.groups[0]?.id) : only,
  );
  const spawningId = $derived(spawning?.id);
  const snapshot = $derived(app.project?.snapshot);
  const linked = liveQuery(() => {
    const request = { scenario: editor.name, params: editor.stage, id: spawningId ?? '' };
    void snapshot;
    return request.id !== '' && (() => api.readItemCells(request));
  });
  const cells = $derived(linked.answer?.id === spawningId ? linked.answer : undefined);
  const finding = $derived(only && findingsOf(editor, only));
</script>

<div class="stack tight" role="group" aria-label={t('timeline.selected', { count: selected.length })}>
  <Totals
    {editor}
    {live}
    title={only ? nameItem(shown, only, words) : t('timeline.selected', { count: selected.length })}
    figures={itemFigures(shown, selected)}
    wave={only?.kind === 'wave' ? only.wave.number : null}
    countCells={() => (only?.kind === 'wave' ? countCellsOf(shown, only) : [])}
    {ontune}
  />
  {#if groups.some(({ last }) => last > editor.lengthSec + SAME_TIME)}
    <p class="small finding">{t('inspector.cutOff')}</p>
  {/if}
  {#if finding}<p class="small finding">⚠ {finding.message}</p>{/if}
  {#each Map.groupBy(new Set(items), ({ part }) => part) as [part, own] (part)}
    <ItemFields {editor} {part} items={own} fed={part === spawning?.part ? cells?.fed : undefined} />
  {/each}
  {#if cells}
    <EnemyCells
      {editor}
      enemies={cells.enemies}
      mix={items.includes(spawning!) || spawning === only ? mixOf(shown, spawning!) : undefined}
    />
  {/if}
</div>

<style>
  .finding {
    color: var(--warn);
    white-space: pre-line;
  }
</style>
