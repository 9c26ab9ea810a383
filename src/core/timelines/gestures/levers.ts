// Finds the cells that say when an item starts.
import { givenOr, type SpawnGroup, type Wave } from '../../../sdk';
import { refuse } from '../../base/problems';
import { waveNumberOf } from '../view/item-names';
import { scheduleFor, type ItemOf, type TimelineItem } from '../view/items';
import type { Timeline } from '../view/timeline';
import {
  hasCell,
  hasOwnTime,
  needCell,
  rowOfWave,
  timeFieldOf,
  timeStep,
  waveOf,
  wavesAreGroups,
  type FieldRef,
  type TimedPart,
} from './fields';

/** A cell that holds seconds, or a share that stands for them. */
export interface Lever extends FieldRef {
  seconds: number;
  /** The fewest seconds that it may hold. */
  least: number;
}

/** A wave is not dragged shorter than this, in seconds, because it could not be grabbed again. */
const SHORTEST_WAVE = 1;

export const ownTime = (timeline: Timeline, item: TimelineItem): Lever => ({
  ...needCell(timeline, item, timeFieldOf(timeline, item.part as TimedPart)),
  seconds: item.time,
  least: 0,
});

export function durationOf(timeline: Timeline, wave: Wave): Lever | undefined {
  const seconds = wave.planned.values.durationSec;
  if (seconds === '' || !hasCell(timeline, 'waves', 'durationSec')) return undefined;
  const least = Math.min(seconds, Math.max(SHORTEST_WAVE, timeStep(timeline, 'waves', 'durationSec')));
  return { ...rowOfWave(wave), field: 'durationSec', seconds, least };
}

/** The pause in front of a wave, if it is that wave's alone. */
export function pauseBefore(timeline: Timeline, wave: Wave): Lever | undefined {
  const holders = [
    [wave, 'pauseBefore'],
    [scheduleFor(timeline).waves[wave.number - 2], 'pauseAfter'],
  ] as const;
  const [holder, field] =
    holders.find(
      ([any, name]) => any?.planned.values.pauseOf === 'own' && hasCell(timeline, 'waves', name),
    ) ?? [];
  return (
    holder && {
      ...rowOfWave(holder),
      field: field!,
      seconds: givenOr(holder.planned.values[field!], 0),
      least: 0,
    }
  );
}

/** The cell that moves a wave whose start is summed: the pause in front of it, or else the duration before it. */
export function gapBefore(timeline: Timeline, wave: Wave): Lever | undefined {
  const earlier = scheduleFor(timeline).waves[wave.number - 2];
  return pauseBefore(timeline, wave) ?? (earlier && durationOf(timeline, earlier));
}

export const queueOf = ({ planned, groups }: Wave): SpawnGroup[] =>
  planned.values.order === 'together' ? [] : groups.filter((group) => group.planned.part === 'triggers');

/** A group's own time or delay, and its end where that is a time of its own too. */
export function delaysOf(timeline: Timeline, { planned }: SpawnGroup): Lever[] {
  const { part, values } = planned;
  const field = timeFieldOf(timeline, part as TimedPart);
  const seconds =
    field === 'atShare'
      ? Number(values.atShare) * (timeline.plan.lengthSec ?? 0)
      : givenOr(values.triggerSec, 0);
  const start = { ...needCell(timeline, planned, field), seconds, least: 0 };
  return values.endSec === '' || !hasCell(timeline, part, 'endSec')
    ? [start]
    : [start, { ...start, field: 'endSec', seconds: values.endSec }];
}

/** The groups whose delays move all of a wave's groups. The others of a queue follow its first. */
export function leadersOf(timeline: Timeline, wave: Wave): SpawnGroup[] {
  if (!hasCell(timeline, 'triggers', timeFieldOf(timeline, 'triggers'))) return [];
  const own = wave.groups.filter(({ planned }) => planned.part === 'triggers');
  return queueOf(wave).length > 0 ? own.slice(0, 1) : own;
}

/** When an item is seen to start. A wave that moves by its groups' delays opens with a wait, and starts after it. */
export function openingOf(timeline: Timeline, item: TimelineItem): number {
  if (item.kind !== 'wave' || item.values.durationSec !== '' || hasOwnTime(timeline, 'waves'))
    return item.time;
  const leaders = gapBefore(timeline, item.wave) ? [] : leadersOf(timeline, item.wave);
  return leaders.length > 0 ? Math.min(item.end, ...leaders.map(({ start }) => start)) : item.time;
}

function checkWave(timeline: Timeline, wave: Wave): Wave {
  if (hasOwnTime(timeline, 'waves')) needCell(timeline, rowOfWave(wave), timeFieldOf(timeline, 'waves'));
  else if (!gapBefore(timeline, wave) && leadersOf(timeline, wave).length === 0)
    refuse(wave.number === 1 ? 'firstWaveStays' : 'waveFollows', {
      wave: waveNumberOf(wave),
      earlier: waveNumberOf(scheduleFor(timeline).waves[wave.number - 2] ?? wave),
    });
  return wave;
}

function carrierOfGroup(timeline: Timeline, item: ItemOf<'group'>): Wave | undefined {
  const wave = waveOf(timeline, item);
  if (item.part === 'stage') refuse('bossEndsStage');
  if (!wave) return void delaysOf(timeline, item.group);
  const hasDelay =
    item.part === 'triggers' && hasCell(timeline, 'triggers', timeFieldOf(timeline, 'triggers'));
  const queue = queueOf(wave);
  const isInTurn = queue.indexOf(item.group) > 0 && (!hasDelay || wave.planned.values.order !== 'sequential');
  if (isInTurn) refuse('groupInQueue');
  if (hasDelay) return undefined;
  const isWholeWave = wave.groups.length === 1 || queue[0] === item.group;
  if (item.part === 'triggers' && !wavesAreGroups(timeline) && !isWholeWave) refuse('groupHasNoDelay');
  // Delays would move the wave's other groups, and leave this one behind.
  if (!hasOwnTime(timeline, 'waves') && !gapBefore(timeline, wave) && leadersOf(timeline, wave).length > 0)
    refuse('comesAsWaveOpens');
  return checkWave(timeline, wave);
}

/** The wave that moves when an item is dragged, or undefined if the item moves by itself. It refuses one that cannot move. */
export function carrierOf(timeline: Timeline, item: TimelineItem): Wave | undefined {
  if (item.kind === 'wave') return checkWave(timeline, item.wave);
  if (item.kind === 'group') return carrierOfGroup(timeline, item);
  if (item.kind === 'phase' && item.time === 0 && scheduleFor(timeline).phases[0]!.row === item.row)
    refuse('firstPhaseStays');
  return void ownTime(timeline, item);
}
