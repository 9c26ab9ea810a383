<!--
  Replaces a screen, pane or dialog that has thrown with an error message, so that the rest of the window still
  works.
-->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { problemsOf } from '../../core/base/problems';
  import { app } from '../state/app.svelte';
  import { dock } from '../state/screen.svelte';
  import { tabs } from '../state/tabs.svelte';
  import { t } from '../state/words.svelte';
  import Button from './Button.svelte';
  import Modal from './Modal.svelte';
  import ProblemList from './ProblemList.svelte';

  interface Props {
    children: Snippet;
    /** Pass this when wrapping a dialog, so that the error is shown in a dialog too. */
    close?(): void;
  }

  const { children, close }: Props = $props();
  let reset: (() => void) | undefined;

  function onerror(error: unknown, resetBoundary: () => void) {
    console.error('A screen failed.', error);
    reset = resetBoundary;
  }

  function retry() {
    const once = reset;
    reset = undefined;
    once?.();
  }

  // Retries when the project, tab or pane changes, because that often removes the cause.
  $effect(() => {
    void [app.project, tabs.active, dock.pane];
    untrack(retry);
  });
</script>

<svelte:boundary {onerror}>
  {@render children()}
  {#snippet failed(error)}
    {#if close}
      <Modal title={t('shell.failed')} {close} action={{ label: t('shell.tryAgain'), run: retry }}>
        <p>{t('shell.nothingLost')}</p>
        <ProblemList problems={problemsOf(error)} />
      </Modal>
    {:else}
      <div class="stack">
        <h2>{t('shell.failed')}</h2>
        <p>{t('shell.nothingLost')}</p>
        <ProblemList problems={problemsOf(error)} />
        <p><Button label={t('shell.tryAgain')} onclick={retry} /></p>
      </div>
    {/if}
  {/snippet}
</svelte:boundary>

<style>
  div {
    max-height: 100%;
    padding: var(--s4);
    overflow: auto;
  }
</style>
