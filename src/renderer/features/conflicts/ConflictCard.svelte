<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { describeField, describePart } from '../../../core/diff/describe';
  import { labelField, labelValue, findModelOf } from '../../../core/diff/model-labels';
  import {
    otherSide,
    explanationOf,
    type Answer,
    type Conflict,
    type Side,
  } from '../../../core/merge/conflicts';
  import Badge from '../../kit/Badge.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { app } from '../../state/app.svelte';
  import { t, words } from '../../state/words.svelte';
  import { nestedPlaceOf } from './nested-place';

  interface Props {
    conflict: Conflict;
    answer?: Answer;
    /** The label for the other side of the merge. */
    theirs: string;
    onanswer(answer: Answer): void;
  }

  const { conflict, answer, theirs, onanswer }: Props = $props();
  const group = $props.id();
  const { kind, subject, name, field = [], headings, formulas, unsure, candidates = [] } = $derived(conflict);
  const model = $derived(findModelOf(conflict, (setting) => app.project?.[setting] ?? [], app.models));
  const nested = $derived(nestedPlaceOf(conflict, app.project?.tables ?? []));
  const isShown = (at: number) => !nested?.placeColumns.includes(headings?.[at] ?? '');
  const title = $derived(
    [
      t(`subject.${subject}`, { name: nested?.name ?? name }),
      describeField(field, words, model && labelField(field, model)),
    ]
      .filter(Boolean)
      .join(', '),
  );
  const explanation = $derived(explanationOf(conflict));
  const typed = $derived(typeof answer === 'object' && 'text' in answer ? answer.text : undefined);
  const refusal = $derived(typed === undefined ? undefined : conflict.refusal);
  const isSettled = $derived(answer && !refusal);
  const chosenRow = $derived(typeof answer === 'object' && 'row' in answer ? answer.row : undefined);

  const labelOf = (side: Side) => (side === 'theirs' ? theirs : t(`conflict.${side}`));
  function spell(side: Side, text: string): string {
    if (field.length === 0) return headings ? text : text || t('diff.empty');
    const value = conflict.values ? conflict.values[side] : text;
    return describePart(field, model ? labelValue(field, value, model) : value, words);
  }
  function isDifferent(side: Side, text: string, at: number): boolean {
    const other = conflict.base ?? conflict[side === 'mine' ? 'theirs' : 'mine'];
    return side !== 'base' && other?.[at] !== text;
  }
</script>

{#snippet choice(label: string, given: Answer, checked = answer === given)}
  <th scope="row">
    <label class="row">
      <input type="radio" name={group} {checked} onchange={() => onanswer(given)} />{label}
    </label>
  </th>
{/snippet}

{#snippet cells(side: Side, texts = conflict[side])}
  {#each texts ?? [] as text, at (at)}
    <td class={{ stands: isDifferent(side, text, at), muted: side === 'base' }} hidden={!isShown(at)}>
      {spell(side, text)}
      {#if formulas?.[side]}<code>={formulas[side]}</code>{/if}
    </td>
  {:else}
    <td class="muted" colspan={headings?.length || 1}>
      <i>{t(texts ? 'merge.kept' : side === 'base' ? 'conflict.absent' : 'conflict.gone')}</i>
    </td>
  {/each}
{/snippet}

{#snippet shown(side: Side)}
  <tr>
    <th scope="row"><span class="base muted">{labelOf(side)}</span></th>
    {@render cells(side)}
  </tr>
{/snippet}

{#snippet explained(label: string, hint: string, given: Answer, checked = answer === given)}
  <tr class={{ chosen: checked }}>
    {@render choice(label, given, checked)}
    <td class="muted" colspan={headings!.length}>{hint}</td>
  </tr>
{/snippet}

<section class={['card', { open: !isSettled }]} aria-label={title}>
  <header class="row">
    <h3>{title}</h3>
    <span class="grow small muted">{explanation ? '' : t(`conflict.${kind}`)}</span>
    {#if isSettled}<Badge tone="good" icon={Check} label={t('merge.settled')} />{/if}
  </header>
  {#if explanation}<p class="small muted">{t(`conflict.${explanation}`)}</p>{/if}
  <div class="scrolls">
    <table class="plain">
      {#if headings?.length}
        <thead>
          <tr>
            <td></td>{#each headings as heading, at (at)}<th scope="col" hidden={!isShown(at)}>
                {heading}
              </th>{/each}
          </tr>
        </thead>
      {/if}
      <tbody>
        {#if !explanation}{@render shown('base')}{/if}
        {#if unsure}
          {const editor = $derived(otherSide(unsure))}
          {@render shown(editor)}
          {#each candidates as { row, texts } (row)}
            <tr class={{ chosen: chosenRow === row }}>
              {@render choice(
                t('conflict.candidate', { side: labelOf(unsure), row }),
                { row },
                chosenRow === row,
              )}
              {@render cells(unsure, texts)}
            </tr>
          {/each}
          {#if conflict[editor]}
            {@render explained(t('conflict.keepApart'), t('conflict.keepApartHint'), editor)}
            {@render explained(
              t(`conflict.dropChange_${editor}`),
              t(`conflict.dropChangeHint_${editor}`),
              unsure,
            )}
          {:else}
            {@render explained(
              t('conflict.deleteNone'),
              t('conflict.deleteNoneHint'),
              unsure,
              typeof answer === 'string',
            )}
          {/if}
        {:else}
          {#each ['mine', 'theirs'] as const as side (side)}
            <tr class={{ chosen: answer === side || answer === 'both' }}>
              {@render choice(labelOf(side), side)}
              {@render cells(side)}
            </tr>
          {/each}
        {/if}
        {#if kind === 'bothAdded'}
          {@render explained(t('conflict.both'), t('merge.bothHint'), 'both')}
        {:else if subject === 'cell' && field.length === 0}
          <tr class={{ chosen: typed !== undefined }}>
            {@render choice(t('merge.other'), { text: conflict.mine![0]! }, typed !== undefined)}
            <td>
              <input
                aria-label={t('merge.otherFor', { name })}
                aria-invalid={refusal !== undefined}
                value={typed ?? ''}
                oninput={({ currentTarget }) => onanswer({ text: currentTarget.value })}
              />
            </td>
          </tr>
        {/if}
      </tbody>
    </table>
  </div>
  {#each ['mine', 'theirs'] as const as side (side)}
    {#if conflict.frozen?.[side]}
      <p class="small">{t('conflict.frozen', { side: labelOf(side), cells: conflict.frozen[side] })}</p>
    {/if}
  {/each}
  {#if refusal}<ProblemList problems={[refusal]} />{/if}
</section>

<style>
  section {
    padding: var(--s2) var(--s3);
  }
  .open {
    border-color: var(--warn);
  }

  tbody th {
    width: 190px;
    min-width: 150px;
  }
  table.plain tr:last-child :is(th, td) {
    border: 0;
  }
  label {
    cursor: pointer;
  }
  input[type='radio'] {
    flex: none;
    margin: 0;
  }
  td input {
    max-width: 320px;
    height: 24px;
  }
  td code {
    margin-left: var(--s2);
  }
  .base {
    padding-left: 21px;
  }
  .chosen {
    background: var(--accent-soft);
  }
  table.plain .stands {
    font-weight: 700;
  }
</style>
