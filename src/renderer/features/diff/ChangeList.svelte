<script lang="ts">
  import { typedFirst, type Changes } from '../../../core/diff/changes';
  import { byFamily } from '../../../core/diff/nesting';
  import { t } from '../../state/words.svelte';
  import FactList from './FactList.svelte';
  import TableDiff, { type DiffDisplay } from './TableDiff.svelte';
  import TimelineDiff from './TimelineDiff.svelte';

  const {
    tables,
    settings = [],
    timelines = [],
    ...look
  }: DiffDisplay & Partial<Changes> & Pick<Changes, 'tables'> = $props();
</script>

{#each timelines as timeline (`${timeline.after.scenario} ${timeline.state} ${timeline.stage}`)}<TimelineDiff
    change={timeline}
  />{/each}
{#each byFamily(typedFirst(tables)) as [root, family] (root)}
  <section class="card stack tight" aria-label={root}>
    {#if family[0]!.nesting}<h2>{root}</h2>{/if}
    {#each family as table (`${table.state} ${table.name}`)}<TableDiff {table} {...look} />{/each}
  </section>
{/each}
{#if settings.length > 0}
  <section class="card stack" aria-label={t('diff.settings')}>
    <h2>{t('diff.settings')}</h2>
    <FactList facts={settings} />
  </section>
{/if}
{#if tables.length + settings.length === 0}<p class="muted">{t('diff.nothing')}</p>{/if}
