// Checks targets and studies field by field. Forms and the backend both use it, so their messages agree.
import type { Text } from '../../sdk';
import { problem, UserError, type Problem } from '../base/problems';
import { MAX_TRIALS, trialsSchema, type SavedTarget } from './settings';
import { BUDGETS, type KnobSpec, type Study } from './study';
import { tidy } from '../tables/numbers';

export const nameProblem = (name: string): Problem | undefined =>
  name.trim() === '' ? problem('nameNeeded') : undefined;

/** Checks a knob's bounds and step, without looking at the cell or parameter that it sets. */
export function knobProblem({ min = -Infinity, max = Infinity, step = 1 }: KnobSpec): Problem | undefined {
  if (min > max) return problem('boundsReversed', { min, max });
  return step > 0 ? undefined : problem('stepNotPositive');
}

export const studyProblems = ({ knobs, budget, trials = 1 }: Study) => ({
  knobs: knobs.map(knobProblem).find(Boolean),
  budget: budget >= BUDGETS.min && budget <= BUDGETS.max ? undefined : problem('budgetOutOfRange', BUDGETS),
  trials: trialsSchema.safeParse(trials).success
    ? undefined
    : problem('trialsOutOfRange', { max: MAX_TRIALS }),
});

/** `metric` is left out for a formula target. Bounds that are formulas are not checked. */
export function targetProblems(target: SavedTarget, metric?: { label: Text; isShare: boolean }) {
  const [min, max] = [target.min, target.max].map((bound) => (typeof bound === 'number' ? bound : NaN)) as [
    number,
    number,
  ];
  const beyondShare = (bound: number) =>
    metric?.isShare && (bound < 0 || bound > 1)
      ? problem('shareOutOfRange', { label: metric.label, percent: tidy(bound * 100) })
      : undefined;
  return {
    min: beyondShare(min),
    max: beyondShare(max) ?? (min > max && !beyondShare(min) ? problem('bandReversed') : undefined),
    precision: (target.precision ?? 1) > 0 ? undefined : problem('precisionNotPositive'),
  };
}

/** Throws a UserError with the problems that are not undefined, if there are any. */
export function refuseAny(place: string, problems: readonly (Problem | undefined)[]): void {
  const found = problems.flatMap((each) => (each ? { ...each, place } : []));
  if (found.length > 0) throw new UserError(found);
}

export function checkKnobSpecs(knobs: readonly KnobSpec[]): void {
  for (const knob of knobs) refuseAny(knob.address, [knobProblem(knob)]);
}
