// Changes who comes: in a cell of its own, in a list, in a row of a mix, or by moving a count to another column.
import { COUNT_PREFIX, type Wave } from '../../../sdk';
import { refuse } from '../../base/problems';
import { withName } from '../../spawns/lists';
import { waveNumberOf } from '../view/item-names';
import type { ItemOf, TimelineItem } from '../view/items';
import { rowIdOf, type Part, type Timeline } from '../view/timeline';
import type { FieldChange, FieldValue, TimelineEdit } from './edits';
import {
  columnFor,
  enemyPlace,
  hasCell,
  needCell,
  textIn,
  textsOf,
  valuesOf,
  waveOf,
  type FieldRef,
  type RowRef,
} from './fields';
import { appendItem, replaceItem } from './list-text';
import { Rereader } from './reread';

/** Gathers changes to cells that several items share, such as a list, so that each builds on those before. */
export class Changes {
  readonly #timeline: Timeline;
  readonly #set = new Map<string, FieldChange>();

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
  }

  textOf(cell: FieldRef): string {
    return String(
      this.#set.get(`${rowIdOf(cell)} ${cell.field}`)?.value ?? textIn(this.#timeline, cell, cell.field),
    );
  }

  put({ part, row, field }: FieldRef, value: FieldValue): void {
    this.#set.set(`${rowIdOf({ part, row })} ${field}`, { part, row, field, value });
  }

  append(row: RowRef, field: string, item: string): void {
    const [timeline, cell] = [this.#timeline, needCell(this.#timeline, row, field)];
    const separator = columnFor(timeline, row.part, field)?.separator ?? timeline.tables[row.part]?.separator;
    this.put(cell, appendItem(this.textOf(cell), item, textsOf(timeline, row.part, field), separator));
  }

  get set(): FieldChange[] {
    return [...this.#set.values()].filter(
      (change) => change.value !== valuesOf(this.#timeline, change)[change.field],
    );
  }
}

export const isWide = ({ tables }: Timeline): boolean =>
  Object.keys(tables.triggers?.columns ?? {}).some((field) => field.startsWith(COUNT_PREFIX));

export const countColumn = (timeline: Timeline, name: string): string =>
  hasCell(timeline, 'triggers', COUNT_PREFIX + name)
    ? COUNT_PREFIX + name
    : refuse('noColumnForEnemy', { name });

/** What a table with a column for each enemy writes for none: 0, unless it leaves such cells empty. */
export function noCount(timeline: Timeline): 0 | '' {
  const fields = Object.keys(timeline.tables.triggers!.columns).filter((field) =>
    field.startsWith(COUNT_PREFIX),
  );
  return fields.some((field) => textsOf(timeline, 'triggers', field).includes('')) ? '' : 0;
}

/** Refuses an enemy that a wave has already, where the enemy's name is the key of its group. */
export function checkKeyFree(
  timeline: Timeline,
  wave: Wave | undefined,
  name: string,
  taken: Set<string>,
): void {
  const { keyField } = timeline.tables.triggers ?? {};
  if (keyField !== 'enemyType' || !wave) return;
  const key = `${wave.number} ${name}`;
  const isThere = wave.groups.some(
    ({ planned }) => planned.part === 'triggers' && planned.values.enemyType === name,
  );
  if (isThere || taken.has(key)) refuse('enemyInWave', { name, wave: waveNumberOf(wave) });
  taken.add(key);
}

/** The cell that names an item's enemy, and the place in it. Of a mix, it is `replaced`, or else the first. */
export function enemyCell(timeline: Timeline, item: TimelineItem, replaced?: string) {
  if (item.kind === 'phase' || item.kind === 'wave' || item.part === 'hpKeys')
    return refuse('itemHasNoEnemy');
  const planned = item.kind === 'group' ? item.group.planned : undefined;
  if (planned?.slot.startsWith(COUNT_PREFIX))
    return { ...needCell(timeline, item, planned.slot), position: 0, name: planned.mix[0]?.name };
  const place = planned && enemyPlace(planned);
  const isOfMix = timeline.mixRows[rowIdOf(item)] !== undefined;
  if (place && !isOfMix)
    return { ...needCell(timeline, item, place.list), position: place.position, name: planned.mix[0]?.name };
  const weighted = new Rereader(timeline).weightedOf(item) ?? [];
  const named = weighted.find(({ name }) => name === replaced) ?? weighted[place?.position ?? 0];
  if (!named) return { ...needCell(timeline, item, 'enemyType'), position: 0, name: undefined };
  const part = named.from.resolved.name as Part;
  if (part === 'stage') refuse('enemyFromRoster');
  return {
    ...needCell(timeline, { part, row: named.index }, named.field),
    position: named.position,
    name: named.name,
  };
}

function moveCount(
  timeline: Timeline,
  changes: Changes,
  item: ItemOf<'group'>,
  from: FieldRef,
  name: string,
) {
  const to = { ...from, field: countColumn(timeline, name) };
  changes.put(to, Number(changes.textOf(to)) + Number(item.values.density));
  changes.put(from, noCount(timeline));
}

/** Makes items bring another enemy. In a mix, it takes the place of `replaced`, or else of the first. */
export function changeEnemy(
  timeline: Timeline,
  items: readonly TimelineItem[],
  name: string,
  replaced?: string,
): TimelineEdit {
  const [changes, taken] = [new Changes(timeline), new Set<string>()];
  const having = items.filter(({ kind }) => kind === 'group' || kind === 'keyframe');
  for (const item of having.length > 0 ? having : items) {
    const cell = enemyCell(timeline, item, replaced);
    if (cell.name === name) continue;
    if (item.kind === 'group' && cell.field.startsWith(COUNT_PREFIX)) {
      moveCount(timeline, changes, item, cell, name);
      continue;
    }
    if (item.kind === 'group' && cell.part === 'triggers')
      checkKeyFree(timeline, waveOf(timeline, item), name, taken);
    const text = changes.textOf(cell);
    const rename = (old: string) => (old === cell.name ? name : withName(old, name));
    changes.put(cell, text === cell.name ? name : replaceItem(text, cell.position, rename));
  }
  return { set: changes.set };
}
