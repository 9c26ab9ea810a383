<!-- A lane's name. Under that of a lane with several lines is their legend, which chooses the one to drag. -->
<script lang="ts">
  import { t } from '../../../state/words.svelte';
  import { LABELS_WIDTH } from '../state/axis.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import { keyLinesOf } from '../state/key-lines';
  import { LEGEND_ROW, LEGEND_TOP, type Lane } from '../state/layout';
  import { labelOf } from './labels';
  import { chosenLine, lookUpLooks } from './line-looks';

  const KEPT_ENDING = 5;

  const { editor, lane }: { editor: TimelineEditor; lane: Lane } = $props();
  const saved = $derived(editor.saved!);
  const label = $derived(labelOf(saved, lane));
  const key = $derived(lane.kind === 'enemy' && label !== lane.name ? lane.name : '');
  const lines = $derived(lane.kind === 'keys' ? keyLinesOf(saved, lane.name) : []);
  const chosen = $derived(chosenLine(lines, editor.keyEnemy));
  const lookOf = $derived(lookUpLooks(saved));
</script>

<!-- Enemies' names often differ only in their endings, so a long one loses its middle. -->
{#snippet shortened(text: string)}
  {#if lane.kind === 'enemy' || lines.length > 1}<span class="clip">
      {[...text].slice(0, -KEPT_ENDING).join('')}
    </span><span>{[...text].slice(-KEPT_ENDING).join('')}</span>{:else}<span class="clip">{text}</span>{/if}
{/snippet}

<div
  class={['lane', lane.kind]}
  style:top="{lane.top}px"
  style:width="{LABELS_WIDTH - 10}px"
  style:height="{lane.height}px"
>
  <div
    class={['title', { isTall: lane.height >= 30 }]}
    style:height={lines.length > 1 ? `${LEGEND_TOP}px` : '100%'}
    title="{label} {key}"
  >
    <span class="name">{@render shortened(label)}</span>
    {#if key}<span class="key">{@render shortened(key)}</span>{/if}
  </div>
  {#each lines.length > 1 ? lines : [] as line (line.name)}
    {const { colour, dashes } = $derived(lookOf(line.name))}
    <button
      type="button"
      style:height="{LEGEND_ROW}px"
      aria-label={line.label}
      aria-pressed={line === chosen}
      title={t('lanes.chooseLine', { name: line.label })}
      onclick={() => (editor.keyEnemy = line.name)}
      onkeydown={(event) => (event.key === ' ' || event.key === 'Enter') && event.stopPropagation()}
    >
      <svg width="14" height="8" aria-hidden="true">
        <path
          d="M0 4h14"
          style:stroke={colour}
          stroke-width={lane.name === 'mixKeys' ? 8 : 2}
          stroke-dasharray={lane.name === 'mixKeys' || line === chosen ? undefined : dashes}
        />
      </svg>
      <span class="line">{@render shortened(line.label)}</span>
    </button>
  {/each}
</div>

<style>
  .lane {
    position: absolute;
    padding-left: 12px;
    color: var(--muted);
  }
  .title {
    display: flex;
    align-items: center;
    gap: 0 var(--s1);
    line-height: 1.2;
  }
  .isTall {
    flex-direction: column;
    align-items: stretch;
    justify-content: center;
  }
  .name,
  .key,
  .line {
    display: flex;
    overflow: hidden;
  }
  :is(.name, .key, .line) span {
    white-space: pre;
  }
  .name {
    flex: none;
    max-width: 100%;
    font-size: var(--small);
  }
  .lane:not(.curve, .cue) .name {
    color: var(--text);
  }
  .key {
    font-size: 10px;
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--s1);
    width: 100%;
    padding: 0 2px;
    border: 0;
    border-radius: 3px;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:hover,
  [aria-pressed='true'] {
    background: var(--selected);
    color: var(--text);
  }
  [aria-pressed='true'] {
    font-weight: 600;
  }
  svg {
    flex: none;
  }
</style>
