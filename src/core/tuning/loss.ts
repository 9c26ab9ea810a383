// The loss is one number for how far a point is from meeting all its targets. The search makes it small.
import { distanceOutside, middleOf, safeBand, type Estimate } from './estimate';
import type { TuningProblem } from './problem';
import { norm } from './vectors';

type Aim = TuningProblem['aim'];

/** The loss for a figure that no trial recorded, which is worse than any figure that was recorded. */
const UNRECORDED = 1e6;
/** Being off a band's middle weighs this little, because meeting every band matters more. */
export const CENTRING_WEIGHT = 0.2;

export function lossOf(estimates: Estimate[], aim: Aim): number {
  const missed = norm(
    estimates.map((each) =>
      each.value === null ? 0 : distanceOutside(each.value, safeBand(each)) / each.scale,
    ),
  );
  const unrecorded = UNRECORDED * estimates.filter(({ value }) => value === null).length;
  if (aim === 'nearest') return missed + unrecorded;
  const offsets = estimates.map(offCentre);
  // The norm breaks ties between points with the same worst target.
  return missed + unrecorded + CENTRING_WEIGHT * (Math.max(0, ...offsets) + norm(offsets) / 20);
}

/** The distance from the band's middle, in units of `scale`. It is zero for a band with an open side. */
export function offCentre(estimate: Estimate): number {
  const middle = middleOf(estimate);
  return middle === null || estimate.value === null ? 0 : Math.abs(estimate.value - middle) / estimate.scale;
}

/** The standard error of the loss. */
export function lossError(estimates: Estimate[], aim: Aim): number {
  const loss = lossOf(estimates, aim);
  return norm(
    estimates.map((each, at) => {
      const { value, error } = each;
      if (value === null) return 0;
      const moved = (by: number) =>
        Math.abs(lossOf(estimates.with(at, { ...each, value: value + by }), aim) - loss);
      return Math.max(moved(error), moved(-error));
    }),
  );
}
