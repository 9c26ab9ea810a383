<!-- Edits the cells of some items that are rows of one table, under the game's own column names. -->
<script lang="ts">
  import { splitItems } from '../../../../core/spawns/lists';
  import type { FieldValue } from '../../../../core/timelines/gestures';
  import { listPlace } from '../../../../core/timelines/gestures/fields';
  import { addedField } from '../../../../core/binding/timeline-fields';
  import type { ItemCells } from '../../../../core/timelines/view/item-cells';
  import { enemyLabel } from '../../../../core/timelines/view/item-names';
  import type { ItemValues, TimelineItem } from '../../../../core/timelines/view/items';
  import { parseClock, rowIdOf, type Part } from '../../../../core/timelines/view/timeline';
  import { COUNT_PREFIX, likeField, timelineInputs, type Field } from '../../../../sdk';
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
  const { shown } = $derived(editor.inspected);
  const { table, columns, fixed, modelFields } = $derived(shown.tables[part]!);
  const declared = $derived(app.model(shown.model)?.inputs[part]?.fields ?? {});
  /** A stage's roster says who its keyframes bring, and nothing about its last boss. */
  const isAboutItems = (name: string) => part !== 'stage' || !/^roster\b/.test(name);
  /** A field that the model adds is offered without a column too, and gets one when it is first set. */
  const names = $derived(
    [...new Set([...Object.keys(columns), ...modelFields.filter((name) => !(name in fixed))])].filter(
      isAboutItems,
    ),
  );
  const tableName = $derived(app.project?.tables.find(({ id }) => id === table)?.name);
  const enemies = $derived(
    shown.enemies.map(({ name, label }) => [name, label === name ? name : `${label} (${name})`] as const),
  );

  const isListOfColumns = (name: string) => Object.hasOwn(columns, `${name}.0`);
  const fieldOf = (name: string): Field =>
    declared[name] ?? (likeField(name) ? addedField(name) : timelineInputs.triggers.fields.density);

  /** With one pause for all waves, it is the first wave's cell that counts. */
  const isOfFirstWave = (name: string) =>
    items[0]!.values.pauseOf === 'first' && (name === 'pauseBefore' || name === 'pauseAfter');
  const rowsFor = (name: string): readonly { row: number; values: ItemValues }[] =>
    isOfFirstWave(name) ? shown.plan.waves.slice(0, 1) : items;

  /** A column of counts, or one of a list's columns, stands for an enemy. */
  function meaningOf(name: string): string {
    if (name.startsWith(COUNT_PREFIX))
      return t('inspector.countOf', { name: enemyLabel(shown, name.slice(COUNT_PREFIX.length)) });
    if (isOfFirstWave(name)) return t('inspector.ofFirstWave', { name: text(fieldOf(name).label) });
    const place = listPlace(name);
    if (!place) return text(fieldOf(name).label);
    const roster = Object.entries(shown.values).find(([id]) => id.startsWith('stage '))?.[1].roster;
    const isOfEnemy = ['weights', 'counts', 'factors'].includes(place.list);
    const enemy = isOfEnemy && splitItems(String(items[0]!.values.enemyType || roster || ''))[place.position];
    return enemy ? enemyLabel(shown, enemy) : text(fieldOf(place.list).label);
  }

  /** Returns the field's text if all the items agree on it, and otherwise undefined. */
  function shared(name: string): string | undefined {
    const [first, ...others] = rowsFor(name).map((item) =>
      fieldOf(name).kind === 'boolean'
        ? String(item.values[name])
        : (shown.texts[rowIdOf({ part, row: item.row })]?.[name] ?? String(item.values[name] ?? '')),
    );
    return others.every((other) => other === first) ? first : undefined;
  }

  function suggestionsFor(name: string) {
    if (['enemyType', 'elites', 'bosses', 'finalBoss'].includes(name)) return enemies;
    if (fieldOf(name).kind !== 'text' || !modelFields.includes(name)) return undefined;
    const used = Object.entries(shown.texts).flatMap(
      ([id, own]) => (id.startsWith(`${part} `) && own[name]) || [],
    );
    return [...new Set([...(name === 'eventEffect' ? EFFECTS : []), ...used])].map(
      (own) => [own, own] as const,
    );
  }

  const mixRows = $derived((items.length === 1 && shown.mixRows[rowIdOf(items[0]!)]) || []);

  function saverOf(name: string, own = part, targets: readonly { row: number }[] = rowsFor(name)) {
    const field = fieldOf(name);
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
      meaning: meaningOf(name),
    })}
    {#if field.kind === 'boolean'}
      <Checkbox
        label={cell.meaning}
        title={columns[name]?.name}
        checked={value === 'true'}
        indeterminate={value === undefined}
        onchange={(isOn) => saverOf(name)(isOn)}
      />
    {:else if name === 'enemyType' && enemies.some(([enemy]) => enemy === value?.trim()) && !columns.firstShare}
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
  {#if shown.tables.mix?.columns.weight}
    {#each mixRows as row (row)}
      {const id = $derived(rowIdOf({ part: 'mix', row }))}
      <CellField
        {editor}
        name={shown.tables.mix.columns.weight.name}
        meaning={enemyLabel(shown, String(shown.values[id]?.enemyType))}
        value={shown.texts[id]?.weight}
        saver={() => saverOf('weight', 'mix', [{ row }])}
      />
    {/each}
  {/if}
  {#each Object.entries(fixed).filter(([name]) => name !== 'pauseOf' && isAboutItems(name) && !isListOfColumns(name)) as [name, source] (name)}
    <FixedField field={fieldOf(name)} {source} />
    <LinkedCells {editor} cells={fed[name] ?? []} />
  {/each}
</Section>
