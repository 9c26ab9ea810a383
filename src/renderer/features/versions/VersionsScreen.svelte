<script lang="ts">
  import { WORKING } from '../../../core/history/graph';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import MoreMenu from '../../kit/MoreMenu.svelte';
  import Select from '../../kit/Select.svelte';
  import Split from '../../kit/Split.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { commandItem, runCommand, type MenuItem } from '../../state/commands';
  import { showDialog } from '../../state/dialogs.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { versionHistory } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import DiffView from '../diff/DiffView.svelte';
  import ImpactCard from '../impact/ImpactCard.svelte';
  import { proposeChanges } from '../proposals/actions';
  import { mergeVersion, restore } from './actions';
  import VariantForm from './VariantForm.svelte';
  import VersionList from './VersionList.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const states = versionHistory(() => project);
  let chosen = $state<{ before?: string; after: string }>({ after: WORKING });

  const find = (id?: string) => states.entries.find((entry) => entry.id === id);
  const entry = $derived(find(chosen.after) ?? states.entries[0]!);
  /** By default a version is compared with its parent, and another variant with the working state. */
  const usual = $derived(
    entry.kind === 'working'
      ? project.baseline.id
      : entry.kind === 'variant'
        ? WORKING
        : (entry.parents[0] ?? entry.id),
  );
  const before = $derived(find(chosen.before)?.id ?? usual);

  const more = (): MenuItem[][] => [
    entry.kind === 'variant'
      ? [{ label: t('versions.deleteVariant'), run: () => api.deleteVariant({ name: entry.id }) }]
      : [
          { label: t('versions.variantFromHere'), run: () => showDialog(VariantForm, { from: entry.id }) },
          {
            label: t('versions.mergeIn', { name: entry.title }),
            run: () => mergeVersion(entry.id, entry.title),
          },
        ],
  ];
</script>

<Split name="versions" size={Math.min(30, 38_000 / window.innerWidth)}>
  {#snippet first()}
    <aside class="pane">
      <div class="row">
        <h2 class="grow">{t('versions.history')}</h2>
        <MoreMenu
          groups={() => [[commandItem('newVariant'), commandItem('mergeCopy'), commandItem('compareFiles')]]}
        />
      </div>
      <VersionList entries={states.entries} selected={entry.id} onselect={(after) => (chosen = { after })} />
    </aside>
  {/snippet}
  {#snippet second()}
    <section class="pane stack padded" aria-label={t('shell.versions')}>
      <header class="row">
        <div class="grow">
          <h1>{entry.title}</h1>
          {#if entry.message}<p>{entry.message}</p>{/if}
          <p class="muted">{entry.detail}</p>
        </div>
        {#if entry.kind === 'working'}
          <Button look="primary" label={t('command.saveVersion')} onclick={() => runCommand('saveVersion')} />
        {:else}
          {#if entry.kind === 'variant'}
            <Button
              label={t('versions.switch')}
              onclick={() => tryOrNotify(() => api.switchVariant({ name: entry.id }))}
            />
            <Button look="primary" label={t('versions.merge')} onclick={() => mergeVersion(entry.id)} />
          {:else}
            <Button
              label={t('versions.compareWithNow')}
              onclick={() => (chosen = { before: entry.id, after: WORKING })}
            />
            <Button label={t('versions.restoreAll')} onclick={() => restore(entry.id)} />
          {/if}
          <MoreMenu groups={more} />
        {/if}
      </header>
      <div class="row sides">
        <Select
          aria-label={t('diff.before')}
          value={before}
          options={find(before) ? states.options : [...states.options, [before, t('versions.nothing')]]}
          onchange={(id) => (chosen = { before: id, after: entry.id })}
        />
        <span aria-hidden="true">→</span>
        <Select
          aria-label={t('diff.after')}
          value={entry.id}
          options={states.options}
          onchange={(after) => (chosen = { before, after })}
        />
      </div>
      <DiffView
        sides={{ before, after: entry.id }}
        onrestore={entry.kind === 'working' ? (what) => restore(before, what) : undefined}
      >
        {#if project.scenarios.length > 0}
          <ImpactCard
            title={t('impact.consequences')}
            request={{ before: { version: before }, after: { version: entry.id } }}
          >
            <Button
              label={t('study.propose')}
              onclick={() => tryOrNotify(() => proposeChanges({ before, after: entry.id }))}
            />
          </ImpactCard>
        {/if}
      </DiffView>
    </section>
  {/snippet}
</Split>

<style>
  aside {
    padding: var(--s2);
    background: var(--surface);
  }
  aside h2 {
    padding-left: var(--s2);
  }

  header {
    align-items: start;
  }
  .sides {
    max-width: 640px;
  }
</style>
