<script lang="ts">
  import type { ProposalLine, LineSide } from '../../../core/project/study';
  import { describeLineText } from '../../../core/proposals/line-state';
  import { describeLineChange } from '../../../core/studies/result-tables';
  import type { Snippet } from 'svelte';
  import ScrollingTable from '../../kit/ScrollingTable.svelte';
  import { lineLabel } from '../../state/labels';
  import { t, words } from '../../state/words.svelte';

  interface Props {
    lines: ProposalLine[];
    /** The headings of extra columns, whose cells `more` renders. */
    headings?: string[];
    more?: Snippet<[ProposalLine, number]>;
    /** Content to show before the text of the first heading. */
    first?: Snippet;
    place?: Snippet<[ProposalLine, number]>;
  }

  const MAX_LISTED = 500;

  const { lines, headings = [], more, first, place }: Props = $props();
  const textOf = (line: ProposalLine, side: LineSide) =>
    describeLineText(line, line[side], words) || t('diff.empty');
</script>

<!-- The height is limited so that the impact of the changes, shown below the table, stays in view. -->
<ScrollingTable maxHeight="45vh" tabindex={0}>
  <thead>
    <tr>
      <th scope="col">{@render first?.()}{t('study.value')}</th>
      <th class="number" scope="col">{t('proposal.current')}</th>
      <th scope="col">{t('proposal.proposed')}</th>
      {#each headings as heading (heading)}<th scope="col">{heading}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each lines.slice(0, MAX_LISTED) as line, at (at)}
      <tr class={line.status}>
        <th scope="row">
          {#if place}{@render place(line, at)}{:else}{lineLabel(line)}{/if}
        </th>
        <td class={['number', { long: line.kind }]}>{textOf(line, 'before')}</td>
        <td class={['proposed', { long: line.kind }]}>
          → <b>{textOf(line, 'after')}</b>
          <span class="small muted">{describeLineChange(line, words)}</span>
        </td>
        {@render more?.(line, at)}
      </tr>
    {/each}
  </tbody>
</ScrollingTable>
{#if lines.length > MAX_LISTED}<p class="muted">
    {t('common.andMore', { count: lines.length - MAX_LISTED })}
  </p>{/if}

<style>
  td.long {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .proposed span {
    white-space: nowrap;
  }
  .rejected b {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
