<script lang="ts">
  import { untrack } from 'svelte';
  import type { Filter } from '../../../../core/queries/view';
  import type { Column } from '../../../../core/tables/table';
  import { api } from '../../../backend/api';
  import Button from '../../../kit/Button.svelte';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import Modal from '../../../kit/Modal.svelte';
  import TextField from '../../../kit/TextField.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';

  const props: Closable<void> & { editor: TableEditor; column: Column } = $props();
  const { editor, column, close } = untrack(() => props);
  const { rows } = editor;
  const before = rows.view.filters.find((filter) => filter.column === column.id);
  let condition = $state(before?.condition ?? '');
  /** The values to show. Undefined means all of them. */
  let values = $state.raw(before?.values);
  const found = liveQuery(() => () => api.columnValues({ table: editor.id, column: column.id }));
  const texts = $derived(found.answer?.choices.map(({ text }) => text) ?? []);

  async function apply(filter?: Filter) {
    await rows.setView({
      filters: [...rows.view.filters.filter((other) => other !== before), ...(filter ? [filter] : [])],
    });
    close();
    editor.goTo({ row: 0, column: editor.selection.cursor.column });
  }

  const run = () => apply(values || condition.trim() ? { column: column.id, values, condition } : undefined);

  function tick(text: string, isShown: boolean) {
    const others = (values ?? texts).filter((other) => other !== text);
    values = !isShown ? others : others.length + 1 === texts.length ? undefined : [...others, text];
  }
</script>

<Modal
  title={t('filter.title', { name: column.name })}
  width={420}
  {close}
  action={{ label: t('common.apply'), run }}
>
  <TextField label={t('filter.condition')} placeholder={t('filter.conditionHint')} bind:value={condition} />
  {#if found.answer && found.answer.count === texts.length}
    <Checkbox
      label={t('filter.all')}
      checked={!values}
      onchange={(isAll) => (values = isAll ? undefined : [])}
    />
    <div class="values" role="group" aria-label={t('filter.values')}>
      {#each found.answer.choices as { text, count } (text)}
        <div class="row">
          <div class="grow">
            <Checkbox
              label={text || t('filter.empty')}
              checked={values?.includes(text) ?? true}
              onchange={(isShown) => tick(text, isShown)}
            />
          </div>
          <span class="small muted">{count}</span>
        </div>
      {/each}
    </div>
  {:else if found.answer}
    <p class="small muted">{t('filter.tooMany', { values: found.answer.count })}</p>
  {/if}
  <p class="small muted">{t('table.viewOnly')}</p>
  {#snippet footer()}
    {#if before}<Button look="quiet" label={t('filter.remove')} onclick={() => apply()} />{/if}
  {/snippet}
</Modal>

<style>
  .values {
    display: grid;
    gap: 2px;
    max-height: 260px;
    padding: var(--s2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow: auto;
  }
</style>
