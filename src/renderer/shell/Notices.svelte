<!-- Shows the notices in a strip of their own, so that they never cover what the user is working on. -->
<script lang="ts">
  import Button from '../kit/Button.svelte';
  import CloseButton from '../kit/CloseButton.svelte';
  import ProblemList from '../kit/ProblemList.svelte';
  import { tryOrNotify, dismissNotice, notices } from '../state/notices.svelte';
  import { t } from '../state/words.svelte';
</script>

<div class="notices" aria-live="polite">
  {#each notices as { id, level, message, problems = [], action } (id)}
    <div class={['notice row', level]}>
      <div class="grow content">
        {#if message}<p>{message}</p>{/if}
        <ProblemList {problems} level={level === 'error' ? 'error' : 'warning'} />
      </div>
      {#if action}<Button
          label={action.label}
          onclick={() => (dismissNotice(id), tryOrNotify(action.run))}
        />{/if}
      <CloseButton label={t('common.dismiss')} onclick={() => dismissNotice(id)} />
    </div>
  {/each}
</div>

<style>
  .notices {
    max-height: 30vh;
    overflow: auto;
  }
  .notice {
    align-items: start;
    padding: var(--s1) var(--s2);
    border-top: 1px solid var(--line);
    background: var(--accent-soft);
  }
  .warning {
    background: var(--warn-soft);
  }
  .error {
    background: var(--bad-soft);
  }
  p,
  .content > :global(div) {
    padding: 5px var(--s2);
  }
</style>
