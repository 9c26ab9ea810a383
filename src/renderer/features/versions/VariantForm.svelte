<script lang="ts">
  import { api } from '../../backend/api';
  import FormField from '../../kit/FormField.svelte';
  import Modal from '../../kit/Modal.svelte';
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
  <FormField label={t('common.name')}>
    {#snippet children(id)}<input {id} placeholder={t('versions.variantHint')} bind:value={name} />{/snippet}
  </FormField>
</Modal>
