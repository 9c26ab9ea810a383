<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { explain } from '../../../core/i18n/explain';
  import type { Finding, FindingGroup } from '../../../core/rules/report';
  import { api } from '../../backend/api';
  import { showDialog } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { revealCell } from '../../state/tabs.svelte';
  import { t, words } from '../../state/words.svelte';
  import WaiveForm from './WaiveForm.svelte';

  const PAGE = 20;

  const { group }: { group: FindingGroup } = $props();
  let listed = $state(5);
  const Icon = $derived(
    group.waived ? CircleCheck : group.severity === 'error' ? CircleAlert : TriangleAlert,
  );
  const title = $derived([group.name ?? t(`rule.${group.kind}`), group.owner].filter(Boolean).join(' · '));

  const waive = (finding: Finding) => showDialog(WaiveForm, { group, finding });
</script>

<section class={group.waived ? 'waived' : group.severity} aria-label="{title} · {group.tableName}">
  <h3 class="row">
    <Icon size={14} aria-label={t(group.waived ? 'problems.waived' : `severity.${group.severity}`)} />
    {title}<span class="muted">{group.tableName} · {t('problems.found', { count: group.count })}</span>
  </h3>
  <ul>
    {#each group.findings.slice(0, listed) as finding, index (index)}
      {const { problem, row, column, waiver } = $derived(finding)}
      <li class="row">
        <button class="item grow" onclick={() => revealCell({ table: group.table, row, column })}>
          <span class="place clip">{problem.place}</span>
          <span class="grow">
            {explain(problem, words)}
            {#if waiver}<i class="muted">{waiver.reason}</i>{/if}
          </span>
        </button>
        {#if waiver}
          <button class="link small" onclick={() => tryOrNotify(() => api.unwaive({ id: waiver.id }))}>
            {t('problems.unwaive')}
          </button>
        {:else}
          <button class="link small" onclick={() => waive(finding)}>{t('problems.waive')}</button>
        {/if}
      </li>
    {/each}
    {#if group.count > listed}
      <li>
        <button
          class="item muted"
          disabled={listed >= group.findings.length}
          onclick={() => (listed += PAGE)}
        >
          {t('common.andMore', { count: group.count - Math.min(listed, group.findings.length) })}
        </button>
      </li>
    {/if}
  </ul>
</section>

<style>
  h3 {
    padding: var(--s1) var(--s2) 0;
  }
  h3 span {
    font-weight: normal;
  }
  .error h3 :global(svg) {
    color: var(--bad);
  }
  .warning h3 :global(svg) {
    color: var(--warn);
  }
  ul {
    padding: 0 var(--s2) 0 22px;
  }
  .item {
    min-height: 24px;
  }
  .place {
    flex: none;
    min-width: min(320px, 40%);
    max-width: 50%;
    color: var(--accent);
  }
  .link {
    flex: none;
  }
</style>
