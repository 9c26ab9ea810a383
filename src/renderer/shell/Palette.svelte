<script lang="ts">
  import { Command } from 'bits-ui';
  import Modal from '../kit/Modal.svelte';
  import { matchesAllWords } from '../kit/search-list';
  import { app } from '../state/app.svelte';
  import type { MenuItem } from '../state/commands';
  import type { Closable } from '../state/dialogs.svelte';
  import { tryOrNotify } from '../state/notices.svelte';
  import { openTab, TAB_KINDS } from '../state/tabs.svelte';
  import { t } from '../state/words.svelte';

  const { actions, close }: Closable<void> & { actions: MenuItem[] } = $props();

  const places = TAB_KINDS.flatMap((kind) =>
    (app.project?.[kind] ?? []).map(({ id, name }): MenuItem => ({
      label: name,
      hint: t(`shell.${kind}`),
      run: () => openTab({ kind, id }),
    })),
  );
  const items = $derived([...places, ...actions.filter(({ disabled }) => !disabled)]);

  const matches = (_: string, search: string, [label = '']: string[] = []) =>
    Number(matchesAllWords(label, search));

  function choose({ run }: MenuItem) {
    close();
    // The action waits until the palette has released the focus, or Undo would act on the palette's text field.
    setTimeout(() => tryOrNotify(run));
  }
</script>

<Modal title={t('command.palette')} width={560} {close}>
  <Command.Root class="stack" label={t('command.palette')} filter={matches}>
    <Command.Input placeholder={t('shell.paletteHint')} />
    <Command.List style="height: 320px; overflow: auto" aria-label={t('command.palette')}>
      <Command.Viewport>
        <Command.Empty class="muted">{t('shell.noMatch')}</Command.Empty>
        {#each items as item, index (index)}
          <Command.Item
            class="item"
            value={String(index)}
            keywords={[item.label]}
            onSelect={() => choose(item)}
          >
            <span class="grow clip">{item.label}</span><span class="small muted">{item.hint}</span>
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
  </Command.Root>
</Modal>
