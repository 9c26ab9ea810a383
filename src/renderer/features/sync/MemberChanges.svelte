<!-- Says which files of a set came, went, were renamed or were changed. -->
<script lang="ts">
  import type { MemberChange } from '../../../main/sources/set-changes';
  import Badge from '../../kit/Badge.svelte';
  import { t } from '../../state/words.svelte';

  const TONES = { added: 'good', removed: 'bad', renamed: 'warn', changed: 'plain' } as const;
  const NAMED = 12;

  const { changes }: { changes: MemberChange[] } = $props();
  const byState = $derived(Map.groupBy(changes, ({ state }) => state));
</script>

<ul aria-label={t('sync.members')}>
  {#each Object.keys(TONES) as MemberChange['state'][] as state (state)}
    {const files = $derived(byState.get(state) ?? [])}
    {#if files.length > 0}
      <li class="row">
        <Badge tone={TONES[state]} label={t(`memberState.${state}`)} />
        <span class="grow">
          {files
            .slice(0, NAMED)
            .map(({ name, oldName }) => (oldName ? `${oldName} → ${name}` : name))
            .join(', ')}
          {#if files.length > NAMED}{t('common.andMore', { count: files.length - NAMED })}{/if}
        </span>
      </li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: var(--s1);
  }
  li {
    align-items: baseline;
  }
</style>
