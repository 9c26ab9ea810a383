<script lang="ts">
  import { api } from '../../backend/api';
  import Button from '../../kit/Button.svelte';
  import ExportMenu from '../../kit/ExportMenu.svelte';
  import { app, type ProjectInfo } from '../../state/app.svelte';
  import { runCommand } from '../../state/commands';
  import { openTab } from '../../state/tabs.svelte';
  import { t, text, words } from '../../state/words.svelte';
  import TargetBoard from './TargetBoard.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const next = $derived(
    project.tables.length === 0 ? 'importFiles' : project.scenarios.length === 0 ? 'newScenario' : null,
  );
</script>

<div class="page stack">
  <header class="row">
    <h1 class="grow">{project.name}</h1>
    {#if !next}
      <ExportMenu
        label={t('share.report')}
        name={project.name}
        formats={['html', 'md']}
        write={(format, options) => api.writeReport({ format, language: words.language }, options)}
      />
    {/if}
  </header>
  {#if !next}<TargetBoard {project} />{/if}
  {#if next}
    <div class="card row">
      <p class="grow">{t(next === 'importFiles' ? 'shell.noTables' : 'shell.noScenarios')}</p>
      {#if next === 'importFiles'}<Button
          label={t('command.newTable')}
          onclick={() => runCommand('newTable')}
        />{/if}
      <Button look="primary" label={t(`command.${next}`)} onclick={() => runCommand(next)} />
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
  <div class="cards">
    {#each project.tables as { id, name, rows, fileName } (id)}
      <button class="card" onclick={() => openTab({ kind: 'tables', id })}>
        <b>{name}</b><span class="muted">
          {[t('table.rows', { count: rows }), fileName].filter(Boolean).join(' · ')}
        </span>
      </button>
    {/each}
  </div>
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
