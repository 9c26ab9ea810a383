// Says which lanes an item is drawn in.
import { nameFinder } from '../../../../core/spawns/names';
import { itemsOf, scheduleFor, type TimelineItem } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import type { PlannedGroup } from '../../../../sdk';

const lookups = new WeakMap<Timeline['enemies'], (name: string) => Timeline['enemies']>();

/** The enemy that a spawn names, perhaps in another spelling than its lane has. */
export function enemyOf(
  { enemies }: Timeline,
  name: string,
): Pick<Timeline['enemies'][number], 'name' | 'label'> {
  if (!lookups.has(enemies))
    lookups.set(
      enemies,
      nameFinder(enemies, (enemy) => enemy.name),
    );
  return lookups.get(enemies)!(name)[0] ?? { name, label: name };
}

export const laneIdOf = ({ kind, name }: { kind: string; name: string }): string => `${kind} ${name}`;

/** A drag leaves most planned groups as they are, so their lanes need not be found again on every frame. */
const lanesOfGroups = new WeakMap<PlannedGroup, string[]>();

function laneIdsOf(timeline: Timeline, item: TimelineItem): string[] {
  if (item.kind === 'phase') return ['phases phases'];
  if (item.kind === 'wave') return ['waves waves'];
  if (item.kind === 'keyframe') return [`keys ${item.part}`];
  const known = lanesOfGroups.get(item.group.planned);
  if (known) return known;
  const { comms, shake } = item.values;
  const enemies = new Set(item.group.mix.map(({ name }) => `enemy ${enemyOf(timeline, name).name}`));
  const ids = [...enemies, ...(comms ? ['cue comms'] : []), ...(shake ? ['cue shake'] : [])];
  // A row that does nothing at all still has to be somewhere to be picked up.
  if (ids.length === 0) ids.push(comms === undefined ? 'cue events' : 'cue comms');
  lanesOfGroups.set(item.group.planned, ids);
  return ids;
}

const sorted = new WeakMap<Timeline, Map<string, TimelineItem[]>>();

/** The items of each lane that has any, by `laneIdOf`, in order of time. */
export function contentsOf(timeline: Timeline): Map<string, TimelineItem[]> {
  if (!sorted.has(timeline)) {
    const contents = new Map<string, TimelineItem[]>();
    for (const item of itemsOf(timeline))
      for (const id of laneIdsOf(timeline, item))
        (contents.get(id) ?? contents.set(id, []).get(id)!).push(item);
    sorted.set(timeline, contents);
  }
  return sorted.get(timeline)!;
}

export const itemsIn = <Item extends TimelineItem>(
  timeline: Timeline | undefined,
  lane: { kind: string; name: string },
): Item[] => ((timeline && contentsOf(timeline).get(laneIdOf(lane))) ?? []) as Item[];

/** The enemies that a timeline's keyframes bring, in the order in which they first come. */
export function streamedEnemies(timeline: Timeline): ReturnType<typeof enemyOf>[] {
  const entries = scheduleFor(timeline).streams.flatMap(({ mixes }) => mixes.flatMap(({ value }) => value));
  const names = new Set(entries.map(({ name }) => enemyOf(timeline, name).name));
  return [...names].map((name) => enemyOf(timeline, name));
}
