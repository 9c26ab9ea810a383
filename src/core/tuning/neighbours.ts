// A local search on the grid, for knobs whose steps are too coarse for a linear model to land between.
import { sortedBy, uniqueBy } from '../base/lists';
import { totalChange } from './axis';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import { predict, type Response } from './slopes';
import { indices } from './vectors';

const CANDIDATES = 10;
const MOST_MOVES = 12;

function coarseKnobs({ axes }: Sampler, { point, estimates }: Sample, responses: Response[]): number[] {
  return indices(axes.length).filter((knob) => {
    const step = axes[knob]!.unitStep(point[knob]!);
    const isFelt = estimates.some(
      ({ scale }, at) => step * Math.abs(responses[at]!.slopes[knob]!) > scale / 4,
    );
    return step > 0.02 || isFelt;
  });
}

/** Lists nearby grid points. Up to three knobs move at once if there are few, and up to two otherwise. */
function neighboursOf({ axes }: Sampler, centre: Point, knobs: number[]): Point[] {
  const shifts = knobs.length <= 4 ? [-1, 1, -2, 2, -3, 3] : [-1, 1];
  const extend = (point: Point, rest: number[], depth: number): Point[] =>
    rest.flatMap((knob, at) =>
      shifts.flatMap((steps) => {
        const moved = point.with(knob, axes[knob]!.shift(centre[knob]!, steps));
        if (moved[knob] === centre[knob]) return [];
        return depth > 1 ? [moved, ...extend(moved, rest.slice(at + 1), depth - 1)] : [moved];
      }),
    );
  return uniqueBy(extend(centre, knobs, knobs.length <= 6 ? 3 : 2), (point) => point.join());
}

export async function searchNeighbours(
  sampler: Sampler,
  start: Sample,
  responses: Response[],
): Promise<Sample> {
  const { axes } = sampler;
  const knobs = coarseKnobs(sampler, start, responses);
  let best = start;
  for (
    let [move, failures] = [0, 0];
    move < MOST_MOVES && failures < 2 && knobs.length > 0 && !sampler.isOver;
    move++
  ) {
    const from = best;
    const isShrinking = sampler.isAnswer(from);
    const expected = neighboursOf(sampler, from.point, knobs)
      .filter((point) => !isShrinking || totalChange(axes, point) < totalChange(axes, from.point) - 1e-9)
      .filter((point) => failures === 0 || !sampler.known(point))
      .map((point) => predict(axes, responses, from, point));
    const ranked = sampler.ranked(sortedBy(expected, ({ point }) => totalChange(axes, point)));
    const hopeful = ranked.filter((each) => !sampler.isWorse(each, from, 2)).slice(0, 4 * CANDIDATES);
    const points = (await sampler.allowed(hopeful.map(({ point }) => point))).slice(0, CANDIDATES);
    if (points.length === 0) break;
    if (isShrinking) best = (await firstMet(sampler, points)) ?? from;
    else {
      const winner = await sampler.race([from.point, ...points]);
      const holder = sampler.known(from.point) ?? from;
      best = winner && sampler.isWorse(holder, winner, 1) ? winner : holder;
    }
    failures = best.point.join() === from.point.join() ? failures + 1 : 0;
    sampler.report(best);
  }
  return best;
}

async function firstMet(sampler: Sampler, points: Point[]): Promise<Sample | null> {
  await sampler.sample(points, sampler.quickTrials);
  for (const point of points) {
    if (sampler.isOver) break;
    const sample = await sampler.sampleUntil(
      point,
      (each) => sampler.isSurelyMet(each) || sampler.isClearlyMissed(each),
    );
    if (sample && sampler.isSurelyMet(sample)) return sample;
  }
  return null;
}
