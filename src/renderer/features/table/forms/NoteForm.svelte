<script lang="ts">
  import { untrack } from 'svelte';
  import { MARKS, type Mark } from '../../../../core/tables/table';
  import { api } from '../../../backend/api';
  import FormField from '../../../kit/FormField.svelte';
  import { translatedOptions } from '../../../kit/lists';
  import Modal from '../../../kit/Modal.svelte';
  import { applyEdit } from '../../../kit/edits';
  import SelectField from '../../../kit/SelectField.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import type { TableEditor } from '../state/editor.svelte';

  const { editor, close }: Closable<void> & { editor: TableEditor } = $props();
  const { selected, placed, column, address, selection } = untrack(() => editor);
  const before = placed?.row.tags?.[column!.id] ?? {};
  let note = $state(before.note ?? '');
  let mark = $state<Mark | ''>(before.mark ?? '');

  async function save() {
    // A field that the user did not change is not sent, so each selected cell keeps its own note or mark.
    const changes = {
      note: note === (before.note ?? '') ? undefined : note,
      mark: mark === (before.mark ?? '') ? undefined : mark || null,
    };
    await applyEdit(editor, () => api.noteCells({ ...selected, ...changes }));
    close();
  }
</script>

<Modal
  title={selection.isSingle ? address : t('note.onSelection')}
  {close}
  action={{ label: t('common.save'), run: save }}
>
  <FormField label={t('note.note')}>
    {#snippet children(id)}<textarea {id} class="prose" rows="4" bind:value={note}></textarea>{/snippet}
  </FormField>
  <SelectField
    label={t('note.mark')}
    bind:value={mark}
    options={[['', t('note.noMark')], ...translatedOptions('mark', MARKS)]}
  />
</Modal>
