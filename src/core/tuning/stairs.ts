// On a staircase a linear model lands anywhere on the right stair, and the nearest answer is at that stair's edge.
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';

/** Bisects one knob towards its start. Where the targets give way gradually there is no edge, and the answer stays. */
async function edgeFor(sampler: Sampler, answer: Sample, knob: number): Promise<Sample> {
  const axis = sampler.axes[knob]!;
  const look = async (point: Point) =>
    (await sampler.isAllowed(point))
      ? sampler.sampleUntil(
          point,
          (each) => sampler.isClearlyMissed(each) || each.trials >= sampler.thoroughTrials / 20,
        )
      : null;
  let [met, missed] = [answer, axis.home];
  for (let value = axis.home; value !== met.point[knob] && !sampler.isOver;) {
    const sample = await look(answer.point.with(knob, value));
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
