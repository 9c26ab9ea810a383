<script lang="ts">
  import { isValidAnswer, type Answer, type Conflict } from '../../../core/merge/conflicts';
  import Button from '../../kit/Button.svelte';
  import { t } from '../../state/words.svelte';
  import ConflictCard from './ConflictCard.svelte';

  const PAGE = 30;

  interface Props {
    conflicts: Conflict[];
    theirs: string;
    answers: Record<string, Answer>;
  }

  let { conflicts, theirs, answers = $bindable() }: Props = $props();
  let limit = $state(PAGE);
  // An earlier answer may no longer fit, because a row chosen for one conflict stops being a candidate for others.
  const answerTo = (conflict: Conflict) =>
    Object.hasOwn(answers, conflict.id) && isValidAnswer(answers[conflict.id]!, conflict)
      ? answers[conflict.id]
      : undefined;
  const open = $derived(conflicts.filter((conflict) => !answerTo(conflict) || conflict.refusal));

  function answerRest(answer: Answer) {
    answers = { ...answers, ...Object.fromEntries(open.map(({ id }) => [id, answer])) };
  }
</script>

{#if conflicts.length > 0}
  <div class="row">
    <h2 class="grow" aria-live="polite">
      {open.length > 0 ? t('merge.open', { count: open.length }) : t('merge.allSettled')}
    </h2>
    <Button label={t('merge.restMine')} disabled={open.length === 0} onclick={() => answerRest('mine')} />
    <Button label={t('merge.restTheirs')} disabled={open.length === 0} onclick={() => answerRest('theirs')} />
  </div>
  {#each conflicts.slice(0, limit) as conflict (conflict.id)}
    <ConflictCard
      {conflict}
      {theirs}
      answer={answerTo(conflict)}
      onanswer={(answer) => (answers = { ...answers, [conflict.id]: answer })}
    />
  {/each}
  {#if conflicts.length > limit}<div>
      <Button label={t('versions.showMore')} onclick={() => (limit += PAGE)} />
    </div>{/if}
{/if}
