<script lang="ts">
  import Modal from '../kit/Modal.svelte';
  import type { Closable } from '../state/dialogs.svelte';
  import { t } from '../state/words.svelte';

  const { formula, text, close }: Closable<boolean> & { formula: string; text: string } = $props();
</script>

<Modal
  title={t('table.overwriteTitle')}
  {close}
  action={{ label: t('table.overwrite'), run: () => close(true) }}
>
  <p>{t('table.overwriteHint', { formula, text })}</p>
</Modal>
