<!-- What a goal seek found: the verdict, why any goal is missed, and each input and result before and after. -->
<script lang="ts">
  import { describeSeeking, isNearest, reasonsOf, verdictOfSought } from '../../../core/seek/describe';
  import type { Seeking } from '../../../core/seek/seek';
  import { describeCell, describeCellBand } from '../../../core/studies/describe-results';
  import type { Wanted } from '../../../core/targets/band';
  import Badge from '../../kit/Badge.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import ScrollingTable from '../../kit/ScrollingTable.svelte';
  import { t, words } from '../../state/words.svelte';
  import Curve from './Curve.svelte';
  import Verdict from './Verdict.svelte';

  const MAX_LISTED = 300;

  const { found, wanted }: { found: Seeking; wanted: Wanted } = $props();
  const { rows, unit, isColumn } = $derived(found);
  const reasons = $derived(
    reasonsOf({ ...found, rows: rows.filter((row) => !isNearest(row)) }).map((reason) =>
      isColumn ? reason : { code: reason.code, details: reason.details },
    ),
  );
</script>

{#snippet change(before: string, after: string)}
  <td class="number">
    {#if before === after}{after}{:else}<span class="muted">{before} →</span> <b>{after}</b>{/if}
  </td>
{/snippet}

<p role="status"><b>{describeSeeking(found, words)}</b></p>
<ProblemList level="warning" problems={reasons} />
{#if isColumn}
  <Curve
    label={t('seek.chart')}
    rows={rows.map((row) => ({ ...row.after, verdict: verdictOfSought(row) }))}
    earlier={rows.map(({ before }) => before)}
    height={90}
  />
{/if}
<ScrollingTable maxHeight="180px" tabindex={0}>
  <thead>
    <tr>
      <th scope="col">{t('target.row')}</th>
      <th class="number" scope="col">{t('seek.input')}</th>
      <th class="number" scope="col">{t('study.result')}</th>
      <th class="number" scope="col">
        {t(wanted.goal === undefined || wanted.tolerance ? 'report.wanted' : 'target.goal')}
      </th>
      <th scope="col">{t('report.verdict')}</th>
    </tr>
  </thead>
  <tbody>
    {#each rows.slice(0, MAX_LISTED) as { before, after, input }, at (at)}
      <tr>
        <th scope="row">{before.label}</th>
        {@render change(input?.before ?? '–', input?.after ?? '–')}
        {@render change(describeCell(before, unit, words), describeCell(after, unit, words))}
        <td class="number">{describeCellBand(wanted, after, unit, words)}</td>
        <td>
          {#if isNearest(rows[at]!)}<Badge label={t('seek.isNearest')} />{:else}<Verdict
              verdict={after.verdict}
            />{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</ScrollingTable>
{#if rows.length > MAX_LISTED}
  <p class="small muted">{t('common.andMore', { count: rows.length - MAX_LISTED })}</p>
{/if}
