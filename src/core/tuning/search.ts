// Finds values for some knobs that put noisy readings inside their bands.
import { nearestEdges } from './bisection';
import { allowedStarts, nearbyAllowedPoint } from './constraints';
import { Descent } from './descent';
import { isInside } from './estimate';
import { searchNeighbours } from './neighbours';
import { OneKnobSearch } from './one-knob';
import { NO_ACTIVE_LIMITS, type Solution, type TuningProblem, type Point } from './problem';
import { Sampler, type Sample } from './sampler';
import { simplify } from './simplify';
import type { Response } from './slopes';
import { LocalProblem } from './step';
import { indices, dot } from './vectors';

export async function search(problem: TuningProblem): Promise<Solution> {
  const sampler = new Sampler(problem);
  return { ...(await solve(sampler)), spent: sampler.spent };
}

async function solve(sampler: Sampler): Promise<Omit<Solution, 'spent'>> {
  const { axes, home } = sampler;
  if (axes.some((axis) => axis.isEmpty)) return { point: null, ...NO_ACTIVE_LIMITS };

  const isAllowed = await sampler.isAllowed(home);
  const start = isAllowed
    ? await sampler.sampleUntil(
        home,
        (sample) =>
          sampler.aim === 'middle' || sampler.isSurelyMet(sample) || sampler.isClearlyMissed(sample),
      )
    : null;
  if (start) sampler.report(start);
  // The current values are kept on a thinner margin than new ones need, since no change is the best answer.
  const canStay = sampler.aim === 'nearest' && start?.estimates.every((each) => isInside(each, 1.25, 1));
  const movable = indices(axes.length).filter((at) => !axes[at]!.isFixed);
  if (canStay || axes.length === 0) return { point: start && home, ...NO_ACTIVE_LIMITS };
  return movable.length > 1 ? searchManyKnobs(sampler) : new OneKnobSearch(sampler, movable[0] ?? 0).run();
}

/** A limit has been reached if it is nearer than this on the unit scale, or nearer than one grid step. */
const TOUCHING = 0.02;

async function searchManyKnobs(sampler: Sampler): Promise<Omit<Solution, 'spent'>> {
  const start = await firstCentre(sampler);
  if (!start) return { point: null, ...NO_ACTIVE_LIMITS };
  const descent = new Descent(sampler, start);
  await descent.run();
  await descent.settle(Math.min(sampler.thoroughTrials, sampler.trialsLeft / 4), 2);
  if (!descent.isDone) descent.centre = await searchNeighbours(sampler, descent.centre, descent.responses);
  let best = await simplify(sampler, descent);
  if (descent.isDone) best = await searchNeighbours(sampler, best, descent.responses);
  if (descent.isDone) best = await nearestEdges(sampler, best);
  if (!sampler.isLikelyMet(best) && sampler.lossError(best) === 0) best = await searchEachKnob(sampler, best);
  sampler.report(best);
  if (sampler.isLikelyMet(best)) return { point: best.point, ...NO_ACTIVE_LIMITS };
  return { point: best.point, ...(await findActiveLimits(sampler, best, descent.responses)) };
}

/**
 * Slopes lose sight of a knob that has to grow a thousandfold while another is already steep. With no noise, searching
 * one knob at a time finds it. The result is kept only if it meets the targets.
 */
async function searchEachKnob(sampler: Sampler, start: Sample): Promise<Sample> {
  let best = start;
  for (const knob of indices(sampler.axes.length)) {
    if (sampler.isOver || sampler.axes[knob]!.isFixed) continue;
    const { point } = await new OneKnobSearch(sampler, knob, best.point).run();
    const found = point && sampler.known(point);
    if (found && sampler.loss(found) < sampler.loss(best)) best = found;
    if (sampler.isLikelyMet(best)) return best;
  }
  return start;
}

async function firstCentre(sampler: Sampler): Promise<Sample | null> {
  const play = async (point: Point) => (await sampler.sample([point], 4 * sampler.quickTrials))[0] ?? null;
  const repaired = await nearbyAllowedPoint(sampler, sampler.home);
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
