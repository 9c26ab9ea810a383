<!-- The part of a sentence that is chosen or typed. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { RELATED } from '../../../core/binding/spawn-scope';
  import type { Binding } from '../../../core/project/settings';
  import type { ReadingDraft } from '../../../core/timelines/reading/draft';
  import type { Slot } from '../../../core/timelines/reading/sentence';
  import FormulaInput from '../../kit/FormulaInput.svelte';
  import Menu from '../../kit/Menu.svelte';
  import Select from '../../kit/Select.svelte';
  import { app } from '../../state/app.svelte';
  import { t } from '../../state/words.svelte';

  const { blank, binding, onchange }: { blank: Slot; binding: Binding; onchange(draft: ReadingDraft): void } =
    $props();
  const { label, list, typed, isOpen } = $derived(blank);
  const options = $derived(list?.options() ?? []);
  /** The text as it stands in the field, which may be only half a number. */
  let typing = $state<string>();

  const isOfEnemies = $derived(typed?.input === 'enemies');
  const related = $derived(
    Object.fromEntries(
      Object.entries(isOfEnemies ? RELATED : {}).flatMap(([name, input]) =>
        app
          .project!.tables.filter((table) => table.name === binding[input]?.table)
          .map((table) => [name, table]),
      ),
    ),
  );
  const names = $derived(
    isOfEnemies
      ? [
          { name: 'waveNumber', text: t('operand.waveNumber') },
          { name: 'waveStart', text: t('operand.seconds') },
        ]
      : [],
  );

  function oninput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
    typing = value;
    if (typed!.kind !== 'text') onchange(typed!.enter(value));
  }
</script>

{#snippet others()}
  {#if list}
    <Menu
      look="icon"
      icon={ChevronDown}
      label={t('setup.otherSource', { label })}
      groups={() => [
        options
          .filter(({ id }) => id !== list.value)
          .map((option) => ({ label: option.label, run: () => onchange(option.choose()) })),
      ]}
    />
  {/if}
{/snippet}

{#if typed?.kind === 'formula'}
  <div class="formula">
    <div class="grow">
      <FormulaInput
        {label}
        table={binding[typed.input!]?.table}
        value={typed.text}
        {names}
        {related}
        onchange={(formula) => onchange(typed.enter(formula))}
      />
    </div>
    {@render others()}
  </div>
{:else if typed}
  <span class="slot typed">
    <input
      aria-label={label}
      aria-invalid={isOpen}
      autocomplete="off"
      value={typing ?? typed.text}
      {oninput}
      onchange={({ currentTarget }) => typed.kind === 'text' && onchange(typed.enter(currentTarget.value))}
      onblur={() => (typing = undefined)}
    />
    {#if typed.kind === 'seconds' && Number(typing ?? typed.text) >= 0}{t('common.seconds')}{/if}
    {@render others()}
  </span>
{:else if list}
  <span class="slot">
    <Select
      aria-label={label}
      aria-invalid={isOpen}
      value={isOpen ? '' : list.value}
      options={[
        ...(isOpen ? [['', t('reading.choose')] as const] : []),
        ...options.map((option) => [option.id, option.label] as const),
      ]}
      onchange={(id) => id && onchange(options.find((option) => option.id === id)!.choose())}
    />
  </span>
{:else}
  <b>{blank.text}</b>
{/if}

<style>
  .slot {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    max-width: 100%;
    line-height: normal;
    --control: 22px;
  }
  .slot :global(:is(select, input):not([hidden], [type])) {
    width: auto;
    max-width: 100%;
    padding-left: 5px;
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
    field-sizing: content;
    text-overflow: ellipsis;
  }
  .slot :global(select:not([hidden], [type])) {
    padding-right: 0;
  }
  .slot :global(option) {
    background: var(--surface);
    color: var(--text);
    font-weight: 400;
  }
  .slot :global(:is(select, input)[aria-invalid='true']:not([hidden])) {
    border-color: var(--bad);
  }
  .slot.typed input:not([type]) {
    min-width: 36px;
    padding-right: 5px;
    border-color: var(--line-strong);
    background: var(--surface);
  }
  .typed :global(button.icon) {
    width: 16px;
  }
  .formula {
    display: flex;
    line-height: normal;
  }
</style>
