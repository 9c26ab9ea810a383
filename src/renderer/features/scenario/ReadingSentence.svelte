<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Check from '@lucide/svelte/icons/check';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Problem } from '../../../core/base/problems';
  import { explain } from '../../../core/i18n/explain';
  import {
    partsOf,
    textOfSentence,
    type Option,
    type Sentence,
  } from '../../../core/timelines/reading/sentence';
  import Menu from '../../kit/Menu.svelte';
  import { t, words } from '../../state/words.svelte';
  import Questions from './Questions.svelte';
  import type { ReadingState } from './reading.svelte';
  import ReadingSlot from './ReadingSlot.svelte';

  interface Props {
    reading: ReadingState;
    sentence: Sentence;
    problems: readonly Problem[];
    labelOf(enemy: string): string;
  }

  const { reading, sentence, problems, labelOf }: Props = $props();
  const said = $derived(textOfSentence(words, sentence));
  const others = $derived(sentence.others());
  const guesses = $derived(reading.guessesAt(sentence));
  const hpDoubts = $derived(reading.hpDoubtsAt(sentence));
  const isAssumed = $derived(reading.isAssumed(sentence));
  const steps = $derived(sentence.ending?.steps() ?? []);
  const example = $derived(sentence.ending && reading.examples[sentence.ending.figure]);
  /** Where the words were clicked, while the other sentences are offered there. */
  let clicked = $state.raw<{ x: number; y: number }>();

  const itemsOf = (options: Option[]) => [
    options.map(({ label, choose }) => ({ label, run: () => reading.change(sentence, choose()) })),
  ];
</script>

<div class={['sentence', { step: sentence.isStep, rare: sentence.isRare }]} role="group" aria-label={said}>
  <div class={['line', { assumed: isAssumed, changes: others.length > 0 }]}>
    <div class="words">
      {#each partsOf(t, sentence.wording) as part, at (`${at} ${at % 2 === 0 || part}`)}
        {#if at % 2 === 1}
          <ReadingSlot
            blank={sentence.slots[part]!}
            binding={reading.binding}
            onchange={(draft) => reading.change(sentence, draft)}
          />
        {:else if part !== '.'}
          <!-- A lone full stop is left out, as it could wrap onto a line of its own. -->
          <!-- The button beside the sentence does the same for the keyboard. -->
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
          <span onclick={({ x, y }) => others.length > 0 && (clicked = { x, y })}>{part}</span>
        {/if}
      {/each}
      {#if isAssumed}
        <button
          type="button"
          class="mark small"
          data-assumed
          title={t('setup.assumedHelp')}
          onclick={() => reading.confirm(sentence)}
        >
          {t('setup.assumed')}<Check size={12} />
        </button>
      {/if}
    </div>
    {#if others.length > 0}
      <Menu look="icon" icon={ArrowLeftRight} label={t('setup.change')} groups={() => itemsOf(others)} />
    {/if}
  </div>
  {#if clicked}
    <Menu
      label={t('setup.change')}
      at={clicked}
      groups={itemsOf(others)}
      onclosed={() => (clicked = undefined)}
    />
  {/if}
  {#each guesses as { problem }, at (at)}<p class="note small guess">{explain(problem, words)}</p>{/each}
  {#if hpDoubts.length > 0}
    <p class="note small guess">
      {t('setup.mayScale')}
      {#each hpDoubts as doubt (doubt.name)}
        {const label = $derived(t('setup.dismiss', { name: doubt.name }))}
        <span class="suspect">
          {doubt.name}
          <button type="button" aria-label={label} title={label} onclick={() => reading.dismiss([doubt])}>
            <X size={12} />
          </button>
        </span>
      {/each}
    </p>
  {/if}
  {#each problems as problem, at (at)}<p class="note small fault" role="alert">
      {explain(problem, words)}
    </p>{/each}
  <Questions questions={reading.questionsAt(sentence)} onanswer={reading.answer} />
  {#if example || steps.length > 0}
    <div class="note ending row small">
      <p class="grow muted" role="status">
        {#if example}
          {t(example.wave ? 'setup.exampleInWave' : 'setup.example', {
            enemy: labelOf(example.enemy),
            wave: example.wave,
          })}
          {example.working ? `${example.working} = ` : ''}<b>
            {example.value.toLocaleString(words.language)}
          </b>
        {/if}
      </p>
      {#if steps.length > 0}
        <Menu look="quiet" icon={Plus} label={t('setup.addStep')} groups={() => itemsOf(steps)} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .suspect {
    display: flex;
    align-items: center;
    gap: var(--s1);
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .suspect button {
    display: flex;
    padding: 2px;
  }
  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr) var(--control);
    padding-left: var(--s2);
    border-radius: var(--radius);
  }
  .changes:hover {
    background: var(--page);
  }
  .changes span {
    cursor: pointer;
  }
  .words {
    padding: 1px 0;
    line-height: 26px;
    word-break: keep-all;
  }
  .step {
    margin-left: var(--s4);
  }
  .rare {
    color: var(--muted);
  }
  .line.assumed {
    margin: 1px 0;
    background: var(--warn-soft);
  }
  .mark {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    margin-left: var(--s1);
    color: var(--warn);
    font-weight: 600;
  }
  .mark:not(:hover, :focus-visible) :global(svg) {
    visibility: hidden;
  }
  .note {
    padding-left: var(--s2);
    overflow-wrap: anywhere;
  }
  .guess {
    color: var(--warn);
  }
  .sentence:not(.step) .ending {
    margin-left: var(--s4);
  }
  .ending :global(button) {
    height: 22px;
    color: var(--accent);
  }
</style>
