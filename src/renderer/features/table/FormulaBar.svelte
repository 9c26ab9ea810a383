<script lang="ts">
  import Sigma from '@lucide/svelte/icons/sigma';
  import { areaBetween } from '../../../core/excel/areas';
  import { withParentheses } from '../../../core/syntax/parse';
  import Button from '../../kit/Button.svelte';
  import { isComposing } from '../../state/keys';
  import { t } from '../../state/words.svelte';
  import { tableAction } from './actions/actions';
  import { beginTyping, clearCells, type CommitTyping } from './actions/cell-edits';
  import type { TableEditor } from './state/editor.svelte';
  import { isNumbered } from './state/headings';

  const { editor, excelFormula }: { editor: TableEditor; excelFormula?: string } = $props();
  const tag = $derived(editor.placed?.row.tags?.[editor.column?.id ?? -1]);
  const isOverride = $derived(tag?.override);
  let save: CommitTyping | null = null;

  function finish({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }) {
    const [saveText, text] = [save, field.value];
    save = null;
    field.value = editor.text ?? '';
    saveText?.(text);
  }

  function onkeydown(event: KeyboardEvent) {
    if (isComposing(event) || event.altKey || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') save = null;
    editor.grid?.focus();
  }
</script>

<div class="row">
  <span class="address clip" title={editor.address}>{editor.address}</span>
  <textarea
    class="grow"
    rows="1"
    spellcheck="false"
    aria-label={t('table.content')}
    value={editor.text ?? ''}
    readonly={editor.text === null || editor.column?.helper || (editor.column && isNumbered(editor.column))}
    oninput={() => (save ??= beginTyping(editor))}
    onblur={finish}
    {onkeydown}></textarea>
  {#if tag?.inherited}<span class="clip muted">{t('table.inheritedFrom', { name: tag.inherited })}</span>{/if}
  {#if excelFormula}<span class={['formula clip muted', { overridden: isOverride }]} title="={excelFormula}">
      ={excelFormula}
    </span>{/if}
  {#if editor.column?.formula}
    <button
      class="formula row"
      title={t('action.editColumn')}
      onclick={tableAction(editor, 'editColumn').run}
    >
      <Sigma size={13} /><span class={['clip', { overridden: isOverride }]}>
        {withParentheses(editor.column.formula)}
      </span>
    </button>
  {/if}
  {#if isOverride}<Button
      look="quiet"
      label={t('table.backToFormula')}
      onclick={() => (
        void clearCells(editor, [areaBetween(editor.selection.cursor, editor.selection.cursor)]),
        editor.grid?.focus()
      )}
    />{/if}
</div>

<style>
  div {
    height: 31px;
    padding: 0 var(--s2) 0 var(--s3);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .address {
    flex: none;
    min-width: min(240px, 30%);
    max-width: 45%;
    padding-right: var(--s2);
    border-right: 1px solid var(--line);
    color: var(--muted);
  }
  textarea {
    height: 24px;
    padding: 2px var(--s1);
    border: 0;
    background: none;
    overflow: hidden;
    resize: none;
  }
  .formula {
    gap: var(--s1);
    max-width: 50%;
    font: var(--small) var(--code);
  }
  button.formula {
    color: var(--accent);
  }
  .overridden {
    text-decoration: line-through;
  }
</style>
