<script lang="ts">
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { problemsOf, type Problem } from '../../core/base/problems';
  import { wasCancelled } from '../backend/api';
  import { t } from '../state/words.svelte';
  import Button from './Button.svelte';
  import CloseButton from './CloseButton.svelte';
  import ProblemList from './ProblemList.svelte';

  interface Props {
    title: string;
    width?: number;
    /** Whether it takes up nearly all of the window, however little it holds. */
    fills?: boolean;
    /**
     * The main button. If `run` throws, the error is shown and the dialog stays open with everything that was
     * entered.
     */
    action?: { label: string; disabled?: boolean; run(): unknown };
    close(): void;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, width = 480, fills, action, close, children, footer }: Props = $props();
  let problems = $state.raw<Problem[]>([]);
  let busy = $state(false);
  let form: HTMLFormElement;

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy || !action || action.disabled) return;
    busy = true;
    problems = [];
    try {
      await action.run();
    } catch (error) {
      if (!wasCancelled(error)) problems = problemsOf(error);
    }
    busy = false;
  }

  function focusFirstField(event: Event) {
    const field = form.querySelector<HTMLElement>('[data-first], .body :is(input, select, textarea)');
    if (!field) return;
    event.preventDefault();
    field.focus();
  }
</script>

<Dialog.Root open onOpenChange={() => close()}>
  <Dialog.Portal>
    <Dialog.Overlay class="modal-overlay" />
    <Dialog.Content
      class={['modal floating', { fills }]}
      style="width: {width}px"
      interactOutsideBehavior={action ? 'ignore' : 'close'}
      onOpenAutoFocus={focusFirstField}
    >
      <form bind:this={form} onsubmit={submit}>
        <div class="head row">
          <Dialog.Title class="grow modal-title" level={2}>{title.replace(/…$/, '')}</Dialog.Title>
          <CloseButton label={t('common.close')} onclick={() => close()} />
        </div>
        <div class="body stack">{@render children()}</div>
        {#if problems.length > 0}<div class="problems"><ProblemList {problems} /></div>{/if}
        {#if action}
          <div class="foot row">
            <div class="grow row">{@render footer?.()}</div>
            <Button label={t('common.cancel')} onclick={() => close()} />
            <Button look="primary" type="submit" label={action.label} disabled={busy || action.disabled} />
          </div>
        {/if}
      </form>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global(.modal-overlay) {
    position: fixed;
    z-index: 20;
    inset: 0;
    background: rgb(10 14 22 / 0.4);
  }
  :global(.modal) {
    position: fixed;
    top: 6vh;
    left: 50%;
    max-width: 96vw;
    translate: -50%;
    outline: none;
  }
  :global(.modal.fills) {
    top: 2vh;
    max-width: 98vw;
  }
  :global(.fills) > form {
    height: 96vh;
    max-height: none;
  }
  :global(.fills) > form > .body {
    flex: 1;
    padding-bottom: var(--s3);
  }
  :global(.modal-title) {
    font-size: 15px;
    font-weight: 600;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 88vh;
  }
  .head,
  .foot {
    padding: var(--s3) var(--s4);
  }
  .foot {
    border-top: 1px solid var(--line);
  }
  .body {
    padding: var(--s1) var(--s4) var(--s4);
    overflow: auto;
  }
  .problems {
    flex: none;
    max-height: 25vh;
    padding: var(--s2) var(--s4);
    overflow: auto;
  }
</style>
