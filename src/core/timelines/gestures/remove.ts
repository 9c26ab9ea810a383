// Deletes items: a whole row, or only its part of a row that holds more.
import { COUNT_PREFIX } from '../../../sdk';
import { refuse } from '../../base/problems';
import { splitItems } from '../../spawns/lists';
import { itemsOfKind, type ItemOf, type TimelineItem } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
import type { TimelineEdit } from './edits';
import { Changes, noCount } from './enemies';
import { enemyPlace, hasCell, isBound, needCell, rowOfWave, textIn, waveOf, wavesAreGroups } from './fields';
import { removeItem } from './list-text';

type Group = ItemOf<'group'>;
type Removed = NonNullable<TimelineEdit['remove']>;

/** Takes a group's enemy out of a row that stays. */
function takeOut(timeline: Timeline, changes: Changes, item: Group): void {
  const { planned } = item.group;
  if (planned.slot.startsWith(COUNT_PREFIX))
    return changes.put(needCell(timeline, item, planned.slot), noCount(timeline));
  const { list, position } = enemyPlace(planned)!;
  const beside =
    item.part === 'triggers' ? ['counts', 'weights'].filter((any) => textIn(timeline, item, any)) : [];
  for (const field of [list, ...beside]) {
    const cell = needCell(timeline, item, field);
    const text = changes.textOf(cell);
    changes.put(cell, text === planned.mix[0]?.name ? '' : removeItem(text, position));
  }
}

/** Takes a group out of the wave that lists its id. Its row goes too, unless another wave lists it. */
function unlist(timeline: Timeline, changes: Changes, item: Group, gone: Set<string>): Removed {
  const wave = waveOf(timeline, item)!;
  const id = textIn(timeline, item, 'wave');
  const keepsId = wave.groups.some(
    (other) => other.planned.part === 'triggers' && other.planned.values.wave === id && !gone.has(other.id),
  );
  if (keepsId) return [{ part: item.part, row: item.row }];
  for (const row of wave.planned.rows) {
    const cell = needCell(timeline, { part: 'waves', row }, 'groupIds');
    const position = splitItems(changes.textOf(cell)).indexOf(id);
    if (position >= 0) changes.put(cell, removeItem(changes.textOf(cell), position));
  }
  return [{ part: item.part, row: item.row, unlessShared: true }];
}

export function removeItems(timeline: Timeline, items: readonly TimelineItem[]): TimelineEdit {
  const changes = new Changes(timeline);
  const remove: Removed = items.flatMap(({ kind, part, row }) => (kind === 'group' ? [] : { part, row }));
  const waves = new Set(items.flatMap((item) => (item.kind === 'wave' ? item.wave.number - 1 : [])));
  const groups = items.filter((item): item is Group => item.kind === 'group' && !waves.has(item.group.wave));
  const gone = new Set(groups.map(({ id }) => id));
  const left = itemsOfKind(timeline, 'group').filter(({ id }) => !gone.has(id));
  // Later places in a list go first, so that the earlier ones stay where they are.
  const placeOf = ({ group }: Group) => enemyPlace(group.planned)?.position ?? 0;
  for (const item of groups.toSorted((a, b) => placeOf(b) - placeOf(a))) {
    const [{ part, row, group }, wave] = [item, waveOf(timeline, item)];
    const others = left.filter((other) => other.group.wave === group.wave);
    const isWavesRow = part === 'triggers' && wavesAreGroups(timeline);
    const sharesRow = others.some((other) => other.part === part && other.row === row);
    const isWide = group.planned.slot.startsWith(COUNT_PREFIX);
    if (part === 'waves' || part === 'stage' || sharesRow || (isWavesRow && isWide))
      takeOut(timeline, changes, item);
    else if (wave && isBound(timeline, 'waves', 'groupIds') && hasCell(timeline, 'triggers', 'wave'))
      remove.push(...unlist(timeline, changes, item, gone));
    else if (!isWavesRow || others.some((other) => other.part === 'triggers')) remove.push({ part, row });
    else if (others.length === 0) remove.push(rowOfWave(wave!));
    else refuse('groupIsWave');
  }
  return { set: changes.set, remove: [...new Map(remove.map((any) => [rowIdOf(any), any])).values()] };
}
