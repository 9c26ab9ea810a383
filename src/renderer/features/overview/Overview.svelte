<script lang="ts">
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import ExportMenu from '../../kit/ExportMenu.svelte';
  import { isSetPath } from '../../kit/paths';
  import { app, type ProjectInfo } from '../../state/app.svelte';
  import { runCommand } from '../../state/commands';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { tableTree } from '../../state/table-tree';
  import { openTab } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import { likelyTables } from '../timeline/setup/likely-tables.svelte';
  import { showAsTimeline } from '../timeline/setup/open';
  import TargetBoard from './TargetBoard.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const next = $derived(
    project.tables.length === 0 ? 'openGameFolder' : project.scenarios.length === 0 ? 'newScenario' : null,
  );
  const wavesTable = $derived(
    project.tables.length > 0 && project.timelines.length === 0 && likelyTables()?.[0],
  );
</script>

<div class="page stack">
  <header class="row">
    <h1 class="grow">{project.name}</h1>
    {#if !next || project.targets.length > 0}
      <ExportMenu
        label={t('share.report')}
        name={project.name}
        formats={['html', 'md']}
        write={(format, options) => api.writeReport({ format, language: words.language }, options)}
      />
    {/if}
  </header>
  {#if project.tables.length > 0}<TargetBoard {project} />{/if}
  {#if next}
    <div class="card row">
      <p class="grow">{t(next === 'openGameFolder' ? 'shell.noTables' : 'shell.noScenarios')}</p>
      {#if next === 'openGameFolder'}
        <Button label={t('command.newTable')} onclick={() => runCommand('newTable')} />
        <Button label={t('command.importFiles')} onclick={() => runCommand('importFiles')} />
      {/if}
      <Button look="primary" label={t(`command.${next}`)} onclick={() => runCommand(next)} />
    </div>
  {/if}
  {#if wavesTable}
    <div class="card row">
      <p class="grow">{t('setup.seemsWaves', { table: wavesTable.name })}</p>
      <Button
        label={t('setup.showAsTimeline')}
        onclick={() => tryOrNotify(() => showAsTimeline(wavesTable.name))}
      />
    </div>
  {/if}
  {#if project.timelines.length > 0}
    <h2>{t('shell.timelines')}</h2>
    <div class="cards">
      {#each project.timelines as { id, name } (id)}
        <button class="card" onclick={() => openTab({ kind: 'timelines', id })}>
          <b>{t('shell.timelineTab', { name })}</b>
        </button>
      {/each}
    </div>
  {/if}
  {#if project.scenarios.length > 0}<h2>{t('shell.scenarios')}</h2>{/if}
  <div class="cards">
    {#each project.scenarios as { id, name, description, model } (id)}
      <button class="card" onclick={() => openTab({ kind: 'scenarios', id })}>
        <b>{name}</b><span class="muted">{text(description || (app.model(model)?.label ?? model))}</span>
      </button>
    {/each}
  </div>
  {#if project.tables.length > 0}<h2>{t('shell.tables')}</h2>{/if}
  {#each tableTree(project.tables) as { name: folder, nodes } (folder)}
    {#if folder}<h3 class="muted">{folder}</h3>{/if}
    <div class="cards">
      {#each nodes as { table: { id, name, rows, fileName }, children } (id)}
        {const names = $derived(children.map(({ table }) => table.parent!.field).join(', '))}
        <button class="card" onclick={() => openTab({ kind: 'tables', id })}>
          <b>{name}</b><span class="muted">
            {fileName && isSetPath(fileName)
              ? t('import.members', { count: rows })
              : [t('table.rows', { count: rows }), fileName].filter(Boolean).join(' · ')}
          </span>
          {#if names}<span class="small muted clip">{t('start.childTables', { names })}</span>{/if}
        </button>
      {/each}
    </div>
  {/each}
</div>

<style>
  .page {
    padding: var(--s5);
    overflow: auto;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
    gap: var(--s3);
  }
  button {
    display: grid;
    align-content: start;
    gap: 2px;
    overflow-wrap: anywhere;
  }
</style>
