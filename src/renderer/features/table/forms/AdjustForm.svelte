<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../../../backend/api';
  import FormulaField from '../../../kit/FormulaField.svelte';
  import Modal from '../../../kit/Modal.svelte';
  import NumberField from '../../../kit/NumberField.svelte';
  import ProblemList from '../../../kit/ProblemList.svelte';
  import { applyEdit } from '../../../kit/edits';
  import { liveQuery } from '../../../state/live-query.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';

  const { editor, close }: Closable<void> & { editor: TableEditor } = $props();
  const { selected } = untrack(() => editor);
  let formula = $state('');
  let step = $state<number | null>(null);
  let total = $state<number | null>(null);
  const positive = (value: number | null) => (value && value > 0 ? value : undefined);
  const adjustment = $derived({ ...selected, formula, step: positive(step), total: positive(total) });
  const isSet = $derived(formula.trim() !== '' || Boolean(adjustment.step ?? adjustment.total));
  const preview = liveQuery(() => {
    const request = adjustment;
    return isSet && (() => api.tryAdjustment(request));
  });

  async function apply() {
    await applyEdit(editor, (consent) => api.adjustCells({ ...adjustment, ...consent }));
    close();
  }
</script>

<Modal
  title={t('adjust.title')}
  width={520}
  {close}
  action={{ label: t('common.apply'), run: apply, disabled: !isSet }}
>
  <div class="two-columns">
    <FormulaField
      label={t('adjust.formula')}
      table={editor.table.name}
      names={[{ name: 'value', text: t('adjust.value') }]}
      value={formula}
      placeholder="*1.1"
      onchange={(text) => (formula = text)}
    />
    <NumberField
      label={t('adjust.step')}
      optional
      isLive
      value={step}
      onchange={(number) => (step = number)}
    />
    <NumberField
      label={t('adjust.total')}
      optional
      isLive
      value={total}
      onchange={(number) => (total = number)}
    />
  </div>
  <p class="small muted">{t('adjust.help')}</p>
  <ProblemList problems={preview.problems} level="warning" />
  {#if preview.answer}
    <p class="card" role="status">
      {#each preview.answer.shown as { before, after }, index (index)}<span>
          {before} → <b>{after}</b>
        </span>{/each}
      <span class="muted">{t('adjust.cells', { count: preview.answer.count })}</span>
    </p>
  {/if}
</Modal>

<style>
  .card {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1) var(--s4);
  }
</style>
