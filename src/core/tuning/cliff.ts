// Bisects where a figure jumps right over its band between two points, because slopes mislead there.
import { sortedBy } from '../base/lists';
import { fromUnits, isSamePoint, toUnits } from './axis';
import { distanceOutside, safeBand } from './estimate';
import type { Sample, Sampler } from './sampler';
import { indices, minus, norm } from './vectors';

const MOST_HALVINGS = 9;

/** How far a target is missed, with its sign and in units of `scale`. A miss within the noise is zero. */
function clearMiss({ estimates }: Sample, target: number): number {
  const estimate = estimates[target]!;
  const miss = estimate.value === null ? 0 : distanceOutside(estimate.value, safeBand(estimate));
  return Math.abs(miss) > 2 * estimate.error ? miss / estimate.scale : 0;
}

/**
 * Bisects from the centre towards a probe that misses the worst target on the other side.
 * `width` is the length of the last bracket on the unit scale.
 */
export async function bisectCliff(sampler: Sampler, centre: Sample, probes: Sample[], trials: number) {
  const { axes } = sampler;
  const [target] = sortedBy(indices(centre.estimates.length), (at) => -Math.abs(clearMiss(centre, at)));
  if (target === undefined) return null;
  const side = (sample: Sample) =>
    Math.sign(clearMiss(sample, target)) * Math.sign(clearMiss(centre, target));
  let [near, far] = [centre, sampler.ranked(probes).find((probe) => side(probe) < 0)];
  for (let halving = 0; far && halving < MOST_HALVINGS && !sampler.isOver; halving++) {
    const [from, to] = [toUnits(axes, near.point), toUnits(axes, far.point)];
    const point = fromUnits(
      axes,
      from.map((unit, at) => (unit + to[at]!) / 2),
    );
    if (isSamePoint(point, near.point) || isSamePoint(point, far.point)) break;
    const [sample] = await sampler.sample([point], trials);
    if (!sample) break;
    if (side(sample) === 0) return { sample, width: norm(minus(to, from)) };
    if (side(sample) > 0) near = sample;
    else far = sample;
  }
  if (!far) return null;
  const width = norm(minus(toUnits(axes, near.point), toUnits(axes, far.point)));
  return { sample: sampler.ranked([near, far])[0]!, width };
}
