<script lang="ts">
  import Button from '../../kit/Button.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import { t } from '../../state/words.svelte';
  import { askForRevision, type GitRevisions } from '../diff/revisions.svelte';

  /** More branches than this would push the commits out of sight. */
  const FIRST_REFS = 4;

  const { git, selected, onselect }: { git: GitRevisions; selected: string; onselect(id: string): void } =
    $props();
  let showsAllRefs = $state(false);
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
  {const shown = $derived(kind === 'commits' || showsAllRefs ? entries : entries.slice(0, FIRST_REFS))}
  <h3 class="small muted">{t(`versions.${kind}`)}</h3>
  <ul aria-label={t(`versions.${kind}`)}>
    {#each shown as { id, title, detail } (id)}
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
  {#if shown.length < entries.length}<Button
      look="quiet"
      label={t('versions.showMore')}
      onclick={() => (showsAllRefs = true)}
    />{/if}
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
