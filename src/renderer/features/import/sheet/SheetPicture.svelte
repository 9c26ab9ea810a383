<!-- The picture of one sheet, with the file's tabs and a line that says what a drag will do. -->
<script lang="ts">
  import ArrowDownToLine from '@lucide/svelte/icons/arrow-down-to-line';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { untrack } from 'svelte';
  import { areaName, cellName } from '../../../../core/excel/addresses';
  import { explain } from '../../../../core/i18n/explain';
  import Button from '../../../kit/Button.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import { scrollIntoViewIf } from '../../../kit/scroll-into-view';
  import { t, words } from '../../../state/words.svelte';
  import './cell-roles.css';
  import { nameOf, type Drawing } from './drawing.svelte';
  import { Gestures } from './gestures.svelte';
  import { CELL_ROLES, regionAt, roleOf } from './regions';
  import SheetView from './SheetView.svelte';
  import { Viewport } from './viewport.svelte';

  const ZOOM = { least: 0.55, step: 0.15 };

  const { drawing }: { drawing: Drawing } = $props();
  const helpId = $props.id();
  let view = $state.raw(new Viewport(untrack(() => drawing)));
  // Each sheet starts with no stroke, and at its selected table.
  const gestures = $derived(drawing.sheet && new Gestures(drawing, view));
  const problem = $derived(gestures?.stroke?.problem ?? gestures?.refusal);

  const help = $derived.by(() => {
    if (problem) return explain(problem, words);
    if (!gestures?.stroke) return t('sheet.help');
    const { area, target, replaced } = gestures.stroke;
    const range = areaName(area);
    const outcome = target
      ? t('sheet.willRedraw', { range, name: nameOf(target) })
      : t('sheet.willAdd', { range });
    const names = replaced.map(nameOf).join(', ');
    return names ? `${outcome} ${t('sheet.willReplace', { names })}` : outcome;
  });

  const underCursor = $derived.by(() => {
    if (!gestures) return '';
    const { cursor } = gestures;
    const address = cellName(cursor.row, cursor.column);
    const region = regionAt(drawing.regions, cursor, address);
    return [address, region && nameOf(region), t(`cellRole.${roleOf(region, cursor)}`)]
      .filter(Boolean)
      .join(', ');
  });
</script>

<section aria-label={t('sheet.picture')} aria-busy={!drawing.sheet && drawing.problems.length === 0}>
  {#if gestures}
    {#key gestures}<SheetView {drawing} bind:view {gestures} {helpId} />{/key}
  {:else}
    <div class="grow padded muted">
      {#if drawing.problems.length > 0}<ProblemList problems={drawing.problems} />{:else}{t(
          'import.reading',
        )}{/if}
    </div>
  {/if}
  <div class="bar row">
    <div class="tabs grow" role="group" aria-label={t('sheet.tabs')}>
      {#each drawing.sheets.filter(({ name }) => name) as { name } (name)}
        {const count = $derived(drawing.tablesOn(name).filter(({ skipped }) => !skipped).length)}
        <button
          type="button"
          title={t('import.tables', { count })}
          aria-pressed={name === drawing.sheet?.name}
          onclick={() => drawing.showSheet(name)}
          {@attach scrollIntoViewIf(name === drawing.sheet?.name)}
        >
          {name} <span class="muted">{count}</span>
        </button>
      {/each}
    </div>
    <Button
      look="icon"
      icon={ZoomOut}
      label={t('sheet.zoomOut')}
      disabled={view.zoom < ZOOM.least + ZOOM.step / 2}
      onclick={() => (view.zoom -= ZOOM.step)}
    />
    <Button
      look="icon"
      icon={ZoomIn}
      label={t('sheet.zoomIn')}
      disabled={view.zoom > 1 - ZOOM.step / 2}
      onclick={() => (view.zoom += ZOOM.step)}
    />
    <Button
      look="icon"
      icon={ArrowDownToLine}
      label={t('sheet.lastRow')}
      disabled={!gestures}
      onclick={() => {
        const row = drawing.sheet!.rows - 1;
        view.reveal({
          top: row,
          bottom: row + 2,
          left: gestures!.cursor.column,
          right: gestures!.cursor.column,
        });
      }}
    />
  </div>
</section>
<div class="below row small">
  <p id={helpId} class={['grow', problem ? 'fault' : !gestures?.stroke && 'muted']} aria-live="polite">
    {help}
  </p>
  <p class="sr-only" aria-live="polite">{underCursor}</p>
  {#if !problem && !gestures?.stroke}
    <ul class="row" aria-label={t('sheet.legend')}>
      {#each CELL_ROLES as role (role)}<li data-cell-role={role}>{t(`cellRole.${role}`)}</li>{/each}
    </ul>
  {/if}
</div>

<style>
  section {
    display: flex;
    flex: 5 1 0;
    flex-direction: column;
    min-height: 180px;
    border: 1px solid var(--line-strong);
  }
  .bar {
    flex: none;
    gap: 0;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  .tabs {
    display: flex;
    overflow-x: auto;
    scrollbar-width: thin;
  }
  .tabs button {
    flex: none;
    height: var(--control);
    padding: 0 10px;
    border-right: 1px solid var(--line);
    font-size: var(--small);
    white-space: nowrap;
  }
  .tabs [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: inset 0 -2px var(--accent);
    font-weight: 600;
  }
  .below {
    flex: none;
    /* The picture must not move under the pointer when the text here changes. */
    height: 30px;
    margin: calc(-1 * var(--s1)) 0;
    line-height: 15px;
  }
  ul {
    flex: none;
    gap: var(--s1);
    --region: var(--muted);
  }
  li {
    padding: 3px 6px;
    box-shadow: inset 0 0 0 1px var(--line);
  }
</style>
