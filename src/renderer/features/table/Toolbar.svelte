<script lang="ts">
  import Calculator from '@lucide/svelte/icons/calculator';
  import ChartSpline from '@lucide/svelte/icons/chart-spline';
  import Form from '@lucide/svelte/icons/text-cursor-input';
  import Lock from '@lucide/svelte/icons/lock';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import Sigma from '@lucide/svelte/icons/sigma';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import Menu from '../../kit/Menu.svelte';
  import { t } from '../../state/words.svelte';
  import { tableAction, tableMenu, MENUS } from './actions/actions';
  import type { TableEditor } from './state/editor.svelte';

  const { editor, refocus }: { editor: TableEditor; refocus(): void } = $props();

  function toggle(side: NonNullable<TableEditor['side']>) {
    if (editor.side === side) Object.assign(editor, { side: null });
    else if (
      side === 'chart' &&
      !tableAction(editor, 'chart').disabled &&
      !editor.table.key.includes(editor.column!.id)
    )
      tableAction(editor, 'chart').run();
    else Object.assign(editor, { side });
    refocus();
  }
</script>

<div class="row" role="toolbar" aria-label={t('table.tools')}>
  {#each MENUS as name (name)}
    <Menu
      look="quiet"
      label={t(`tableMenu.${name}`)}
      groups={() => tableMenu(editor, name)}
      onclosed={refocus}
    />
  {/each}
  <span class="line"></span>
  <Button
    look="quiet"
    icon={Sigma}
    label={t('table.formulaColumn')}
    onclick={tableAction(editor, 'addFormulaColumn').run}
  />
  <Button
    look="quiet"
    icon={Calculator}
    label={t('table.arithmetic')}
    disabled={editor.rows.count === 0}
    onclick={tableAction(editor, 'adjust').run}
  />
  <span class="grow"></span>
  {#if editor.table.lock}<Badge tone="warn" icon={Lock} label={t(`locked.${editor.table.lock}`)} />{/if}
  <Button
    look="quiet"
    icon={Form}
    label={t('table.form')}
    aria-pressed={editor.side === 'record'}
    onclick={() => toggle('record')}
  />
  <Button
    look="quiet"
    icon={ChartSpline}
    label={t('table.chart')}
    aria-pressed={editor.side === 'chart'}
    onclick={() => toggle('chart')}
  />
  <Button
    look="quiet"
    icon={PanelRight}
    label={t('table.details')}
    aria-pressed={editor.side === 'cell'}
    onclick={() => toggle('cell')}
  />
</div>

<style>
  div {
    gap: 2px;
    padding: 3px var(--s1);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    overflow-x: auto;
    scrollbar-width: none;
  }
  .line {
    height: 16px;
    margin: 0 var(--s1);
    border-left: 1px solid var(--line);
  }
</style>
