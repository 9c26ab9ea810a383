<script lang="ts">
  import type { Usage } from '../../../../core/usages/usages';
  import { api } from '../../../backend/api';
  import { app } from '../../../state/app.svelte';
  import { byValue } from '../../../state/by-value.svelte';
  import { liveQuery } from '../../../state/live-query.svelte';
  import { showDialog } from '../../../state/dialogs.svelte';
  import { openTab, revealCell } from '../../../state/tabs.svelte';
  import { t } from '../../../state/words.svelte';
  import RuleForm from '../../problems/RuleForm.svelte';

  const { title, table, row, column }: { title: string; table: number; row?: number; column?: number } =
    $props();
  const isInWorkbook = $derived(app.project?.tables.find(({ id }) => id === table)?.hasFormulas);
  const request = byValue(() => ({ table, row, column }));
  const found = liveQuery(() => {
    const wanted = request();
    void app.project?.snapshot;
    return () => api.findUsages(wanted);
  });

  function goTo({ collection, id, cell, column }: Usage) {
    const { rules, scenarios, targets, segments } = app.project!;
    if (collection === 'tables') return revealCell(cell ?? { table: id, column });
    if (collection === 'rules') return showDialog(RuleForm, { rule: rules.find((rule) => rule.id === id) });
    if (collection === 'studies') return openTab({ kind: collection, id });
    const named = targets.find((target) => collection === 'targets' && target.id === id)?.scenario;
    const model = segments.find((segment) => collection === 'segments' && segment.id === id)?.model;
    const scenario = scenarios.find((other) =>
      collection === 'scenarios' ? other.id === id : other.name === named || other.model === model,
    );
    if (scenario) openTab({ kind: 'scenarios', id: scenario.id });
  }
</script>

<section aria-label={title}>
  <h3 class="small muted">{title}</h3>
  <ul>
    {#each found.answer?.usages ?? [] as usage, index (index)}
      <li class="row">
        <button class="link clip" onclick={() => goTo(usage)}>{usage.name}</button>
        <span class="small muted">{t(`usage.${usage.collection}`)}</span>
      </li>
    {:else}
      <li class="muted">
        {found.answer ? t(isInWorkbook ? 'details.unusedInWorkbook' : 'details.unused') : ''}
      </li>
    {/each}
    {#if found.answer && found.answer.count > found.answer.usages.length}
      <li class="muted">{t('common.andMore', { count: found.answer.count - found.answer.usages.length })}</li>
    {/if}
  </ul>
</section>

<style>
  li {
    justify-content: space-between;
    min-height: 22px;
  }
  li span {
    flex: none;
  }
  .link {
    text-decoration: none;
  }
</style>
