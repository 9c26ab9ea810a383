<script lang="ts">
  import { WORKING } from '../../../core/history/graph';
  import { revisionIn } from '../../../core/history/revision';
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import { translatedOptions } from '../../kit/lists';
  import MoreMenu from '../../kit/MoreMenu.svelte';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Select from '../../kit/Select.svelte';
  import Split from '../../kit/Split.svelte';
  import Toggle from '../../kit/Toggle.svelte';
  import { isMeasured, type ProjectInfo } from '../../state/app.svelte';
  import { commandItem, runCommand, type MenuItem } from '../../state/commands';
  import { showDialog } from '../../state/dialogs.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { versionHistory } from '../../state/versions.svelte';
  import { t } from '../../state/words.svelte';
  import DiffView from '../diff/DiffView.svelte';
  import { entryOf, gitRevisions } from '../diff/revisions.svelte';
  import ImpactCard from '../impact/ImpactCard.svelte';
  import { proposeChanges } from '../proposals/actions';
  import { mergeVersion, restore } from './actions';
  import RevisionList from './RevisionList.svelte';
  import VariantForm from './VariantForm.svelte';
  import VersionList from './VersionList.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const states = versionHistory(() => project);
  const git = gitRevisions(() => project);
  let list = $state<'history' | 'git'>('history');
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
  const ifGit = (id = '') => (revisionIn(id) === undefined ? undefined : id);
  const before = $derived(ifGit(chosen.before) ?? find(chosen.before)?.id ?? usual);
  const after = $derived(ifGit(chosen.after) ?? entry.id);

  const revisions = liveQuery(() => {
    const named = [before, after].filter(ifGit);
    void git.entries;
    return () => Promise.all(named.map((version) => api.describeRevision({ version })));
  });
  /** A branch may have moved since it was chosen, so the differences are worked out anew for each commit. */
  const commits = $derived(revisions.answer?.map(({ id }) => id).join());
  const revision = $derived(revisions.answer?.map(entryOf).at(-1));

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
        {#if git.hasRepository}
          <Toggle
            label={t('shell.versions')}
            bind:value={list}
            options={translatedOptions('versions', ['history', 'git'])}
          />
          <span class="grow"></span>
        {:else}
          <h2 class="grow">{t('versions.history')}</h2>
        {/if}
        <MoreMenu
          groups={() => [[commandItem('newVariant'), commandItem('mergeCopy'), commandItem('compareFiles')]]}
        />
      </div>
      {#if git.hasRepository && list === 'git'}
        <RevisionList {git} selected={before} onselect={(id) => (chosen = { before: id, after: WORKING })} />
      {:else}
        <VersionList entries={states.entries} selected={after} onselect={(id) => (chosen = { after: id })} />
      {/if}
    </aside>
  {/snippet}
  {#snippet second()}
    <section class="pane stack padded" aria-label={t('shell.versions')}>
      <header class="row">
        <div class="grow">
          {#if revision && (ifGit(after) || after === WORKING)}
            <h1>{ifGit(after) ? revision.title : t('versions.changesSince', { name: revision.title })}</h1>
            <p class="muted">{revision.detail}</p>
          {:else}
            <h1>{entry.title}</h1>
            {#if entry.message}<p>{entry.message}</p>{/if}
            <p class="muted">{entry.detail}</p>
          {/if}
        </div>
        {#if ifGit(after)}
          <Button
            label={t('versions.compareWithNow')}
            onclick={() => (chosen = { before: after, after: WORKING })}
          />
        {:else if entry.kind === 'working'}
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
          {...git.picker(
            find(before) || ifGit(before)
              ? states.options
              : [...states.options, [before, t('versions.nothing')]],
            before,
            (id) => (chosen = { before: id, after }),
          )}
        />
        <span aria-hidden="true">→</span>
        <Select
          aria-label={t('diff.after')}
          {...git.picker(states.options, after, (id) => (chosen = { before, after: id }))}
        />
      </div>
      <ProblemList level="warning" problems={revisions.answer?.flatMap(({ warnings }) => warnings) ?? []} />
      {#key commits}
        <DiffView
          sides={{ before, after }}
          onrestore={after === WORKING ? (what) => restore(before, what) : undefined}
        >
          {#if isMeasured(project)}
            <ImpactCard
              title={t('impact.consequences')}
              request={{ before: { version: before }, after: { version: after } }}
            >
              <Button
                label={t('study.propose')}
                onclick={() => tryOrNotify(() => proposeChanges({ before, after }))}
              />
            </ImpactCard>
          {/if}
        </DiffView>
      {/key}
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
