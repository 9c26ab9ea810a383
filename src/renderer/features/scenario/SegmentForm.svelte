<script lang="ts">
  import type { Params } from '../../../core/project/settings';
  import type { ModelInfo } from '../../../sdk';
  import { api } from '../../backend/api';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t, text } from '../../state/words.svelte';

  const { model, params, close }: Closable<string> & { model: ModelInfo; params: Params } = $props();
  let name = $state('');
  const settings = $derived(Object.keys(params).map((param) => text(model.params[param]?.label ?? param)));

  async function save() {
    await api.saveSegment({ segment: { name, model: model.name, params } });
    close(name.trim());
  }
</script>

<Modal
  title={t('segment.saveTitle')}
  {close}
  action={{ label: t('common.save'), run: save, disabled: !name.trim() }}
>
  <p class="muted">{t('segment.saveHint', { settings: settings.join(', ') })}</p>
  <TextField label={t('common.name')} bind:value={name} />
</Modal>
