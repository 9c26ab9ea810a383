<script lang="ts" module>
  import type { Params } from '../../../core/project/settings';

  export interface Choice {
    model: string;
    params?: Params;
  }
</script>

<script lang="ts">
  import type { Question } from '../../../sdk';
  import Button from '../../kit/Button.svelte';
  import Modal from '../../kit/Modal.svelte';
  import { app } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text } from '../../state/words.svelte';
  import { addModel, newModel } from '../models/actions';

  const { close }: Closable<Choice> = $props();
  const questions = $derived(
    app.models.flatMap(({ name, label, questions: own }) =>
      (own ?? [{ label, help: t('guide.ownModel') }]).map((question: Question) => ({
        ...question,
        model: name,
      })),
    ),
  );

  async function withOwn(add: typeof newModel) {
    const model = await tryOrNotify(add);
    if (model) close({ model });
  }
</script>

<Modal title={t('guide.title')} width={880} {close}>
  <div class="questions">
    {#each questions as { label, help, model, params }, index (index)}
      <button
        type="button"
        class="card"
        data-first={index === 0 || undefined}
        onclick={() => close({ model, params })}
      >
        <b>{text(label)}</b><span class="muted">{text(help ?? '')}</span>
      </button>
    {/each}
  </div>
  <div class="row">
    <p class="grow muted">{t('guide.noneFits')}</p>
    <Button label={t('command.addModel')} onclick={() => withOwn(addModel)} />
    <Button label={t('command.newModel')} onclick={() => withOwn(newModel)} />
  </div>
</Modal>

<style>
  .questions {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--s3);
  }
  .card {
    display: grid;
    align-content: start;
    gap: var(--s1);
  }
</style>
