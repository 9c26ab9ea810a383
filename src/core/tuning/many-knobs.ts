// The stages of a search over several knobs.
import { allowedStarts, nearbyAllowedPoint } from './constraints';
import { Descent } from './descent';
import { searchNeighbours } from './neighbours';
import type { Point, Solution } from './problem';
import type { Sample, Sampler } from './sampler';
import { simplify } from './simplify';
import type { Response } from './slopes';
import { nearestEdges } from './stairs';
import { LocalProblem } from './step';
import { dot } from './vectors';

/** A limit has been reached if it is nearer than this on the unit scale, or nearer than one grid step. */
const TOUCHING = 0.02;

export async function searchManyKnobs(sampler: Sampler): Promise<Omit<Solution, 'spent'>> {
  const start = await firstCentre(sampler);
  if (!start) return { point: null, activeBounds: [], activeSlacks: [] };
  const descent = new Descent(sampler, start);
  await descent.run();
  await descent.settle(Math.min(sampler.thoroughTrials, sampler.trialsLeft / 4), 2);
  if (!descent.isDone) descent.centre = await searchNeighbours(sampler, descent.centre, descent.responses);
  let best = await simplify(sampler, descent);
  if (descent.isDone) best = await searchNeighbours(sampler, best, descent.responses);
  if (descent.isDone) best = await nearestEdges(sampler, best);
  sampler.report(best);
  if (sampler.isLikelyMet(best)) return { point: best.point, activeBounds: [], activeSlacks: [] };
  return { point: best.point, ...(await findActiveLimits(sampler, best, descent.responses)) };
}

async function firstCentre(sampler: Sampler): Promise<Sample | null> {
  const play = async (point: Point) => (await sampler.sample([point], 4 * sampler.quickTrials))[0] ?? null;
  const repaired = await nearbyAllowedPoint(
    sampler,
    sampler.axes.map((axis) => axis.home),
  );
  const near = repaired && (await play(repaired));
  if (near) return near;
  for (const point of await allowedStarts(sampler)) {
    const sample = await play(point);
    if (sample || sampler.isOver) return sample;
  }
  return null;
}

/** Finds the limits that the point touches and that the linear model's best step would cross. */
async function findActiveLimits(sampler: Sampler, best: Sample, responses: Response[]) {
  const local = await LocalProblem.around(sampler, best, responses);
  const move = local.solve(local.aimRows(new Map()), local.doubt, new Map());
  const steps = sampler.axes.map((axis, knob) => axis.unitStep(best.point[knob]!));
  const activeBounds = local.bounds.flatMap(({ low, high }, dimension): Solution['activeBounds'] => {
    if (move[dimension]! < low - 1e-12 && -low < TOUCHING) return [{ dimension, side: 'min' }];
    return move[dimension]! > high + 1e-12 && high < TOUCHING ? [{ dimension, side: 'max' }] : [];
  });
  const activeSlacks = local.slacks
    .filter(
      ({ slopes, low }) =>
        dot(slopes, move) < low - 1e-12 && -low < TOUCHING + dot(slopes.map(Math.abs), steps),
    )
    .map(({ slack }) => slack);
  return { activeBounds, activeSlacks };
}
