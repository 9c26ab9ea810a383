<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Badge from '../../kit/Badge.svelte';
  import Button from '../../kit/Button.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { showDialog } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';
  import { findings } from './findings.svelte';
  import RuleForm from './RuleForm.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const countOf = (id: number) =>
    findings.report.find(({ rule, waived }) => rule === id && !waived)?.count ?? 0;
</script>

<div class="row">
  <p class="grow small muted">{t('rules.builtIn')}</p>
  <Button
    icon={Plus}
    label={t('command.newRule')}
    disabled={project.tables.length === 0}
    onclick={() => showDialog(RuleForm, {})}
  />
</div>
<ul>
  {#each project.rules as rule (rule.id)}
    {const count = $derived(countOf(rule.id))}
    <li>
      <button class="item" onclick={() => showDialog(RuleForm, { rule })}>
        <b class="clip">{rule.name}</b>
        <span class="grow muted clip">{rule.table} · {t(`rule.${rule.kind}`)} · {rule.value}</span>
        {#if count > 0}
          <Badge tone={rule.severity === 'error' ? 'bad' : 'warn'} label={t('problems.found', { count })} />
        {:else if findings.isCurrent}
          <Badge tone="good" label={t('rules.holds')} />
        {/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  div {
    padding: var(--s1) 0 var(--s1) var(--s2);
  }
</style>
