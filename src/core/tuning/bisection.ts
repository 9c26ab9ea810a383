// Bisection, for figures that change in jumps, where slopes are misleading.
import { sortedBy } from '../base/lists';
import { unitDistance, fromUnits, isSamePoint, toUnits } from './axis';
import { distanceOutside, safeBand } from './estimate';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import { midpoint, indices } from './vectors';

const MOST_HALVINGS = 9;

/** How far a target is missed, with its sign and in units of `scale`. A miss within the noise is zero. */
function clearMiss({ estimates }: Sample, target: number): number {
  const estimate = estimates[target]!;
  const miss = estimate.value === null ? 0 : distanceOutside(estimate.value, safeBand(estimate));
  return Math.abs(miss) > 2 * estimate.error ? miss / estimate.scale : 0;
}

/**
 * Handles a figure that jumps right over its band, by bisecting from the centre towards a probe that misses the worst
 * target on the other side. `width` is the length of the last bracket on the unit scale.
 */
export async function bisectCliff(sampler: Sampler, centre: Sample, probes: Sample[], trials: number) {
  const { axes } = sampler;
  const [target] = sortedBy(indices(centre.estimates.length), (at) => -Math.abs(clearMiss(centre, at)));
  if (target === undefined) return null;
  const side = (sample: Sample) =>
    Math.sign(clearMiss(sample, target)) * Math.sign(clearMiss(centre, target));
  let [near, far] = [centre, sampler.ranked(probes).find((probe) => side(probe) < 0)];
  for (let halving = 0; far && halving < MOST_HALVINGS && !sampler.isOver; halving++) {
    const point = fromUnits(axes, midpoint(toUnits(axes, near.point), toUnits(axes, far.point)));
    if (isSamePoint(point, near.point) || isSamePoint(point, far.point)) break;
    const [sample] = await sampler.sample([point], trials);
    if (!sample) break;
    if (side(sample) === 0) return { sample, width: unitDistance(axes, near.point, far.point) };
    if (side(sample) > 0) near = sample;
    else far = sample;
  }
  if (!far) return null;
  return { sample: sampler.ranked([near, far])[0]!, width: unitDistance(axes, near.point, far.point) };
}

/** Bisects one knob back towards its start. If the targets fail only gradually, the answer is left as it is. */
async function edgeFor(sampler: Sampler, answer: Sample, knob: number): Promise<Sample> {
  const axis = sampler.axes[knob]!;
  const measure = async (point: Point) =>
    (await sampler.isAllowed(point))
      ? sampler.sampleUntil(
          point,
          (each) => sampler.isClearlyMissed(each) || each.trials >= sampler.thoroughTrials / 20,
        )
      : null;
  let [met, missed] = [answer, axis.home];
  for (let value = axis.home; value !== met.point[knob] && !sampler.isOver;) {
    const sample = await measure(answer.point.with(knob, value));
    if (sample && sampler.isSurelyMet(sample)) met = sample;
    else if (!sample || sampler.isClearlyMissed(sample)) missed = value;
    else return answer;
    value = axis.snap((missed + met.point[knob]!) / 2);
    if (value === missed) break;
  }
  return met;
}

/** Where a metric changes like stairs, the smallest change that meets a target is at the edge of a stair. */
export async function nearestEdges(sampler: Sampler, answer: Sample): Promise<Sample> {
  let best = answer;
  for (const knob of sampler.axes.keys()) best = await edgeFor(sampler, best, knob);
  return best;
}
