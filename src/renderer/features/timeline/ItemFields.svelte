<!-- Edits the fields of the selected phases, or of the selected triggers. -->
<script lang="ts">
  import { refuse } from '../../../core/base/problems';
  import { setField, type FieldValue } from '../../../core/timelines/gestures/edits';
  import {
    formatClock,
    parseClock,
    TIME_FIELDS,
    type TimelineItem,
    type Part,
  } from '../../../core/timelines/view/timeline';
  import type { Field } from '../../../sdk';
  import Checkbox from '../../kit/Checkbox.svelte';
  import Select from '../../kit/Select.svelte';
  import { tryOrNotify } from '../../state/notices.svelte';
  import { t, text } from '../../state/words.svelte';
  import { fieldsOf } from './actions/actions';
  import type { TimelineEditor } from './state/editor.svelte';

  const EFFECTS = ['SWARM_BURST'];

  const { editor, part, items }: { editor: TimelineEditor; part: Part; items: TimelineItem[] } = $props();
  const id = $props.id();
  const effects = $derived([
    ...new Set([...EFFECTS, ...editor.shown.triggers.flatMap(({ eventEffect }) => eventEffect || [])]),
  ]);

  /** Returns the field's text if all the items agree on it, and otherwise undefined. */
  function shared(name: string, field: Field): string | undefined {
    const spell = (item: TimelineItem) => {
      const value = item[name as keyof TimelineItem] as FieldValue | undefined;
      return name === TIME_FIELDS[part]
        ? formatClock(item.time)
        : field.kind === 'boolean'
          ? String(value)
          : (item.texts[name] ?? String(value ?? ''));
    };
    return items.every((item) => spell(item) === spell(items[0]!)) ? spell(items[0]!) : undefined;
  }

  /** The items being typed into. They are remembered because a click can change the selection before `change` fires. */
  let editing: TimelineItem[] = [];

  const set = (name: string, value: FieldValue, targets = items) =>
    tryOrNotify(() => {
      const final =
        name === TIME_FIELDS[part]
          ? (parseClock(String(value)) ?? refuse('notATime', { text: String(value) }))
          : value;
      return editor.commit({ set: setField(targets, name, final) });
    });

  /** Saves the field, and then shows what the table holds, whether or not the edit was accepted. */
  async function onchange(name: string, field: Field, input: HTMLInputElement) {
    await set(name, input.value, editing);
    if (document.activeElement !== input && items.length > 0) input.value = shared(name, field) ?? '';
  }

  function onkeydown({ key, isComposing }: KeyboardEvent, input: HTMLInputElement, value = '') {
    if (key === 'Escape') input.value = value;
    if (!isComposing && (key === 'Enter' || key === 'Escape')) editor.focus?.();
  }
</script>

<div class="fields">
  {#each Object.entries(fieldsOf(part)) as [name, field] (name)}
    {const value = $derived(shared(name, field))}
    {#if field.kind === 'boolean'}
      <span></span>
      <Checkbox
        label={text(field.label)}
        checked={value === 'true'}
        indeterminate={value === undefined}
        onchange={(isOn) => set(name, isOn)}
      />
    {:else}
      <label class="small muted" for="{id}-{name}">{text(field.label)}</label>
      {#if name === 'enemyType'}
        <Select
          id="{id}-{name}"
          value={value?.trim() ?? '\n'}
          options={[
            ...(value === undefined ? [['\n', t('timeline.mixed')] as const] : []),
            ['', '–'],
            ...editor.shown.enemyTypes.map((type) => [type, type] as const),
          ]}
          onchange={(type) => type !== '\n' && set(name, type)}
        />
      {:else}
        <input
          id="{id}-{name}"
          value={value ?? ''}
          placeholder={value === undefined ? t('timeline.mixed') : undefined}
          list={name === 'eventEffect' ? `${id}-effects` : undefined}
          aria-invalid={items.some((item) => item[name as keyof TimelineItem] === undefined)}
          autocomplete="off"
          oninput={() => (editing = items)}
          onchange={({ currentTarget }) => onchange(name, field, currentTarget)}
          onkeydown={(event) => onkeydown(event, event.currentTarget, value)}
        />
      {/if}
    {/if}
  {/each}
  <datalist id="{id}-effects">
    {#each effects as effect (effect)}<option value={effect}></option>{/each}
  </datalist>
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: minmax(64px, 2fr) minmax(0, 3fr);
    align-items: center;
    gap: var(--s1) var(--s2);
  }
</style>
