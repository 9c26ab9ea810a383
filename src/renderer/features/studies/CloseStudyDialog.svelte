<!--
  Asks before closing a study with unsaved settings, which undo cannot restore. Save and discard both return true.
-->
<script lang="ts">
  import { nameProblem } from '../../../core/project/field-problems';
  import Button from '../../kit/Button.svelte';
  import FieldProblem from '../../kit/FieldProblem.svelte';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';
  import type { StudyEditor } from './editor.svelte';

  const { editor, id, close }: Closable<boolean> & { editor: StudyEditor; id: number } = $props();
  const study = $derived(editor.study);

  async function save() {
    await editor.save(id);
    close(true);
  }
</script>

<Modal
  title={t('study.closeTitle')}
  {close}
  action={{ label: t('study.save'), disabled: !editor.canBeSaved, run: save }}
>
  <p>{t('study.closeHelp')}</p>
  <TextField label={t('common.name')} problem={nameProblem(study.name)} bind:value={study.name} />
  <FieldProblem problem={Object.values(editor.problems).find(Boolean)} />
  {#snippet footer()}<Button look="quiet" label={t('study.discard')} onclick={() => close(true)} />{/snippet}
</Modal>
