<!-- Edits the cells of some items that are rows of one table, under the game's own column names. -->
<script lang="ts">
  import type { FieldValue } from '../../../../core/timelines/gestures';
  import type { ItemCells } from '../../../../core/timelines/view/item-cells';
  import type { TimelineItem } from '../../../../core/timelines/view/items';
  import { parseClock, rowIdOf, type Part } from '../../../../core/timelines/view/timeline';
  import { COUNT_PREFIX, timelineInputs, type Field } from '../../../../sdk';
  import Checkbox from '../../../kit/Checkbox.svelte';
  import Select from '../../../kit/Select.svelte';
  import { app } from '../../../state/app.svelte';
  import { tryOrNotify } from '../../../state/notices.svelte';
  import { t, text } from '../../../state/words.svelte';
  import type { TimelineEditor } from '../state/editor.svelte';
  import CellField from './CellField.svelte';
  import FixedField from './FixedField.svelte';
  import LinkedCells from './LinkedCells.svelte';
  import Section from './Section.svelte';

  /** The effect that the `waves` model knows. Any other is passed on to the game as it is. */
  const EFFECTS = ['SWARM_BURST'];

  interface Props {
    editor: TimelineEditor;
    part: Part;
    items: TimelineItem[];
    fed?: ItemCells['fed'];
  }

  const { editor, part, items, fed = {} }: Props = $props();
  const { shown } = $derived(editor);
  const { table, columns, fixed, modelFields } = $derived(shown.tables[part]!);
  const declared = $derived(app.model(shown.model)?.inputs[part]?.fields ?? {});
  /** A field that the model adds is offered without a column too, and gets one when it is first set. */
  const names = $derived([
    ...new Set([...Object.keys(columns), ...modelFields.filter((name) => !(name in fixed))]),
  ]);
  const tableName = $derived(app.project?.tables.find(({ id }) => id === table)?.name);
  const enemies = $derived(
    shown.enemies.map(({ name, label }) => [name, label === name ? name : `${label} (${name})`] as const),
  );

  const fieldOf = (name: string): Field =>
    declared[name] ?? {
      ...timelineInputs.triggers.fields.density,
      label: t('inspector.countOf', { name: name.slice(COUNT_PREFIX.length) }),
    };

  /** Returns the field's text if all the items agree on it, and otherwise undefined. */
  function shared(name: string): string | undefined {
    const [first, ...others] = items.map((item) =>
      fieldOf(name).kind === 'boolean'
        ? String(item.values[name])
        : (shown.texts[rowIdOf(item)]?.[name] ?? String(item.values[name] ?? '')),
    );
    return others.every((other) => other === first) ? first : undefined;
  }

  function suggestionsFor(name: string) {
    if (['enemyType', 'elites', 'bosses', 'finalBoss'].includes(name)) return enemies;
    if (fieldOf(name).kind !== 'text' || !modelFields.includes(name)) return undefined;
    const used = Object.entries(shown.texts).flatMap(([id, own]) => (id.startsWith(part) && own[name]) || []);
    return [...new Set([...(name === 'eventEffect' ? EFFECTS : []), ...used])].map(
      (own) => [own, own] as const,
    );
  }

  function saverOf(name: string) {
    const [targets, own, field] = [items, part, fieldOf(name)];
    return (value: FieldValue) => {
      // A time such as 1:30 may be typed into any column of times, and is written as the column's others are.
      const isClock = field.kind === 'number' && field.unit === 'seconds' && String(value).includes(':');
      const final = (isClock ? parseClock(String(value)) : null) ?? value;
      return tryOrNotify(() =>
        editor.commit({ set: targets.map(({ row }) => ({ part: own, row, field: name, value: final })) }),
      );
    };
  }
</script>

<Section
  title={t('inspector.cellsOf', {
    input: text(app.model(shown.model)?.inputs[part]?.label ?? ''),
    table: tableName,
  })}
  link={{ table, row: items[0]!.row, column: Object.values(columns)[0]?.id }}
>
  {#each names as name (name)}
    {const [field, value] = $derived([fieldOf(name), shared(name)])}
    {const cell = $derived({
      editor,
      name: columns[name]?.name ?? text(field.label),
      meaning: text(field.label),
    })}
    {#if field.kind === 'boolean'}
      <Checkbox
        label={cell.meaning}
        title={columns[name]?.name}
        checked={value === 'true'}
        indeterminate={value === undefined}
        onchange={(isOn) => saverOf(name)(isOn)}
      />
    {:else if name === 'enemyType' && enemies.some(([enemy]) => enemy === value?.trim()) && !shown.tables[part]!.columns.firstShare}
      <CellField {...cell}>
        {#snippet children(id)}
          <Select
            {id}
            value={value!.trim()}
            options={[['', '–'], ...enemies]}
            onchange={(enemy) => saverOf(name)(enemy)}
          />
        {/snippet}
      </CellField>
    {:else}
      <CellField {...cell} {value} suggestions={suggestionsFor(name)} saver={() => saverOf(name)} />
    {/if}
  {/each}
  {#each Object.entries(fixed) as [name, source] (name)}
    <FixedField field={fieldOf(name)} {source} />
    <LinkedCells {editor} cells={fed[name] ?? []} />
  {/each}
</Section>
