<script lang="ts">
  import { api } from '../../backend/api';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';

  /** `from` is the id of the version that the variant starts from. */
  const { from, close }: Closable<void> & { from?: string } = $props();
  let name = $state('');
  const run = () => api.addVariant({ name, from }).then(() => close());
</script>

<Modal
  title={t('versions.newVariant')}
  {close}
  action={{ label: t('versions.startVariant'), disabled: !name.trim(), run }}
>
  <p class="muted">{t('versions.variantHelp')}</p>
  <TextField label={t('common.name')} placeholder={t('versions.variantHint')} bind:value={name} />
</Modal>
