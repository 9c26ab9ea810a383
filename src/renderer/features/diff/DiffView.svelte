<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Sides } from '../../../main/api/diff';
  import { api } from '../../backend/api';
  import ExportMenu from '../../kit/ExportMenu.svelte';
  import { translatedOptions } from '../../kit/lists';
  import ProblemList from '../../kit/ProblemList.svelte';
  import Toggle from '../../kit/Toggle.svelte';
  import { app } from '../../state/app.svelte';
  import { byValue } from '../../state/by-value.svelte';
  import { liveQuery } from '../../state/live-query.svelte';
  import { t, words } from '../../state/words.svelte';
  import ChangeList from './ChangeList.svelte';
  import { FIRST_ROWS, type DiffDisplay } from './TableDiff.svelte';

  interface Props extends Pick<DiffDisplay, 'onrestore'> {
    sides: Sides;
    /** Content to show under the changes. It is hidden when there are none. */
    children?: Snippet;
  }

  const { sides, onrestore, children }: Props = $props();
  let layout = $state<'inline' | 'sideBySide'>('inline');
  let listing = $state<'changedRows' | 'allRows'>('changedRows');

  const request = byValue(() => sides);
  const snapshot = $derived(app.project?.snapshot);
  const found = liveQuery(() => {
    const wanted = request();
    void snapshot;
    return () => api.diff({ sides: wanted, limit: FIRST_ROWS });
  });
  const isEmpty = $derived(!found.answer?.tables.length && !found.answer?.settings.length);
  const load: DiffDisplay['load'] = async (view) => (await api.diff({ sides, ...view })).tables[0];
</script>

{#if !isEmpty}
  <div class="row wrap">
    <Toggle
      label={t('versions.layout')}
      bind:value={layout}
      options={translatedOptions('versions', ['inline', 'sideBySide'])}
    />
    <Toggle
      label={t('versions.listing')}
      bind:value={listing}
      options={translatedOptions('versions', ['changedRows', 'allRows'])}
    />
    <span class="grow"></span>
    <ExportMenu
      label={t('share.diff')}
      name={t('share.diffName')}
      formats={['md', 'html', 'xlsx']}
      write={(format) => api.exportDiff({ sides, format, language: words.language })}
    />
  </div>
{/if}
<ProblemList problems={found.problems} />
{#if found.answer}
  {const { warnings, ...changes } = $derived(found.answer)}
  <div class={['stack', { outdated: !found.isCurrent }]} aria-busy={!found.isCurrent}>
    <ProblemList level="warning" problems={warnings} />
    <ChangeList
      {...changes}
      {load}
      {onrestore}
      isSideBySide={layout === 'sideBySide'}
      showsAll={listing === 'allRows'}
    />
    {#if !isEmpty}{@render children?.()}{/if}
  </div>
{:else if !found.isCurrent}
  <p class="muted">{t('versions.comparing')}</p>
{/if}
