<script lang="ts">
  import type { Study } from '../../../core/project/study';
  import Button from '../../kit/Button.svelte';
  import CloseButton from '../../kit/CloseButton.svelte';
  import JobProgress from '../../kit/JobProgress.svelte';
  import { translatedOptions } from '../../kit/lists';
  import Toggle from '../../kit/Toggle.svelte';
  import type { ProjectInfo } from '../../state/app.svelte';
  import { commandItem, runCommand } from '../../state/commands';
  import { unsaved } from '../../state/unsaved.svelte';
  import { t } from '../../state/words.svelte';
  import ImpactView from './ImpactView.svelte';
  import type { LiveImpact } from './live-impact.svelte';

  interface Props {
    live: LiveImpact;
    project: ProjectInfo;
    onstudy(settings: Partial<Study> & Pick<Study, 'kind'>): void;
  }

  const { live, project, onstudy }: Props = $props();
  const isQuiet = $derived(
    live.against === 'version'
      ? unsaved.count === 0 && !live.job.result?.cases.length && !live.job.result?.targets.length
      : live.job.status === 'idle',
  );
</script>

<aside aria-label={t('impact.title')}>
  <header class="row">
    <h2 class="grow">{t('impact.title')}</h2>
    <CloseButton label={t('impact.close')} onclick={() => live.toggle()} />
  </header>
  <div class="stack body">
    <div>
      <Toggle
        label={t('impact.against')}
        bind:value={live.against}
        options={translatedOptions('impact', ['version', 'edit'])}
      />
    </div>
    {#if isQuiet}
      <p class="muted">{t('impact.empty')}</p>
    {:else}
      <ImpactView
        job={live.job}
        ontune={(name) => onstudy({ kind: 'tune', targets: [name] })}
        onopen={live.against === 'version'
          ? ({ scenario, segment, params }) =>
              onstudy({
                kind: 'compare',
                scenario,
                sides: {
                  before: { version: project.baseline.id, segment, params },
                  after: { segment, params },
                },
              })
          : undefined}
      />
    {/if}
  </div>
  <footer class="row">
    {#if live.job.status === 'running' || live.job.status === 'stopped'}
      <JobProgress job={live.job} />
    {:else if unsaved.count > 0}
      <Button label={commandItem('propose').label} onclick={() => runCommand('propose')} />
    {/if}
  </footer>
</aside>

<style>
  aside {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
    background: var(--surface);
  }
  header {
    height: 33px;
    padding: 0 var(--s1) 0 var(--s3);
  }
  .body {
    padding: 0 var(--s3);
    overflow: auto;
  }
  footer {
    height: 40px;
    padding: 0 var(--s3);
  }
</style>
