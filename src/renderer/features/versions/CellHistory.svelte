<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { CellRef } from '../../../core/base/cell-ref';
  import { messageOf } from '../../../core/history/describe';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { app } from '../../state/app.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { whoAndWhen } from '../../state/versions.svelte';
  import { t, words } from '../../state/words.svelte';
  import { restore } from './actions';

  const [WIDTH, HEIGHT, MARGIN] = [240, 64, 8];

  const { cell, table, column }: { cell: CellRef; table: string; column: string } = $props();
  const inputs = byValue(() => ({ cell, snapshot: app.project?.snapshot, variants: app.project?.variants }));
  const found = liveQuery(() => {
    const wanted = inputs().cell;
    return () => api.cellHistory(wanted);
  });
  const moments = $derived(found.answer ?? []);
  const values = $derived(moments.flatMap(({ value }) => value ?? []));
  const [least, most] = $derived([Math.min(...values), Math.max(...values)]);
  const points = $derived(
    values.map((value, at) => ({
      x: MARGIN + (at / (values.length - 1)) * (WIDTH - 64),
      y: HEIGHT - MARGIN - ((value - least) / (most - least || 1)) * (HEIGHT - 2 * MARGIN),
    })),
  );
</script>

<section aria-label={t('versions.cellHistory')} class={{ outdated: !found.isCurrent }}>
  <h3 class="small muted">{t('versions.cellHistory')}</h3>
  {#if values.length > 1}
    <svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label={values.join(' → ')}>
      <path d={points.map(({ x, y }, at) => (at === 0 ? `M${x} ${y}` : `H${x}V${y}`)).join('')} />
      {#each points as { x, y }, at (at)}<circle cx={x} cy={y} r="2.5">
          <title>{values[at]}</title>
        </circle>{/each}
      <text x={WIDTH - 48} y={MARGIN}>{most}</text>
      <text x={WIDTH - 48} y={HEIGHT - MARGIN}>{least}</text>
    </svg>
  {/if}
  <ul>
    {#each moments.toReversed() as { version, text }, at (at)}
      <li class="row">
        <span class="grow">
          <b>{text.slice(0, 200) || t('diff.empty')}</b>
          {version ? messageOf(version, words) : t('versions.notSaved')}
          {#if version}<span class="small muted who">{whoAndWhen(version)}</span>{/if}
        </span>
        {#if version && at > 0}
          <Button
            look="icon"
            icon={Undo}
            label={t('versions.restoreValue', { text })}
            onclick={() => restore(version.id, { table, row: cell.row, column })}
          />
        {/if}
      </li>
    {/each}
  </ul>
</section>

<style>
  svg {
    width: 100%;
    max-width: 280px;
  }
  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  circle {
    fill: var(--accent);
  }
  text {
    fill: var(--muted);
    font-size: 10px;
    dominant-baseline: central;
  }
  li {
    padding: 2px 0;
    overflow-wrap: anywhere;
  }
  b {
    margin-right: var(--s1);
  }
  .who {
    display: block;
  }
</style>
