<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../../../backend/api';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import FormField from '../../../kit/FormField.svelte';
  import { toggled } from '../../../kit/lists';
  import Modal from '../../../kit/Modal.svelte';
  import Select from '../../../kit/Select.svelte';
  import { applyEdit } from '../../../kit/edits';
  import TextField from '../../../kit/TextField.svelte';
  import type { TableInfo } from '../../../state/app.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';

  const props: Closable<void> & { table: TableInfo } = $props();
  const { table, close } = untrack(() => props);
  let name = $state(table.name);
  let key = $state.raw(table.key);
  let constants = $state(String(table.constants ?? ''));

  async function save() {
    await applyEdit(undefined, () =>
      api.editTable({ table: table.id, name, key, constants: constants === '' ? null : Number(constants) }),
    );
    close();
  }
</script>

<Modal
  title={t('tableForm.editTitle')}
  {close}
  action={{ label: t('common.save'), run: save, disabled: !name.trim() }}
>
  <TextField label={t('common.name')} bind:value={name} />
  <fieldset>
    <legend class="small muted">{t('tableForm.key')}</legend>
    <div class="checks">
      {#each table.columns as { id, name } (id)}
        <Checkbox
          label={name}
          checked={key.includes(id)}
          onchange={(isKey) => (key = toggled(key, id, isKey))}
        />
      {/each}
    </div>
  </fieldset>
  <FormField label={t('tableForm.constants')}>
    {#snippet children(id)}
      <Select
        {id}
        bind:value={constants}
        options={[
          ['', t('tableForm.noConstants')],
          ...table.columns
            .filter(({ id }) => !key.includes(id))
            .map(({ id, name }) => [String(id), t('tableForm.valuesIn', { name })] as const),
        ]}
      />
      <p class="small muted">{t('tableForm.constantsHelp')}</p>
    {/snippet}
  </FormField>
</Modal>

<style>
  .checks {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
    gap: 2px var(--s2);
    max-height: 200px;
    overflow: auto;
  }
</style>
