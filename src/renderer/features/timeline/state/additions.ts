// What a double-click adds in each lane.
import type { addAt } from '../../../../core/timelines/gestures';
import type { ItemOf } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import { t } from '../../../state/words.svelte';
import { itemsIn } from './contents';
import type { Lane } from './layout';

type Addition = Parameters<typeof addAt>[2];

/** In a lane that has only elites or bosses, a double-click adds another of those. */
function spawnIn(timeline: Timeline, lane: Lane): Addition {
  const { tables } = timeline;
  const groups = itemsIn<ItemOf<'group'>>(timeline, lane);
  const like = groups.some(({ part }) => part === 'triggers') ? undefined : groups[0];
  if (like?.part === 'waves') return { part: 'waves', role: like.group.role, enemy: lane.name };
  return { part: tables.bosses && (like || !tables.triggers) ? 'bosses' : 'triggers', enemy: lane.name };
}

export function additionIn(timeline: Timeline, lane: Lane): Addition | undefined {
  switch (lane.kind) {
    case 'phases':
    case 'curve':
      return { part: 'phases' };
    case 'waves':
      return { part: 'waves' };
    case 'keys':
      return { part: timeline.tables[lane.name] ? lane.name : 'rates' };
    case 'enemy':
      return spawnIn(timeline, lane);
    case 'cue':
      if (lane.name === 'music') return { part: 'phases' };
      if (lane.name === 'events') return undefined;
      return {
        part: 'triggers',
        values: { density: 0, ...(lane.name === 'comms' ? { comms: t('timeline.newComms') } : { shake: 1 }) },
      };
    default:
      return undefined;
  }
}
