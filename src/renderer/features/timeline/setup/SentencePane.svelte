<!-- The side of the set-up screen that says how the tables are read, and what the chosen model reads besides. -->
<script lang="ts">
  import type { Problem } from '../../../../core/base/problems';
  import { INPUTS } from '../../../../core/timelines/reading/draft';
  import { SPAWNS_MODEL, type Timeline } from '../../../../core/timelines/view/timeline';
  import type { ModelInfo } from '../../../../sdk';
  import { t } from '../../../state/words.svelte';
  import type { BindingDraft } from '../../scenario/draft.svelte';
  import InputBinding from '../../scenario/InputBinding.svelte';
  import Questions from '../../scenario/Questions.svelte';
  import type { ReadingState } from '../../scenario/reading.svelte';
  import TimelineReading from '../../scenario/TimelineReading.svelte';

  interface Props {
    model: ModelInfo;
    draft: BindingDraft;
    reading: ReadingState;
    timeline?: Timeline;
    problems: readonly Problem[];
    /** The model's own inputs whose proposed table was turned down. */
    declined: string[];
  }

  let { model, draft, reading, timeline, problems, declined = $bindable() }: Props = $props();
  let pane: HTMLElement;
  let heading = $state<HTMLElement>();

  const labelOf = (enemy: string) => timeline?.enemies.find(({ name }) => name === enemy)?.label ?? enemy;
  const ownInputs = $derived(
    reading.ownInputs.filter(
      ([input]) =>
        draft.binding[input] ||
        declined.includes(input) ||
        reading.otherQuestions.some((asked) => asked.input === input),
    ),
  );
  const lacksTables = $derived(
    draft.inputs.some(([input, { optional }]) => !optional && !draft.binding[input]),
  );

  export const showOwnInputs = () => heading?.scrollIntoView({ block: 'center' });

  function decline(input: string) {
    declined = [...declined, input];
    draft.bind(input);
  }

  /** Goes to the first assumption below what is in view, or else to the first of all. */
  function showNextAssumed() {
    const marks = [...pane.querySelectorAll<HTMLElement>('[data-assumed]')];
    const { bottom } = pane.getBoundingClientRect();
    const next = marks.find((mark) => mark.getBoundingClientRect().bottom > bottom) ?? marks[0]!;
    next.scrollIntoView({ block: 'center' });
    next.focus();
  }
</script>

<div class="sentences stack tight" bind:this={pane}>
  <p class="small row hint">
    <span class="grow muted">{t('setup.hint')}</span>
    {#if reading.assumedCount > 0}
      <button type="button" title={t('setup.nextAssumed')} onclick={showNextAssumed}>
        {t('setup.assumedCount', { count: reading.assumedCount })}
      </button>
    {/if}
  </p>
  <TimelineReading {reading} {problems} {labelOf} />
  {#if model.name !== SPAWNS_MODEL}
    <h3 class="own small muted" bind:this={heading}>{t('setup.ownInputs', { model: model.label })}</h3>
    {#if lacksTables}<p class="own small muted">{t('setup.makesTables')}</p>{/if}
  {/if}
  <Questions questions={reading.otherQuestions} onanswer={draft.answer} />
  {#each ownInputs as [name, input] (name)}
    <div class="own">
      <InputBinding
        {input}
        {...draft.about(name)}
        unused={[]}
        fieldsOnly={name in INPUTS}
        whenUnbound={input.optional ? undefined : t('reading.invent')}
        onunbind={() => decline(name)}
      />
    </div>
  {/each}
</div>

<style>
  .sentences {
    overflow: hidden auto;
    scrollbar-width: thin;
    scrollbar-gutter: stable;
    scroll-padding-top: var(--s5);
  }
  .hint {
    position: sticky;
    z-index: 1;
    top: 0;
    background: var(--surface);
  }
  .hint button {
    flex: none;
    padding: 1px var(--s2);
    border-radius: 99px;
    background: var(--warn-soft);
    color: var(--warn);
    font-weight: 600;
  }
  .hint,
  .own {
    padding: 0 var(--s2) var(--s1);
  }
  h3 {
    border-bottom: 1px solid var(--line);
  }
</style>
