<!-- Names the files that a write would delete, and asks the user to agree. -->
<script lang="ts">
  import Checkbox from '../../kit/Checkbox.svelte';
  import { t } from '../../state/words.svelte';

  /** `agreed` has the names that were on show when the user agreed, so consent never covers another file. */
  let { names, agreed = $bindable() }: { names: string[]; agreed: string[] } = $props();
</script>

{#if names.length > 0}
  <section class="stack tight" aria-label={t('sync.deletes', { count: names.length })}>
    <p>{t('sync.deletes', { count: names.length })}</p>
    <ul class="row wrap scrolls">
      {#each names as name, at (at)}<li><b>{name}</b></li>{/each}
    </ul>
    <Checkbox
      label={t('sync.agreeToDelete', { count: names.length })}
      help={t('sync.deleteHelp')}
      checked={names.every((name) => agreed.includes(name))}
      onchange={(isOn) => (agreed = isOn ? names : [])}
    />
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--bad-soft);
  }
  ul {
    gap: 0 var(--s4);
    max-height: 5lh;
    overflow-wrap: anywhere;
  }
</style>
