<script lang="ts" module>
  import type { DiffView } from '../../../core/diff/project';
  import type { RestoreRequest } from '../../../core/history/restore';

  export const FIRST_ROWS = 50;

  export interface DiffDisplay {
    isSideBySide?: boolean;
    showsAll?: boolean;
    /** Fetches more rows of one table's diff. Without it, only the rows that were passed in can be shown. */
    load?(view: DiffView): Promise<TableChanges | undefined>;
    onrestore?(what: RestoreRequest): void;
  }
</script>

<script lang="ts">
  import ChartSpline from '@lucide/svelte/icons/chart-spline';
  import { hasOnlyResults, type RowChange, type TableChanges } from '../../../core/diff/changes';
  import { describeBulk, describeCounts } from '../../../core/diff/describe';
  import { describeLevel } from '../../../core/diff/nesting';
  import Button from '../../kit/Button.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { t, words } from '../../state/words.svelte';
  import CurveDiff from './CurveDiff.svelte';
  import DiffRows from './DiffRows.svelte';
  import FactList from './FactList.svelte';

  const CURVE_POINTS = 400;
  const MAX_CURVES = 6;

  const {
    table,
    isSideBySide = false,
    showsAll,
    load,
    onrestore,
  }: DiffDisplay & { table: TableChanges } = $props();
  let limit = $state(FIRST_ROWS);
  let wantsCurves = $state<boolean>();
  let isUnfolded = $state(false);

  const isWhole = $derived(table.state !== 'changed');
  const fetched = liveQuery(() => {
    const view = { table: table.name, unchanged: showsAll, limit };
    return load && (showsAll || limit > FIRST_ROWS) && (() => load(view));
  });
  const { columns, rows, listed } = $derived(fetched.answer ?? table);

  const isChanged = (at: number) => rows.some(({ cells }) => cells.some(({ column }) => column === at));
  const curved = $derived(
    [...columns.keys()].filter((at) => columns[at]!.isNumeric && isChanged(at)).slice(0, MAX_CURVES),
  );
  const showsCurves = $derived(
    curved.length > 0 &&
      (wantsCurves ?? (!hasOnlyResults(table) && table.counts.changed >= 3 * curved.length)),
  );
  const curves = liveQuery(() => {
    const view = { table: table.name, unchanged: true, limit: CURVE_POINTS, spaced: true };
    return load && showsCurves && (() => load(view));
  });

  /** Changed rows show only identifying and changed columns. Added and removed rows show every column. */
  const groups = $derived.by(() => {
    // A child row's path stands in for the columns that name it.
    const isInPath = (at: number) =>
      table.nesting && (columns[at]!.isPlace || (columns[at]!.isKey && !isChanged(at)));
    const all = [...columns.keys()].filter((at) => !isInPath(at));
    if (showsAll || isWhole) return [{ shown: all, rows, isSideBySide: isSideBySide && !isWhole }];
    const tellsApart = (at: number) => {
      const texts = rows.map(({ before, after }) => (after ?? before)!.texts[at]);
      return texts.length < 2 || texts.every((text, line) => text !== texts[line - 1]);
    };
    const isUnnamed = !columns.some(({ isKey, isLabel }) => isKey || isLabel);
    const matters = (at: number) =>
      columns[at]!.isKey ||
      columns[at]!.state === 'added' ||
      columns[at]!.isLabel ||
      (isUnnamed && at === 0 && tellsApart(at)) ||
      isChanged(at);
    return [
      { shown: all.filter(matters), rows: rows.filter(({ before, after }) => before && after), isSideBySide },
      { shown: all, rows: rows.filter(({ before, after }) => !before || !after), isSideBySide: false },
    ];
  });
  const isExplained = $derived(
    table.bulk.length > 0 &&
      table.bulk.every((bulk) => bulk.rows === listed) &&
      table.counts.changed - (table.recalculated ?? 0) === listed * table.bulk.length,
  );
  /**
   * Rows start collapsed if they only followed other changes. So do many, if the whole table is new or removed, or if
   * bulk changes explain all of them.
   */
  const isFolded = $derived(
    !isUnfolded && !showsAll && (hasOnlyResults(table) || (listed > 10 && (isWhole || isExplained))),
  );

  const restoreRow = ({ before, after }: RowChange, column?: string) =>
    onrestore!({ table: table.name, row: after?.id ?? `#${before!.index + 1}`, column });
</script>

<div class={['stack tight', { nested: table.nesting }]}>
  <header class="row">
    {#if table.nesting}<h3>{describeLevel(table.nesting)}</h3>{:else}<h2>{table.name}</h2>{/if}
    <span class="grow muted">{describeCounts(table, words)}</span>
    {#if load && curved.length > 0}
      <Button
        look="quiet"
        icon={ChartSpline}
        label={t('versions.curves')}
        aria-pressed={showsCurves}
        onclick={() => (wantsCurves = !showsCurves)}
      />
    {/if}
    {#if onrestore}<Button
        look="quiet"
        label={t('versions.restoreTable')}
        onclick={() => onrestore({ table: table.name })}
      />{/if}
  </header>
  {#each table.bulk as bulk (bulk.column)}<p class="bulk">{describeBulk(bulk, words)}</p>{/each}
  <FactList facts={table.facts} />
  {#if curves.answer}
    <div class="curves">
      {#each curved.filter((at) => curves.answer!.columns[at]) as column (column)}<CurveDiff
          table={curves.answer}
          {column}
        />{/each}
    </div>
  {/if}
  {#if isFolded}
    <div>
      <Button label={t('versions.showRows', { count: listed })} onclick={() => (isUnfolded = true)} />
    </div>
  {:else}
    {#each groups.filter((group) => group.rows.length > 0) as group, at (at)}
      <DiffRows {table} {columns} {...group} onrestore={onrestore && !isWhole ? restoreRow : undefined} />
    {/each}
    {#if listed > rows.length}
      <div class="row">
        <span class="muted">{t('table.someRows', { shown: rows.length, rows: listed })}</span>
        {#if load}<Button label={t('versions.showMore')} onclick={() => (limit += 200)} />{/if}
      </div>
    {/if}
  {/if}
</div>

<style>
  .nested {
    padding-left: var(--s3);
    border-left: 2px solid var(--line-strong);
  }
  .bulk {
    padding-left: var(--s2);
    border-left: 3px solid var(--accent);
    font-weight: 600;
  }
  .curves {
    --chart-height: 190px;
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 320px), 1fr));
    gap: var(--s2);
  }
</style>
