import { differenceOf, isDetectable, type PairedSummary } from '../runner/pairs';
import type { Declarations } from '../runner/recorders';
import { exactSpecOf, figureOf, isHeadline, metricsOf } from '../runner/result';
import { exactly, UNKNOWN, type Interval } from '../stats/intervals';
import { tidy } from '../tables/numbers';
import type { Difference } from './results';

/** Compares the mean of each metric that both sides have. `isSame` says that they read the same values. */
export function differencesOf(
  paired: PairedSummary,
  declared: Record<'before' | 'after', Declarations>,
  isSame: boolean,
): Difference[] {
  return metricsOf(declared.after).flatMap(({ name, label, unit, ...spec }) => {
    const isWorkedOut = exactSpecOf(declared.before, name) && exactSpecOf(declared.after, name);
    if (!isWorkedOut && !Object.hasOwn(paired.shared, name)) return [];
    const meanOn = (side: 'before' | 'after') =>
      figureOf({ declared: declared[side], summary: paired[side] }, { metric: name, statistic: 'mean' });
    const [before, after] = [meanOn('before'), meanOn('after')];
    const delta =
      isSame && after.value !== null
        ? { value: 0, low: 0, high: 0, isExact: after.isExact }
        : differenceOf(paired, declared, name);
    // A metric that only one side records, as when nobody wins any more, has no delta but has clearly changed.
    const hasVanished = (before.value === null) !== (after.value === null);
    return {
      name,
      label,
      unit,
      isHeadline: isHeadline(spec),
      before,
      after,
      delta,
      isDetectable: hasVanished || isDetectable(delta, after.value ?? 0),
    };
  });
}

/** Compares two values of a cell. One of them may be no number. */
export function exactDifference(
  { name, label, unit }: Pick<Difference, 'name' | 'label' | 'unit'>,
  before: Interval,
  after: Interval,
): Difference {
  const delta =
    before.value === null || after.value === null ? UNKNOWN : exactly(tidy(after.value - before.value));
  return {
    name,
    label,
    unit,
    isHeadline: true,
    before,
    after,
    delta,
    isDetectable: before.value !== after.value,
  };
}
