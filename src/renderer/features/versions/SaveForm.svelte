<script lang="ts">
  import { api } from '../../backend/api';
  import FormField from '../../kit/FormField.svelte';
  import Modal from '../../kit/Modal.svelte';
  import { app } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';

  const { close }: Closable<void> = $props();
  const fields = $state({ message: '', name: '', author: app.info?.author ?? '' });

  async function run() {
    const [name, author] = [fields.name, fields.author].map((text) => text.trim() || undefined);
    await api.saveVersion({ message: fields.message, name, author });
    if (author !== app.info?.author) await api.savePreferences({ author });
    close();
  }
</script>

<Modal
  title={t('versions.save')}
  {close}
  action={{ label: t('common.save'), disabled: !fields.message.trim(), run }}
>
  <FormField label={t('versions.message')}>
    {#snippet children(id)}<input
        {id}
        placeholder={t('versions.messageHint')}
        bind:value={fields.message}
      />{/snippet}
  </FormField>
  <div class="two-columns">
    <FormField label={t('versions.name')}>
      {#snippet children(id)}<input {id} bind:value={fields.name} />{/snippet}
    </FormField>
    <FormField label={t('versions.author')}>
      {#snippet children(id)}<input {id} bind:value={fields.author} />{/snippet}
    </FormField>
  </div>
</Modal>
