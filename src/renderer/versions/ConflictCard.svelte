<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { describeField, describePart } from '../../core/diff/describe';
  import { SIDES, type Answer, type Conflict, type Side } from '../../core/merge/conflicts';
  import Badge from '../kit/Badge.svelte';
  import { t, words } from '../state/words.svelte';

  interface Props {
    conflict: Conflict;
    answer?: Answer;
    /** What to call the other side. */
    theirs: string;
    onanswer(answer: Answer): void;
  }

  const { conflict, answer, theirs, onanswer }: Props = $props();
  const group = $props.id();
  const { kind, subject, name, field = [], headings } = $derived(conflict);
  const title = $derived(
    [t(`subject.${subject}`, { name }), describeField(field, words)].filter(Boolean).join(', '),
  );
  const typed = $derived(typeof answer === 'object' ? answer.text : undefined);

  const labelOf = (side: Side) => (side === 'theirs' ? theirs : t(`conflict.${side}`));
  const spell = (text: string) =>
    field.length > 0 ? describePart(field, text, words) : headings ? text : text || t('diff.empty');
  function stands(side: Side, at: number): boolean {
    const other = conflict.base ?? conflict[side === 'mine' ? 'theirs' : 'mine'];
    return side !== 'base' && other?.[at] !== conflict[side]![at];
  }
</script>

<section class={['card', { open: !answer }]} aria-label={title}>
  <header class="row">
    <h3>{title}</h3>
    <span class="grow small muted">{t(`conflict.${kind}`)}</span>
    {#if answer}<Badge tone="good" icon={Check} label={t('merge.settled')} />{/if}
  </header>
  <div class="scroller">
    <table class="plain">
      {#if headings?.length}
        <thead>
          <tr>
            <td></td>{#each headings as heading, at (at)}<th scope="col">{heading}</th>{/each}
          </tr>
        </thead>
      {/if}
      <tbody>
        {#each SIDES as side (side)}
          <tr class={{ chosen: answer === side || (answer === 'both' && side !== 'base') }}>
            <th scope="row">
              {#if side === 'base'}
                <span class="base muted">{labelOf(side)}</span>
              {:else}
                <label class="row">
                  <input
                    type="radio"
                    name={group}
                    checked={answer === side}
                    onchange={() => onanswer(side)}
                  />{labelOf(side)}
                </label>
              {/if}
            </th>
            {#each conflict[side] ?? [] as text, at (at)}
              <td class={{ stands: stands(side, at), muted: side === 'base' }}>{spell(text)}</td>
            {:else}
              <td class="muted" colspan={headings?.length || 1}>
                <i>
                  {t(conflict[side] ? 'merge.kept' : side === 'base' ? 'conflict.absent' : 'conflict.gone')}
                </i>
              </td>
            {/each}
          </tr>
        {/each}
        {#if kind === 'bothAdded'}
          <tr>
            <th scope="row">
              <label class="row">
                <input
                  type="radio"
                  name={group}
                  checked={answer === 'both'}
                  onchange={() => onanswer('both')}
                />{t('conflict.both')}
              </label>
            </th>
            <td class="muted" colspan={headings!.length}>{t('merge.bothHint')}</td>
          </tr>
        {:else if subject === 'cell' && field.length === 0}
          <tr class={{ chosen: typed !== undefined }}>
            <th scope="row">
              <label class="row">
                <input
                  type="radio"
                  name={group}
                  checked={typed !== undefined}
                  onchange={() => onanswer({ text: conflict.mine![0]! })}
                />
                {t('merge.other')}
              </label>
            </th>
            <td>
              <input
                aria-label={t('merge.otherFor', { name })}
                value={typed ?? ''}
                oninput={({ currentTarget }) => onanswer({ text: currentTarget.value })}
              />
            </td>
          </tr>
        {/if}
      </tbody>
    </table>
  </div>
</section>

<style>
  section {
    padding: var(--s2) var(--s3);
  }
  .open {
    border-color: var(--warn);
  }
  .scroller {
    overflow-x: auto;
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
