<!-- The cells that give the HP of an item's enemies: first those that scale it, and then each enemy's own. -->
<script lang="ts">
  import { formatExact } from '../../../../core/i18n/figures';
  import { spellFigure } from '../../../../core/timelines/reading/enemies';
  import type { ItemCells } from '../../../../core/timelines/view/item-cells';
  import { enemyLabel } from '../../../../core/timelines/view/item-names';
  import { timelineInputs, type MixEntry } from '../../../../sdk';
  import { app } from '../../../state/app.svelte';
  import { t, words } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import FixedField from './FixedField.svelte';
  import LinkedCells from './LinkedCells.svelte';
  import Section from './Section.svelte';

  /** A mix of more enemies than this links to their rows, and leaves their cells out. */
  const MAX_DETAILED = 3;

  /** Without `mix`, only the cells that scale HP are shown. */
  const {
    editor,
    enemies,
    mix,
  }: { editor: TimelineEditor; enemies: ItemCells['enemies']; mix?: readonly MixEntry[] } = $props();
  const { shown } = $derived(editor.inspected);
  const source = $derived(shown.tables.enemies?.fixed.hp);
  const draft = $derived(app.project!.scenarios.find(({ id }) => id === editor.id));
  const inWords = $derived(draft && spellFigure({ tables: app.project!.tables, draft, words }, 'hp'));
  const scaling = $derived([
    ...new Map(
      enemies
        .flatMap(({ table, hp }) => hp.filter(({ cell }) => cell.table !== table))
        .map((own) => [own.address, own]),
    ).values(),
  ]);

  function titleOf(name: string, all: readonly MixEntry[]): string {
    const share = all.reduce((sum, entry) => sum + (entry.name === name ? entry.share : 0), 0);
    const label = enemyLabel(shown, name);
    return all.length > 1
      ? `${label} · ${formatExact(Math.round(share * 1000) / 1000, 'share', words)}`
      : label;
  }
</script>

{#if source && enemies.length > 0}
  <Section title={t('inspector.scaling')}>
    {#if inWords}<p class="small">{inWords}</p>{:else}<FixedField
        field={timelineInputs.enemies.fields.hp}
        {source}
      />{/if}
    <LinkedCells {editor} cells={scaling} />
  </Section>
{/if}
{#each mix ? enemies : [] as { name, table, row, hp } (name)}
  <Section
    title={titleOf(name, mix!)}
    link={{ table, row, column: shown.tables.enemies?.columns.hp?.id }}
    linkLabel={t('inspector.showEnemy', { name: enemyLabel(shown, name) })}
  >
    {#if enemies.length <= MAX_DETAILED}
      <LinkedCells
        {editor}
        cells={hp.filter(({ cell }) => cell.table === table)}
        meaning={t('inspector.everywhere')}
      />
    {/if}
  </Section>
{/each}
