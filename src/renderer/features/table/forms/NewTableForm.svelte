<script lang="ts">
  import { api } from '../../../backend/api';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import FormField from '../../../kit/FormField.svelte';
  import Modal from '../../../kit/Modal.svelte';
  import { applyEdit } from '../../../kit/edits';
  import TextField from '../../../kit/TextField.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { openTab } from '../../../state/tabs.svelte';
  import { t } from '../../../state/words.svelte';

  const { close }: Closable<void> = $props();
  let name = $state('');
  let names = $state('n_ID, s_Name');
  let constants = $state(false);
  const columns = $derived(
    constants
      ? [{ name: 'name' }, { name: 'value', type: 'decimal' as const }]
      : names.split(/[,\t]/).flatMap((column) => (column.trim() ? { name: column.trim() } : [])),
  );

  async function save() {
    const made = await applyEdit(undefined, () => api.addTable({ name, columns, constants }));
    close();
    openTab({ kind: 'tables', id: made!.table });
  }
</script>

<Modal
  title={t('tableForm.newTitle')}
  {close}
  action={{ label: t('tableForm.create'), run: save, disabled: !name.trim() || columns.length === 0 }}
>
  <TextField label={t('common.name')} bind:value={name} />
  <Checkbox label={t('tableForm.constants')} help={t('tableForm.constantsHelp')} bind:checked={constants} />
  {#if !constants}
    <FormField label={t('tableForm.columns')}>
      {#snippet children(id)}
        <input {id} bind:value={names} />
        <p class="small muted">{t('tableForm.columnsHelp')}</p>
      {/snippet}
    </FormField>
  {/if}
</Modal>
