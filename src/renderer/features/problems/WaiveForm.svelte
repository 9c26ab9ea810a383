<script lang="ts">
  import { explain } from '../../../core/i18n/explain';
  import type { Finding, FindingGroup } from '../../../core/rules/report';
  import { api } from '../../backend/api';
  import Checkbox from '../../kit/Checkbox.svelte';
  import Modal from '../../kit/Modal.svelte';
  import TextField from '../../kit/TextField.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { t, words } from '../../state/words.svelte';

  const { group, finding, close }: Closable<void> & { group: FindingGroup; finding: Finding } = $props();
  let reason = $state('');
  let isWhole = $state(false);

  async function save() {
    const { row, column } = finding;
    await api.waive({ rule: group.rule, table: group.table, reason, column, row: isWhole ? undefined : row });
    close();
  }
</script>

<Modal
  title={t('problems.waiveTitle')}
  {close}
  action={{ label: t('problems.waiveAction'), run: save, disabled: !reason.trim() }}
>
  <p><b>{finding.problem.place}</b> {explain(finding.problem, words)}</p>
  <TextField label={t('problems.reason')} bind:value={reason} />
  {#if finding.row !== undefined}
    <Checkbox
      label={t('problems.waiveColumn', { name: finding.columnName ?? '' })}
      help={t('problems.waiveHelp')}
      bind:checked={isWhole}
    />
  {/if}
</Modal>
