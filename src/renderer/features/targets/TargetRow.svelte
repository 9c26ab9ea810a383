<!-- Shows one target's verdict, figure and bullet chart. With `before`, it also shows what they were. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatValue, oddsAgainst } from '../../../core/i18n/figures';
  import { describeDoubt, describeTarget } from '../../../core/studies/describe';
  import { describeMisses, describeResult, describeWanted } from '../../../core/studies/describe-results';
  import { hasFlipped, wasJudged, type TargetResult } from '../../../core/studies/results';
  import type { Band } from '../../charts/band-drag';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { withLabels } from '../../state/labels';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, words } from '../../state/words.svelte';
  import Bullet from './Bullet.svelte';
  import Curve from './Curve.svelte';
  import Verdict from './Verdict.svelte';

  const MAX_MISSES = 3;

  interface Props {
    after: TargetResult;
    before?: TargetResult;
    /** Whether trials are still running for the target. No verdict is shown until they end. */
    isPending?: boolean;
    onedit?(): void;
    onband?(band: Band): void;
    children?: Snippet;
  }

  const { after, before, isPending, onedit, onband, children }: Props = $props();
  const about = $derived(describeTarget({ ...after, target: withLabels(after.target) }, words));
  /** The address is shown in its place if the target's name says the same. */
  const label = $derived(after.cellResults?.label === after.name ? undefined : after.cellResults?.label);
  const doubt = $derived(isPending ? '' : describeDoubt(after, words));
  const basis = $derived(
    [
      after.trials > 0 ? t('target.trials', { count: after.trials }) : after.isExact && t('study.exact'),
      after.missable && t('sampling.mayMiss', { odds: oddsAgainst(after.missable) }),
    ]
      .filter(Boolean)
      .join(' · '),
  );
  const earlier = $derived.by(() => {
    if (!before || !wasJudged(before)) return undefined;
    if (after.cellResults?.isColumn && describeResult(before, words) === describeResult(after, words))
      return undefined;
    return before.cellResults
      ? describeResult(before, words)
      : formatValue(before.value, before.unit, words, before);
  });
</script>

<li aria-label={after.name}>
  <div class="layout">
    <div class="name">
      {#if onedit}<button title={t('target.edit')} onclick={onedit}><b>{after.name}</b></button>{:else}<b>
          {after.name}
        </b>{/if}
      <p class="small muted clip" title={about}>{label ?? about}</p>
      {#if doubt}<p class="small muted" title={t(`problem.${after.doubt!}`)}>
          {t('verdict.unsure')}: {doubt}
        </p>{/if}
    </div>
    <div class="bullet">
      {#if after.cellResults?.isColumn}
        {const wanted = $derived(t('target.wanted', { band: describeWanted(after, words) }))}
        <Curve label={wanted} rows={after.cellResults.results} earlier={before?.cellResults?.results} />
        <p class="wanted muted clip" title={wanted}>{wanted}</p>
      {:else}
        <Bullet judged={after} earlier={before} {onband} />
      {/if}
    </div>
    <p class="figure" title={basis}>
      {#if earlier}<span class="muted">{earlier} →</span>{/if}
      <b>{describeResult(after, words)}</b>
    </p>
    <p class="row verdict">
      {#if isPending}
        <span class="small muted">{t('target.pending')}</span>
      {:else}
        {#if before && hasFlipped({ before, after })}<span class="small muted">
            {t(`verdict.${before.verdict}`)} →
          </span>{/if}
        <Verdict verdict={after.verdict} />
      {/if}
      {@render children?.()}
    </p>
  </div>
  <p class="misses small">
    {#each describeMisses(after, MAX_MISSES, words) as { cell, text } (cell.row)}
      <button class="link" onclick={() => revealCell(cell)}>{text}</button>
    {/each}
  </p>
  <ProblemList problems={after.problems.slice(0, 3)} />
</li>

<style>
  li {
    padding: 6px 0;
    container-type: inline-size;
  }
  li:not(:last-child) {
    border-bottom: 1px solid var(--line);
  }
  .layout {
    display: grid;
    grid-template: 'name' 'verdict' 'figure' 'bullet' / minmax(0, 1fr);
    align-items: center;
    gap: 2px var(--s3);
  }
  @container (width > 560px) {
    .layout {
      grid-template: 'name bullet figure verdict' / minmax(0, 5fr) minmax(0, 6fr) minmax(150px, 3fr) minmax(
          125px,
          auto
        );
    }
    .figure {
      text-align: end;
    }
    .verdict {
      justify-content: end;
    }
  }
  .name {
    grid-area: name;
  }
  .bullet {
    grid-area: bullet;
  }
  .wanted {
    font-size: 11px;
    text-align: center;
  }
  .misses {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s4);
  }
  .figure {
    grid-area: figure;
  }
  .verdict {
    grid-area: verdict;
    gap: var(--s1);
    white-space: nowrap;
  }
  .figure > * {
    white-space: nowrap;
  }
  button:hover {
    text-decoration: underline;
  }
</style>
