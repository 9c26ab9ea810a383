<script lang="ts">
  import { gitVersion, revisionIn } from '../../../core/history/revision';
  import { api } from '../../backend/api';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t } from '../../state/words.svelte';

  /** It closes with the version's name, such as `git:main`. */
  const { close }: Closable<string> = $props();
  let typed = $state('');

  async function run() {
    const version = gitVersion(revisionIn(typed.trim()) ?? typed.trim());
    await api.describeRevision({ version });
    close(version);
  }
</script>

<Modal
  title={t('versions.otherRevision')}
  {close}
  action={{ label: t('versions.useRevision'), disabled: !typed.trim(), run }}
>
  <p class="muted">{t('versions.revisionHelp')}</p>
  <TextField label={t('versions.revision')} bind:value={typed} />
</Modal>
