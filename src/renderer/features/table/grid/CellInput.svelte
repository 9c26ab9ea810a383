<!--
  The grid's text field. It always has the focus, lies over the active cell, and is invisible until something is
  typed. A field that appeared only on the first key would lose the first syllable of Korean.
-->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Suggestions from '../../../kit/Suggestions.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { isComposing, keysOf } from '../../../state/keys';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t } from '../../../state/words.svelte';
  import { actionForKeys } from '../actions/actions';
  import { beginTyping, clearCells, copyCells, pasteText, type CommitTyping } from '../actions/cell-edits';
  import type { TableEditor } from '../state/editor.svelte';
  import { choicesFor, hasChoices } from './choices';
  import { navigate } from './navigate';

  const { editor }: { editor: TableEditor } = $props();
  const listId = $props.id();
  let input = $state<HTMLTextAreaElement>()!;
  let list = $state<{ handleKey(event: KeyboardEvent): boolean }>();
  let save = $state<CommitTyping | null>(null);
  /** The text that filters the list of choices, or null while the list is closed. */
  let search = $state<string | null>(null);
  /** As in Excel: after F2 the arrows move the caret, and after typing over a cell they leave it. */
  let arrowsMoveCaret = false;
  let original: string | null = null;

  const choices = liveQuery(
    () => search !== null && editor.column && choicesFor(editor.id, editor.column, search),
  );
  const items = $derived(
    search !== null && choices.answer?.some(({ text }) => text !== search) ? choices.answer : [],
  );

  export const focus = () => input!.focus({ preventScroll: true });

  export function edit() {
    if (editor.text === null || save) return;
    save = beginTyping(editor);
    input!.value = editor.column?.helper ? `=${editor.column.formula}` : editor.text;
    // The text is read back because a textarea normalises line endings, which must not count as an edit.
    original = input!.value;
    arrowsMoveCaret = true;
    editor.grid?.reveal(editor.selection.cursor);
    focus();
  }

  /** Ends the edit, and returns whether the cursor may move on. It stays after arithmetic on several cells. */
  export function finish(keep = true, intoAll = false): boolean {
    const [saveText, text] = [save, input!.value];
    [save, search, arrowsMoveCaret, input!.value] = [null, null, false, ''];
    const typed = keep && (text !== original || intoAll) ? saveText?.(text, intoAll) : undefined;
    original = null;
    return !(typed?.isArithmetic && !editor.selection.isSingle);
  }

  /**
   * Ends the edit on a click. Blurring completes a half-typed Korean syllable, so it cannot reach the next cell
   * too.
   */
  export function leave() {
    if (save) input!.blur();
    focus();
  }

  function openList() {
    edit();
    search = '';
  }

  function pick({ text }: { text: string }) {
    const saveText = save;
    save = null;
    input!.blur();
    saveText?.(text);
    focus();
  }

  function oninput() {
    if (editor.rows.lines === 0) return void (input!.value = '');
    if (!save) editor.grid?.reveal(editor.selection.cursor);
    save ??= beginTyping(editor);
    if (hasChoices(editor.column)) search = input!.value.trim();
  }

  /** Like `whileIdle`, this returns whether it handled the keys. */
  function whileEditing(keys: string, event: KeyboardEvent): boolean {
    if (keys === 'Escape') finish(false);
    // A key that picks from the list ends the edit, and moves on as it does after typing.
    else if (list?.handleKey(event)) return Boolean(save) || whileIdle(keys) || true;
    else if (keys === 'F2') arrowsMoveCaret = !arrowsMoveCaret;
    else if (keys === 'Alt+Enter')
      input!.setRangeText('\n', input!.selectionStart, input!.selectionEnd, 'end');
    else if (keys === 'Ctrl+Enter') finish(true, true);
    else if (/^(?:Shift\+)?(?:Enter|Tab)$/.test(keys)) return !finish() || whileIdle(keys) || true;
    else if (!arrowsMoveCaret && /(?:^|\+)(?:Arrow|Page)/.test(keys)) return !finish() || whileIdle(keys);
    else return false;
    return true;
  }

  function whileIdle(keys: string): boolean {
    const [, back, key] = /^(Shift\+)?(Enter|Tab)$/.exec(keys) ?? [];
    const found = actionForKeys(editor, keys);
    if (key) {
      const moved = editor.selection.advance(key === 'Tab' ? 'column' : 'row', back ? -1 : 1);
      editor.grid?.reveal(editor.selection.cursor);
      // Tab at the table's edge leaves the grid, so that the keyboard is never trapped.
      return moved || key === 'Enter';
    }
    if (keys === 'F2') edit();
    else if (keys === 'Escape') editor.selection.select(editor.selection.cursor);
    else if (keys === 'Backspace') void clearCells(editor);
    else if (keys === 'Alt+ArrowDown' && hasChoices(editor.column)) openList();
    else if (found) void (found.disabled || tryOrNotify(found.run));
    else return navigate(editor, keys);
    return true;
  }

  function onkeydown(event: KeyboardEvent) {
    if (!isComposing(event) && (save ? whileEditing(keysOf(event), event) : whileIdle(keysOf(event))))
      event.preventDefault();
  }

  function oncopy(event: ClipboardEvent) {
    if (save || editor.isOnBlankLine) return;
    event.preventDefault();
    void copyCells(editor, { event, cuts: event.type === 'cut' });
  }

  function onpaste(event: ClipboardEvent) {
    if (save) return;
    event.preventDefault();
    // A clipboard with no text, such as a picture, is ignored so that it does not empty the cell.
    if (event.clipboardData?.types.includes('text/plain'))
      void pasteText(editor, event.clipboardData.getData('text/plain'));
  }
</script>

<textarea
  bind:this={input}
  aria-label={editor.address}
  aria-controls={list && listId}
  data-idle={save ? undefined : ''}
  spellcheck="false"
  {oninput}
  {onkeydown}
  {oncopy}
  oncut={oncopy}
  {onpaste}
  onpointerdown={(event) => event.stopPropagation()}
  onblur={() => finish()}></textarea>
{#if hasChoices(editor.column) && editor.cell && !save}
  <button
    tabindex="-1"
    aria-label={t('table.choose')}
    onpointerdown={(event) => event.stopPropagation()}
    onclick={openList}
  >
    <ChevronDown size={14} />
  </button>
{/if}
{#if input && items.length > 0}
  <Suggestions bind:this={list} id={listId} label={t('table.choose')} {items} anchor={input} {pick} />
{/if}

<style>
  textarea {
    display: block;
    min-width: 100%;
    max-width: 480px;
    min-height: 100%;
    padding: 1px 6px;
    border: 2px solid var(--accent);
    outline: none;
    background: var(--surface);
    overflow: hidden;
    resize: none;
    field-sizing: content;
    pointer-events: auto;
  }
  textarea[data-idle] {
    width: 100%;
    background: none;
    caret-color: transparent;
    pointer-events: none;
  }
  textarea:not(:focus) {
    border-color: var(--line-strong);
  }
  button {
    position: absolute;
    top: 3px;
    right: 3px;
    display: grid;
    place-items: center;
    width: 18px;
    height: 18px;
    border-radius: 4px;
    background: var(--sunken);
    pointer-events: auto;
  }
</style>
