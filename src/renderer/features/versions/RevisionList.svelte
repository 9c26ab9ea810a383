<script lang="ts">
  import Button from '../../kit/Button.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';
  import { askForRevision, type GitRevisions } from '../diff/revisions.svelte';

  const { git, selected, onselect }: { git: GitRevisions; selected: string; onselect(id: string): void } =
    $props();
  const groups = $derived(Map.groupBy(git.entries, ({ isRef }) => (isRef ? 'branches' : 'commits')));

  async function ask() {
    const version = await askForRevision();
    if (version) onselect(version);
  }
</script>

<div class="stack tight top">
  <p class="small muted">{t('versions.gitHelp')}</p>
  <ProblemList problems={git.problems} />
  <div><Button label={t('versions.otherRevision')} onclick={ask} /></div>
</div>
{#each groups as [kind, entries] (kind)}
  <h3 class="small muted">{t(`versions.${kind}`)}</h3>
  <ul aria-label={t(`versions.${kind}`)}>
    {#each entries as { id, title, detail } (id)}
      <li>
        <button class="item" aria-current={id === selected} onclick={() => onselect(id)}>
          <span class="grow">
            <span class="clip title" {title}>{title}</span>
            <span class="clip small muted" title={detail}>{detail}</span>
          </span>
        </button>
      </li>
    {/each}
  </ul>
{/each}

<style>
  .top,
  h3 {
    padding: var(--s2) var(--s2) var(--s1);
  }
  .item {
    height: 46px;
  }
  span {
    display: block;
  }
  .title {
    font-weight: 600;
  }
</style>
