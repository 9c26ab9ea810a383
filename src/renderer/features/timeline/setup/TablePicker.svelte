<!-- Asks which table a new timeline shows. The answer is its name, or null to start from nothing. -->
<script lang="ts">
  import { optionsByName } from '../../../kit/lists';
  import Modal from '../../../kit/Modal.svelte';
  import SelectField from '../../../kit/SelectField.svelte';
  import { app } from '../../../state/app.svelte';
  import type { Closable } from '../../../state/dialogs.svelte';
  import { t } from '../../../state/words.svelte';
  import { likelyTables } from './likely-tables.svelte';

  const MAX_OFFERED = 6;

  const { close }: Closable<string | null> = $props();
  const likely = $derived(likelyTables());
</script>

<Modal title={t('timeline.newTitle')} width={600} {close}>
  <p class="muted" role="status" tabindex="-1" data-first>
    {t(!likely ? 'setup.looking' : likely.length > 0 ? 'setup.pickTable' : 'setup.noneLikely')}
  </p>
  {#each likely?.slice(0, MAX_OFFERED) ?? [] as { id, name, rows, columns } (id)}
    <button type="button" class="card" aria-label={name} onclick={() => close(name)}>
      <span class="row">
        <b class="grow">{name}</b><span class="small muted">{t('table.rows', { count: rows })}</span>
      </span>
      <span class="small muted clip">{columns.map((column) => column.name).join(', ')}</span>
    </button>
  {/each}
  <SelectField
    label={t(likely?.length ? 'setup.otherTable' : 'setup.anyTable')}
    value=""
    options={[['', t('scenario.chooseTable')], ...optionsByName(app.project!.tables)]}
    onchange={(name) => name && close(name)}
  />
  <button type="button" class="card" aria-label={t('setup.fromNothing')} onclick={() => close(null)}>
    <b>{t('setup.fromNothing')}</b><span class="small muted">{t('setup.fromNothingHelp')}</span>
  </button>
</Modal>

<style>
  p {
    outline: none;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    overflow-wrap: anywhere;
  }
</style>
