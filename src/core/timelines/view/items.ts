// The things on a timeline that can be selected and dragged.
import {
  SAME_TIME,
  scheduleOf,
  totalsOf,
  timeOfRow,
  type Schedule,
  type SpawnGroup,
  type SpawnPlan,
  type Wave,
} from '../../../sdk';
import { tidy } from '../../tables/numbers';
import { rowIdOf, type Part, type Timeline } from './timeline';

export type ItemValues = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

interface Item {
  /** It stays the same while the item is edited, and from one version of the project to the next. */
  id: string;
  part: Part;
  row: number;
  time: number;
  /** A group's last spawn, a wave's end, or the start of the next phase. For a keyframe it is `time`. */
  end: number;
  /** The row's fields, those that the model adds included. A number that the row does not have is `''`. */
  values: ItemValues;
}

export type TimelineItem =
  | (Item & { kind: 'phase' })
  | (Item & { kind: 'wave'; wave: Wave })
  | (Item & { kind: 'group'; group: SpawnGroup })
  | (Item & { kind: 'keyframe'; part: 'rates' | 'mixKeys' | 'hpKeys' });

export type ItemOf<Kind extends TimelineItem['kind']> = Extract<TimelineItem, { kind: Kind }>;

function itemsIn({ plan, lengthSec, phases, waves, groups }: Schedule): TimelineItem[] {
  const phaseValues = new Map(plan.phases.map(({ row, values }) => [row, values]));
  const own = <P extends Part>(part: P, row: number) => ({ id: rowIdOf({ part, row }), part, row });
  const keyframes = (['rates', 'mixKeys', 'hpKeys'] as const).flatMap((part) =>
    plan[part].map(({ row, values }): TimelineItem => {
      const time = timeOfRow(values, plan) ?? 0;
      return { ...own(part, row), kind: 'keyframe', time, end: time, values };
    }),
  );
  const seen = new Set<string>();
  return [
    ...phases.map(({ row, time }, at): TimelineItem => {
      const end = phases[at + 1]?.time ?? Math.max(time, lengthSec);
      return { ...own('phases', row), kind: 'phase', time, end, values: phaseValues.get(row)! };
    }),
    ...waves.map((wave): TimelineItem => {
      const { start: time, end, planned } = wave;
      // A stage that lists its waves may play one twice.
      const item = own('waves', planned.row);
      const id = seen.has(item.id) ? `${item.id} as ${wave.number}` : item.id;
      seen.add(item.id);
      return { ...item, id, kind: 'wave', time, end, values: planned.values, wave };
    }),
    ...groups.map((group): TimelineItem => {
      const { id, part, row, values } = group.planned;
      return { id, part, row, kind: 'group', time: group.start, end: group.last, values, group };
    }),
    ...keyframes,
  ].sort((a, b) => a.time - b.time);
}

const worked = new WeakMap<SpawnPlan, { schedule: Schedule; items: TimelineItem[] }>();

function workOut({ plan }: Pick<Timeline, 'plan'>) {
  if (!worked.has(plan)) {
    const schedule = scheduleOf(plan);
    worked.set(plan, { schedule, items: itemsIn(schedule) });
  }
  return worked.get(plan)!;
}

export const scheduleFor = (timeline: Pick<Timeline, 'plan'>): Schedule => workOut(timeline).schedule;

/** All of a timeline's items in order of time. */
export const itemsOf = (timeline: Pick<Timeline, 'plan'>): TimelineItem[] => workOut(timeline).items;

export const itemsOfKind = <Kind extends TimelineItem['kind']>(
  timeline: Pick<Timeline, 'plan'>,
  kind: Kind,
) => itemsOf(timeline).filter((item): item is ItemOf<Kind> => item.kind === kind);

/** The number of enemies that are due after the stage has ended. */
export function cutOffIn(schedule: Schedule, groups = schedule.groups): number {
  const late = groups.filter(({ last, mix }) => mix.length > 0 && last > schedule.lengthSec + SAME_TIME);
  if (late.length === 0) return 0;
  return tidy(late.reduce((sum, { count }) => sum + count, 0) - totalsOf(schedule, late).count);
}
