<script lang="ts">
  import Checkbox from '../../kit/Checkbox.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';
  import FindingGroup from './FindingGroup.svelte';
  import { findings } from './findings.svelte';

  let showsWaived = $state(false);
  const total = (groups: { count: number }[]) => groups.reduce((sum, { count }) => sum + count, 0);
  const open = $derived(findings.report.filter(({ waived }) => !waived));
  const waived = $derived(findings.report.filter(({ waived }) => waived));
  const owners = $derived(
    [
      ...Map.groupBy(
        open.filter(({ kind }) => kind === 'tbd'),
        ({ owner }) => owner || t('problems.noOwner'),
      ),
    ].map(([owner, groups]) => `${owner} (${total(groups)})`),
  );
</script>

<ProblemList problems={findings.failure} />
{#if owners.length + waived.length > 0}
  <div class="row small muted">
    <span class="grow">{owners.length > 0 ? t('problems.byOwner', { owners: owners.join(' · ') }) : ''}</span>
    {#if waived.length > 0}<Checkbox
        label={t('problems.showWaived', { findings: total(waived) })}
        bind:checked={showsWaived}
      />{/if}
  </div>
{/if}
{#each showsWaived ? [...open, ...waived] : open as group (`${group.rule} ${group.table} ${group.owner} ${group.waived} ${group.findings[0]?.row === undefined}`)}
  <FindingGroup {group} />
{:else}
  <p class="muted">{t(findings.isCurrent ? 'problems.none' : 'problems.checking')}</p>
{/each}

<style>
  div,
  p {
    padding: var(--s1) var(--s2);
  }
</style>
