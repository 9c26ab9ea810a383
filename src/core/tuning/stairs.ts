// Some metrics change in steps, like stairs. The smallest change that meets a target is at a stair's edge.
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';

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

export async function nearestEdges(sampler: Sampler, answer: Sample): Promise<Sample> {
  let best = answer;
  for (const knob of sampler.axes.keys()) best = await edgeFor(sampler, best, knob);
  return best;
}
