<!-- A formula field: it completes names, underlines what is wrong, and can show the first results. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { complete, type Completion, type Vocabulary } from '../../core/formulas/complete';
  import { isLong } from '../../core/formulas/exact';
  import { explain } from '../../core/i18n/explain';
  import { withParentheses } from '../../core/syntax/parse';
  import { api } from '../backend/api';
  import { app } from '../state/app.svelte';
  import { liveQuery } from '../state/live-query.svelte';
  import { keyListener } from '../state/keys';
  import { t, words } from '../state/words.svelte';
  import ProblemList from './ProblemList.svelte';
  import Suggestions from './Suggestions.svelte';

  interface Props {
    id?: string;
    label?: string;
    value: string;
    /** The table whose columns the formula can name without a table prefix. */
    table?: string;
    /**
     * Extra names that the formula may use. If this is given, the caller must check the formula, as this field does
     * not.
     */
    names?: { name: string; text: string }[];
    related?: Vocabulary['related'];
    /** Whether to suggest only `names`, and no tables, columns or constants. */
    namesOnly?: boolean;
    placeholder?: string;
    /** The column that the formula will fill, which may not exist yet. */
    forColumn?: string;
    showsResults?: boolean;
    onchange(value: string): void;
  }

  const {
    id,
    label,
    value,
    table,
    names,
    related,
    namesOnly,
    placeholder,
    forColumn,
    showsResults,
    onchange,
  }: Props = $props();
  const listId = $props.id();
  let field = $state<HTMLTextAreaElement>();
  let list = $state<{ handleKey(event: KeyboardEvent): boolean }>();
  /** The position in the text at which completions are offered, or null while they are closed. */
  let caret = $state<number | null>(null);

  const constants = liveQuery(() => !namesOnly && (() => api.listConstants()));
  const tried = liveQuery(() => {
    const request = { table, formula: value, column: forColumn || undefined };
    return value.trim() !== '' && !names && (() => api.tryFormula(request));
  });
  const offer = $derived.by(() => {
    const tables = (!namesOnly && app.project?.tables) || [];
    const vocabulary = {
      tables,
      related,
      table: tables.find(({ name }) => name === table),
      names: [...(names ?? []), ...(constants.answer ?? [])],
    };
    const typed = value.slice(0, caret ?? 0);
    const { start, completions } = complete(typed, vocabulary);
    return {
      start,
      items: caret === null || completions[0]?.insert === typed.slice(start) ? [] : completions.map(describe),
    };
  });
  // No error is shown while there are completions, because the name may be only half typed.
  const fault = $derived(tried.isCurrent && offer.items.length === 0 ? tried.problems[0] : undefined);

  const cause = $derived(tried.answer?.find((result) => result.cause)?.cause);
  const explicit = $derived(withParentheses(value));

  function describe(completion: Completion) {
    const { kind, name, insert, detail } = completion;
    if (kind === 'function') return { insert, text: t(`signature.${name}`), hint: t(`function.${name}`) };
    return { insert, text: name, hint: kind === 'table' ? t('formula.table') : detail };
  }

  async function pick(item: { text: string }) {
    const { insert } = offer.items.find((offered) => offered === item)!;
    const { start } = offer;
    const after = value.slice(caret!).replace(/^[\p{L}\p{N}_]+/u, '');
    // Blurring completes a half-typed Korean syllable, which the input method would otherwise insert again.
    field!.blur();
    onchange(value.slice(0, start) + insert + after);
    await tick();
    field!.focus();
    field!.setSelectionRange(start + insert.length, start + insert.length);
  }

  /** Returns whether the key was handled. */
  function handleKey(event: KeyboardEvent): boolean {
    if (list?.handleKey(event)) return true;
    if (event.key === 'Escape' && list) caret = null;
    else if (event.key === 'ArrowDown' && value === '') caret = 0;
    else if (event.key === 'Enter' && !event.altKey) field!.form?.requestSubmit();
    else {
      if (/^(?:Arrow|Home|End)/.test(event.key)) caret = null;
      return false;
    }
    return true;
  }
</script>

<div class="field">
  {#if fault?.stretch}
    {const { start, end } = $derived(fault.stretch)}
    <div class="underlay" aria-hidden="true">
      {value.slice(0, start)}<mark>{value.slice(start, end) || ' '}</mark>
    </div>
  {/if}
  <textarea
    bind:this={field}
    {id}
    {value}
    {placeholder}
    rows="1"
    spellcheck="false"
    aria-label={label}
    aria-invalid={fault !== undefined}
    aria-autocomplete="list"
    aria-controls={list && listId}
    oninput={({ currentTarget }) => (onchange(currentTarget.value), (caret = currentTarget.selectionStart))}
    onblur={() => (caret = null)}
    onpointerdown={() => (caret = value === '' ? 0 : null)}
    onkeydown={keyListener(handleKey)}></textarea>
</div>
{#if field && offer.items.length > 0}
  <Suggestions
    bind:this={list}
    id={listId}
    label={t('formula.suggestions')}
    items={offer.items}
    anchor={field}
    first={value === '' ? undefined : offer.items[0]}
    {pick}
  />
{/if}
{#if explicit !== value}<p class="small muted">{t('formula.readAs', { formula: explicit })}</p>{/if}
{#if fault}
  <p class="small fault" role="status">{explain(fault, words)}</p>
{:else if cause}
  <ProblemList problems={[cause]} level="warning" />
{:else if showsResults}
  <p class="small muted results" role="status">
    {#each tried.answer ?? [] as { key, text }, index (index)}
      <span>
        {key}
        <b>
          {text.length > 9 && !isLong(text) && Number(text)
            ? Number(Number(text).toPrecision(6))
            : text || '–'}
        </b>
      </span>
    {/each}
  </p>
{/if}

<style>
  .field {
    position: relative;
    border-radius: var(--radius);
    background: var(--surface);
  }
  textarea,
  .underlay {
    display: block;
    width: 100%;
    min-height: var(--control);
    padding: 4px var(--s2);
    border: 1px solid transparent;
    font: var(--small) / 18px var(--code);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  textarea {
    position: relative;
    border-color: var(--line-strong);
    border-radius: var(--radius);
    background: none;
    resize: none;
    field-sizing: content;
  }
  .underlay {
    position: absolute;
    color: transparent;
  }
  mark {
    border-bottom: 2px solid var(--bad);
    background: var(--bad-soft);
    color: inherit;
  }

  .results {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--s3);
    min-height: 1lh;
  }
  b {
    color: var(--text);
  }
</style>
