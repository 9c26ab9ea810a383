<script lang="ts">
  import { matchColumns } from '../../../core/matching/columns';
  import type { Binding } from '../../../core/project/settings';
  import { freeName } from '../../../core/tables/names';
  import { parseClock, PARTS, TIMELINE_MODEL } from '../../../core/timelines/timeline';
  import { api } from '../../backend/api';
  import Check from '../../kit/Check.svelte';
  import Labelled from '../../kit/Labelled.svelte';
  import Modal from '../../kit/Modal.svelte';
  import InputBinding from '../../scenario/InputBinding.svelte';
  import { app, refreshProject } from '../../state/app.svelte';
  import type { Closable } from '../../state/dialogs.svelte';
  import { notify } from '../../state/notices.svelte';
  import { openTab } from '../../state/tabs.svelte';
  import { t, words } from '../../state/words.svelte';

  const { close }: Closable<void> = $props();
  const { tables, scenarios } = app.project!;
  let name = $state(
    freeName(t('timeline.defaultName'), (taken) => scenarios.some((other) => other.name === taken)),
  );
  let length = $state('10:00');
  let usesTables = $state(false);
  let binding = $state.raw<Binding>({});

  function bind(part: string, { table, fields }: Binding[string]) {
    const [input, head] = [
      app.model(TIMELINE_MODEL)!.inputs[part]!,
      tables.find(({ name: own }) => own === table)!,
    ];
    binding = {
      ...binding,
      [part]: { table, fields: table === binding[part]?.table ? fields : matchColumns(input, head).fields },
    };
  }

  async function save() {
    const { id, warnings } = await api.addTimeline({
      name,
      durationSec: parseClock(length)!,
      binding: usesTables ? binding : {},
      language: words.language,
    });
    await refreshProject();
    close();
    openTab({ kind: 'timelines', id });
    if (warnings.length > 0) notify({ level: 'warning', message: name, problems: warnings });
  }
</script>

<Modal
  title={t('timeline.newTitle')}
  width={usesTables ? 900 : 520}
  {close}
  action={{ label: t('tableForm.create'), run: save, disabled: !name.trim() || !parseClock(length) }}
>
  <div class="pairs">
    <Labelled label={t('common.name')}>
      {#snippet children(id)}<input {id} bind:value={name} />{/snippet}
    </Labelled>
    <Labelled label={t('timeline.length')}>
      {#snippet children(id)}<input {id} bind:value={length} />{/snippet}
    </Labelled>
  </div>
  <p class="small muted">{t('timeline.newHelp')}</p>
  {#if tables.length > 0}<Check label={t('timeline.fromTables')} bind:checked={usesTables} />{/if}
  {#if usesTables}
    <div class="pairs">
      {#each PARTS as part (part)}
        <InputBinding
          input={app.model(TIMELINE_MODEL)!.inputs[part]!}
          bound={binding[part]}
          onchange={(bound) => bind(part, bound)}
        />
      {/each}
    </div>
  {/if}
</Modal>
