// Changes cells of time together, as far as each can go, and says what stopped them.
import { SAME_TIME } from '../../../sdk';
import { problem, type Problem } from '../../base/problems';
import { roundTo } from '../../tables/numbers';
import { scheduleFor } from '../view/items';
import { rowIdOf, type Timeline } from '../view/timeline';
import type { FieldChange } from './edits';
import { changeOf, fitTime, timeStep } from './fields';
import type { Lever } from './levers';

/** A lever, and whether it grows or shrinks as the items move later. */
export type Pull = Lever & { sign: 1 | -1 };

/** A gesture may go `room` seconds earlier (-1) or later (1), and no further. */
export interface Limit {
  way: 1 | -1;
  room: number;
  why(): Problem;
}

/** Is told why a gesture went less far than it was asked to. */
export type OnLimit = (why: Problem) => void;

export const pulled = (lever: Lever | undefined, sign: 1 | -1): Pull[] => (lever ? [{ ...lever, sign }] : []);

function whySpent(timeline: Timeline, { part, row, field, sign }: Pull): Problem {
  if (sign < 0) return problem('nextGivesNoMore');
  const wave = scheduleFor(timeline).waves.find(({ planned }) =>
    (part === 'waves' ? [{ part, row: planned.row }] : planned.groups).some(
      (any) => any.part === part && any.row === row,
    ),
  )?.number;
  if (wave === undefined || (part === 'waves' && (field === 'startSec' || field === 'atShare')))
    return problem('atStageStart');
  if (field === 'durationSec') return problem('waveAtShortest', { wave });
  const late = field === 'pauseAfter' ? wave + 1 : wave;
  if (late === 1) return problem(part === 'waves' ? 'atStageStart' : 'noDelayInFirstWave');
  return problem(part === 'waves' ? 'noPauseLeft' : 'noDelayLeft', { wave: late, earlier: late - 1 });
}

/** Pulls the levers by up to `by` seconds, and returns how far they went. Those of `together` add up exactly. */
export function pullLevers(
  timeline: Timeline,
  { together, apart = [], limits = [] }: { together: Pull[]; apart?: Pull[]; limits?: Limit[] },
  by: number,
  onLimit?: OnLimit,
): { set: FieldChange[]; distance: number } {
  const pulls = [...together, ...apart];
  const way = Math.sign(by);
  const nearest = [
    ...limits.filter((limit) => limit.way === way),
    ...pulls
      .filter(({ sign }) => sign !== way)
      .map((pull) => ({ room: pull.seconds - pull.least, why: () => whySpent(timeline, pull) })),
  ].reduce<Omit<Limit, 'way'> | undefined>((a, b) => (a && a.room <= b.room ? a : b), undefined);
  const room = Math.max(0, nearest?.room ?? Infinity);
  if (Math.abs(by) > room + SAME_TIME) onLimit?.(nearest!.why());
  let distance = way * Math.min(room, Math.abs(by));
  const step = Math.max(0, ...together.map(({ part, field }) => timeStep(timeline, part, field)));
  if (step > 0) {
    const rounded = roundTo(distance, step);
    distance = Math.abs(rounded) <= room + SAME_TIME ? rounded : roundTo(distance, step, Math.trunc);
  }
  if (Math.abs(distance) < SAME_TIME) return { set: [], distance: 0 };
  const once = new Map(pulls.map((pull) => [`${rowIdOf(pull)} ${pull.field}`, pull]));
  const set = [...once.values()].flatMap((pull) => {
    const { part, field, seconds, sign } = pull;
    const value = fitTime(timeline, part, field, Math.max(0, seconds + sign * distance));
    return changeOf(pull, value, field === 'atShare' ? seconds / timeline.plan.lengthSec! : seconds);
  });
  return { set, distance };
}
