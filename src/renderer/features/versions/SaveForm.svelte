<script lang="ts">
  import { api } from '../../backend/api';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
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
  <TextField
    label={t('versions.message')}
    placeholder={t('versions.messageHint')}
    bind:value={fields.message}
  />
  <div class="two-columns">
    <TextField label={t('versions.name')} bind:value={fields.name} />
    <TextField label={t('versions.author')} bind:value={fields.author} />
  </div>
</Modal>
