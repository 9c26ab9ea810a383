<!-- How a timeline's tables are read, as sentences that can each be corrected. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { Problem } from '../../../core/base/problems';
  import { explain } from '../../../core/i18n/explain';
  import type { Section, Sentence } from '../../../core/timelines/reading/sentence';
  import { isComposing } from '../../state/keys';
  import { t, words } from '../../state/words.svelte';
  import type { ReadingState } from './reading.svelte';
  import ReadingSentence from './ReadingSentence.svelte';

  interface Props {
    reading: ReadingState;
    /** Each of these that is about a sentence is shown at it. */
    problems?: readonly Problem[];
    /** Gives an enemy's readable name. */
    labelOf?(enemy: string): string;
    inColumns?: boolean;
  }

  const { reading, problems = [], labelOf = (enemy) => enemy, inColumns }: Props = $props();
  const unfolded = new SvelteSet<Section>();

  const problemsAt = (sentence: Sentence) =>
    problems.filter(({ place = '' }) => reading.sentenceAt(place) === sentence);
  const isFolded = (sentence: Sentence) =>
    sentence.isRare &&
    !reading.isSeen(sentence) &&
    [reading.questionsAt(sentence), reading.guessesAt(sentence), problemsAt(sentence)].flat().length === 0;

  /** Enter ends what is being typed, as in a cell, and does not send the whole form. */
  function onkeydowncapture(event: KeyboardEvent) {
    const field = event.target as HTMLElement;
    if (event.key !== 'Enter' || event.altKey || isComposing(event)) return;
    if (!field.matches(':is(input, textarea):not([aria-controls])')) return;
    event.preventDefault();
    event.stopPropagation();
    field.blur();
    field.focus();
  }
</script>

{#each reading.unread as warning, at (at)}<p class="unread small">{explain(warning, words)}</p>{/each}
<div class={{ columns: inColumns }} {onkeydowncapture}>
  {#each reading.sections as { section, sentences } (section)}
    {const title = $derived(t(`setupSection.${section}`))}
    {const isUnfolded = $derived(unfolded.has(section))}
    <section aria-label={title}>
      <header class="row">
        <h3 class="grow small muted">{title}</h3>
        {#if sentences.some(isFolded)}
          <button
            type="button"
            class="small"
            aria-expanded={isUnfolded}
            onclick={() => unfolded.delete(section) || unfolded.add(section)}
          >
            {t(isUnfolded ? 'setup.less' : 'setup.more')}
          </button>
        {/if}
      </header>
      {#each sentences.filter((sentence) => isUnfolded || !isFolded(sentence)) as sentence (sentence.id)}
        <ReadingSentence {reading} {sentence} problems={problemsAt(sentence)} {labelOf} />
      {/each}
    </section>
  {/each}
</div>

<style>
  .columns {
    columns: 2;
    column-gap: var(--s5);
  }
  .unread {
    padding: 0 var(--s2) var(--s2);
    color: var(--warn);
  }
  section {
    padding-bottom: var(--s2);
    break-inside: avoid;
  }
  header {
    margin-bottom: 2px;
    padding: 0 var(--s2) 2px;
    border-bottom: 1px solid var(--line);
  }
  button {
    color: var(--accent);
  }
</style>
