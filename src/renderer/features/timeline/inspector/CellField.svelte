<!-- One cell in the inspector: the game's name for it, what it means, and its text. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';

  /** A text of more characters than this gets the whole width. */
  const LONG_TEXT = 12;

  interface Props {
    editor: TimelineEditor;
    name: string;
    meaning?: string;
    /** It is undefined where the selected items differ. */
    value?: string;
    suggestions?: readonly (readonly [value: string, label: string])[];
    /** Gives the function that saves a text. It is asked as typing starts, as a click may select other items before the save. */
    saver?(): (text: string) => Promise<unknown>;
    /** A control, or a text, to show in place of the text field. */
    children?: Snippet<[id: string]>;
  }

  const { editor, name, meaning, value, suggestions, saver, children }: Props = $props();
  const id = $props.id();
  const hasMeaning = $derived(meaning && meaning.toLowerCase() !== name.toLowerCase());
  let save: ReturnType<NonNullable<Props['saver']>> | undefined;

  /** Saves the text, and then shows what the table holds, whether or not the edit was accepted. */
  async function onchange(input: HTMLInputElement) {
    await save?.(input.value);
    if (input.isConnected && document.activeElement !== input) input.value = value ?? '';
  }

  function onkeydown({ key, isComposing }: KeyboardEvent, input: HTMLInputElement) {
    if (key === 'Escape') input.value = value ?? '';
    if (!isComposing && (key === 'Enter' || key === 'Escape')) editor.focus?.();
  }
</script>

<div class={['field', { long: !children && (value?.length ?? 0) > LONG_TEXT }]}>
  <label class="small" for={id}>
    <span class="clip">{name}</span>
    {#if hasMeaning}<span class="muted meaning">{meaning}</span>{/if}
  </label>
  {#if children}
    {@render children(id)}
  {:else}
    <input
      {id}
      value={value ?? ''}
      placeholder={value === undefined ? t('timeline.mixed') : undefined}
      list={suggestions && `${id}-list`}
      autocomplete="off"
      oninput={() => (save = saver?.())}
      onchange={({ currentTarget }) => onchange(currentTarget)}
      onkeydown={(event) => onkeydown(event, event.currentTarget)}
    />
    {#if suggestions}
      <datalist id="{id}-list">
        {#each suggestions as [option, label] (option)}<option value={option}>{label}</option>{/each}
      </datalist>
    {/if}
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
    align-items: center;
    gap: var(--s2);
    min-height: 30px;
  }
  .long {
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  span {
    display: block;
    line-height: 1.25;
  }
  .meaning {
    font-size: 11px;
  }
</style>
