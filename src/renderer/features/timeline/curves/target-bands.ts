// Places the targets on a timeline's exact metrics in the lanes of their curves.
import type { Target } from '../../../../core/project/settings';
import { periodsOf, type Period, type Schedule } from '../../../../sdk';
import type { AmountName } from '../state/layout';

export type BandTarget = Pick<Target, 'name' | 'metric' | 'min' | 'max'>;

export interface TargetBand {
  target: BandTarget;
  from: number;
  to: number;
  /** The band in the lane's own terms: a wave's total is spread over the wave. */
  low: number | null;
  high: number | null;
  /** For a total: what it is now, and its height in the lane. */
  now?: { total: number; level: number };
}

const OF_A_PERIOD: Record<AmountName, string> = {
  enemiesPerSec: 'spawned',
  hpPerSec: 'hp',
  damageNeeded: 'damageNeeded',
  exp: 'exp',
  gold: 'gold',
};
const OF_THE_STAGE: Partial<Record<AmountName, string>> = {
  enemiesPerSec: 'peakEnemiesPerSec',
  hpPerSec: 'peakHpPerSec',
  damageNeeded: 'peakDamageNeeded',
};

export function bandsIn(schedule: Schedule, name: AmountName, targets: readonly BandTarget[]): TargetBand[] {
  let periods: Period[] | undefined;
  return targets.flatMap((target): TargetBand | [] => {
    const { metric = '', min, max } = target;
    if (metric === OF_THE_STAGE[name])
      return { target, from: 0, to: schedule.lengthSec, low: min, high: max };
    const [, number, figure] = /^(?:wave|minute)(\d+)\.(\w+)$/.exec(metric) ?? [];
    const period =
      figure === OF_A_PERIOD[name] &&
      (periods ??= periodsOf(schedule)).find((own) => own.number === Number(number));
    if (!period) return [];
    const { from, to, amounts, soFar, wave } = period;
    if (name === 'damageNeeded') return { target, from, to, low: min, high: max };
    if (name === 'exp' || name === 'gold')
      return { target, from, to, low: min, high: max, now: { total: soFar[name], level: soFar[name] } };
    const end = wave && wave.end > from ? Math.min(to, wave.end) : to;
    const [total, seconds] = [name === 'hpPerSec' ? amounts.hp : amounts.count, Math.max(1, end - from)];
    const spread = (bound: number | null) => (bound === null ? null : bound / seconds);
    return {
      target,
      from,
      to: end,
      low: spread(min),
      high: spread(max),
      now: { total, level: total / seconds },
    };
  });
}
