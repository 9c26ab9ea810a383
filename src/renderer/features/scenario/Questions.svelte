<!-- What has to be answered before a scenario can be saved, each with its answers. -->
<script lang="ts">
  import type { Answer, OpenQuestion } from '../../../core/binding/questions';
  import { explain } from '../../../core/i18n/explain';
  import Button from '../../kit/Button.svelte';
  import Select from '../../kit/Select.svelte';
  import { t, text, words } from '../../state/words.svelte';

  /** With more answers than this, they are a list. */
  const MAX_BUTTONS = 6;

  const {
    questions,
    onanswer,
  }: { questions: readonly OpenQuestion[]; onanswer(question: OpenQuestion, answer: Answer): void } =
    $props();
</script>

{#if questions.length > 0}
  <section aria-label={t('reading.questions')}>
    {#each questions as question (`${question.problem.code} ${question.input} ${question.field}`)}
      {const { problem, answers } = $derived(question)}
      {const asked = $derived(explain(problem, words))}
      <div role="group" aria-label={asked}>
        <p>
          {#if 'table' in problem.details === false && problem.place !== question.input}<b>
              {problem.place}
            </b>{/if}
          {asked}
        </p>
        <div class="row wrap">
          {#if answers.length > MAX_BUTTONS}
            <Select
              aria-label={asked}
              value=""
              options={[
                ['', t('reading.choose')],
                ...answers.map(({ label }, at) => [`${at}`, text(label)] as const),
              ]}
              onchange={(at) => at && onanswer(question, answers[Number(at)]!)}
            />
          {:else}
            {#each answers as answer, index (index)}
              <Button label={text(answer.label)} onclick={() => onanswer(question, answer)} />
            {/each}
          {/if}
        </div>
      </div>
    {/each}
  </section>
{/if}

<style>
  section {
    display: grid;
    flex: none;
    gap: var(--s3);
    padding: var(--s3);
    border-radius: var(--radius);
    background: var(--warn-soft);
  }
  .row {
    max-width: max-content;
    margin-top: var(--s1);
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
