<script lang="ts">
  import Button from '../../kit/Button.svelte';
  import type { HistoryEntry } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import { layOutGraph } from './history-graph';

  const HEIGHT = 46;
  const PAGE = 200;

  const {
    entries,
    selected,
    onselect,
  }: { entries: HistoryEntry[]; selected: string; onselect(id: string): void } = $props();
  let limit = $state(PAGE);
  const rows = $derived(layOutGraph(entries).slice(0, limit));
  const x = (lane: number) => 8 + lane * 12;
  const width = $derived(
    x(Math.max(0, ...rows.flatMap(({ lane, passing, leaving }) => [lane, ...passing, ...leaving]))) + 8,
  );
  const bend = (from: number, top: number, to: number) =>
    `M${x(from)} ${top}C${x(from)} ${top + HEIGHT / 3} ${x(to)} ${top + HEIGHT / 6} ${x(to)} ${top + HEIGHT / 2}`;
</script>

<ul aria-label={t('versions.history')}>
  {#each rows as { lane, passing, arriving, leaving }, at (entries[at]!.id)}
    {const { id, title, detail, kind } = $derived(entries[at]!)}
    <li>
      <button class={['item', kind]} aria-current={id === selected} onclick={() => onselect(id)}>
        <svg {width} height={HEIGHT} aria-hidden="true">
          <path
            d={[
              ...passing.map((other) => `M${x(other)} 0v${HEIGHT}`),
              ...arriving.map((other) => bend(other, 0, lane)),
              ...leaving.map((other) => bend(lane, HEIGHT / 2, other)),
            ].join('')}
          />
          <circle cx={x(lane)} cy={HEIGHT / 2} r={kind === 'automatic' ? 3 : 4.5} />
        </svg>
        <span class="grow">
          <span class="clip title" {title}>{title}</span>
          <span class="clip small muted" title={detail}>{detail}</span>
        </span>
      </button>
    </li>
  {/each}
</ul>
{#if entries.length > limit}<Button label={t('versions.showMore')} onclick={() => (limit += PAGE)} />{/if}

<style>
  span {
    display: block;
  }
  .title {
    font-weight: 600;
  }
  .automatic .title {
    color: var(--muted);
    font-weight: normal;
  }
  path {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 2;
  }
  circle {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .automatic circle {
    fill: var(--line-strong);
    stroke: var(--line-strong);
  }
  :is(.working, .variant) circle {
    fill: var(--surface);
  }
</style>
